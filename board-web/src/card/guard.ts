// A click or key must not land on a card that has just moved under it.
//
// Anything can move a card: a neighbour leaving, a banner, the page that hosts the tray. So nothing reports
// a move; the buttons' place on screen is sampled, and once more at the moment of the click.
import type { RefObject } from "preact";
import { useLayoutEffect, useMemo, useRef } from "preact/hooks";

const SETTLE_MS = 450;
const SAMPLE_MS = 100;

interface Place {
  x: number;
  y: number;
  /** A sum that scrolling leaves as it is, and that any change of layout alters. */
  layout: number;
}

function placeOf(element: Element): Place {
  const { x, y } = element.getBoundingClientRect();
  let layout = x + y;
  for (let node: Node | null = element; node; node = node instanceof ShadowRoot ? node.host : node.parentNode) {
    // The height counts because a shrinking list drags its scroll position along. It is weighted
    // so that it cannot cancel out an equal and opposite shift.
    if (node instanceof Element) layout += node.scrollLeft + node.scrollTop + node.scrollHeight * Math.PI;
  }
  return { x, y, layout };
}

const differ = (a: number, b: number) => Math.abs(a - b) > 1.5;

class Guard {
  #place: Place | undefined;
  #movedAt = performance.now();

  constructor(readonly target: RefObject<Element | null>) {}

  /** Scrolling is the person's own doing, and a change of layout that leaves the buttons in place is harmless. */
  sample() {
    if (!this.target.current) return;
    const [was, is] = [this.#place, placeOf(this.target.current)];
    if (!was || ((differ(was.x, is.x) || differ(was.y, is.y)) && differ(was.layout, is.layout))) this.restart();
    this.#place = is;
  }

  restart() {
    this.#movedAt = performance.now();
  }

  /** Judged at the time of the input, which on a busy page is earlier than the time of its handling. */
  admits(input: Event): boolean {
    this.sample();
    return input.timeStamp - this.#movedAt >= SETTLE_MS;
  }
}

const guards = new Set<Guard>();
setInterval(() => {
  if (!document.hidden) for (const guard of guards) guard.sample();
}, SAMPLE_MS);

/** `meaning` is whatever decides what the buttons do. A change in it counts as a move, even if they stay put. */
export function useGuard(target: RefObject<Element | null>, meaning: unknown[]): Guard {
  const guard = useMemo(() => new Guard(target), [target]);
  useLayoutEffect(() => {
    guards.add(guard);
    return () => void guards.delete(guard);
  }, [guard]);
  useLayoutEffect(() => guard.restart(), meaning);
  return guard;
}

/**
 * Which of the requests that a card counts had been counted long enough before an input to be what it aimed at.
 * Refusing the input instead would let an agent that keeps asking make a card unanswerable.
 */
export function useSeen(ids: string[]): (input: Event) => string[] {
  const since = useRef(new Map<string, number>());
  useLayoutEffect(() => {
    since.current = new Map(ids.map((id) => [id, since.current.get(id) ?? performance.now()]));
  });
  return (input) => [...since.current].flatMap(([id, at]) => (input.timeStamp - at >= SETTLE_MS ? id : []));
}
