import { type Api, type Query, withQuery } from "../api/client";
import type { Approval, Gateway } from "../api/model";

export type Frame =
  | { type: "snapshot"; now: number; approvals: Approval[]; more: boolean }
  | { type: "events"; events: { type: string; approval?: Approval | null }[] }
  | { type: "status"; now: number; gateways: Gateway[] };

export interface FeedListener {
  frame(frame: Frame): void;
  /** The socket is gone. Unless it was `refused`, another is on its way and starts with a snapshot. */
  closed(refused: boolean): void;
}

const DO_NOT_RETURN = 1008;
/** The broker sends its status every 15 s, so this is two missed in a row. */
const SILENCE_MS = 35_000;
const FIRST_RETRY_MS = 250;
const LONGEST_RETRY_MS = 4000;

/** Keeps a socket to the live feed open until the returned function is called. */
export function follow(api: Api, filter: Query, listener: FeedListener): () => void {
  const url = new URL(withQuery("ws", filter), api.base);
  url.protocol = url.protocol.replace("http", "ws");
  let socket: WebSocket;
  let timer: number;
  let retryMs = FIRST_RETRY_MS;

  function stop() {
    clearTimeout(timer);
    socket.onopen = socket.onmessage = socket.onclose = null;
    socket.close();
  }

  function drop(refused: boolean) {
    stop();
    if (!refused) timer = setTimeout(connect, retryMs * (0.5 + Math.random()));
    retryMs = Math.min(retryMs * 2, LONGEST_RETRY_MS);
    listener.closed(refused);
  }

  function expectFrame() {
    clearTimeout(timer);
    timer = setTimeout(() => drop(false), SILENCE_MS);
  }

  function connect() {
    socket = new WebSocket(url);
    expectFrame();
    socket.onopen = () => socket.send(JSON.stringify({ type: "auth", ...api.credential }));
    socket.onclose = ({ code }) => drop(code === DO_NOT_RETURN);
    socket.onmessage = ({ data }) => {
      retryMs = FIRST_RETRY_MS;
      expectFrame();
      listener.frame(JSON.parse(data));
    };
  }

  connect();
  return stop;
}
