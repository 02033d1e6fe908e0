import { createContext } from "preact";
import { useContext, useEffect, useLayoutEffect, useRef, useState } from "preact/hooks";
import type { Queue, View } from "./queue";

export const QueueContext = createContext<Queue | null>(null);

export function useQueue(): Queue {
  const queue = useContext(QueueContext);
  if (!queue) throw new Error("no queue was provided");
  return queue;
}

export function useView(): View {
  const queue = useQueue();
  const [, setView] = useState(queue.view);
  useLayoutEffect(() => queue.watch(setView), [queue]);
  return queue.view;
}

/** Follows `value`, changing at most once in `ms`. */
export function useThrottled<Value>(value: Value, ms: number): Value {
  const [held, setHeld] = useState(value);
  const latest = useRef(value);
  latest.current = value;
  const behind = held !== value;
  useEffect(() => {
    const timer = behind ? setTimeout(() => setHeld(latest.current), ms) : undefined;
    return () => clearTimeout(timer);
  }, [behind, held]);
  return held;
}

const ticker = new EventTarget();
setInterval(() => ticker.dispatchEvent(new Event("tick")), 1000);

/** What `read` makes of the broker's clock. The caller renders again only when that value changes. */
export function useClock<Value extends string | number | boolean>(read: (now: number) => Value): Value {
  const { now } = useQueue();
  const value = read(now());
  const [, setTicks] = useState(0);
  useEffect(() => {
    const tick = () => read(now()) !== value && setTicks((ticks) => ticks + 1);
    ticker.addEventListener("tick", tick);
    return () => ticker.removeEventListener("tick", tick);
  });
  return value;
}
