import { type Api, approvalPath, type Query } from "../api/client";
import type { Approval, Gateway, Schemas } from "../api/model";
import { verdict } from "../text/outcome";
import { type Frame, follow } from "./feed";

export type Link = { state: "connecting" | "live" } | { state: "lost" | "refused"; since: number };

/** What is known at one moment. A new view replaces the old; neither is ever changed. */
export interface View {
  link: Link;
  gateways: Gateway[];
  /** Oldest first. */
  pending: Approval[];
  /** What ended while this page was watching. */
  ended: Approval[];
  /** Decisions made here that did not count, until they are dismissed. */
  lostRaces: LostRace[];
}

export interface LostRace {
  approval: Approval;
  text: string;
}

export type Answer = Schemas["Answer"];

const ENDED_KEPT = 200;
const LONGEST_TIMER_MS = 3_600_000;

/** The broker's queue as seen from a page: kept current by the feed, and the one place that sends decisions. */
export class Queue {
  view: View = { link: { state: "connecting" }, gateways: [], pending: [], ended: [], lostRaces: [] };
  #pending = new Map<string, Approval>();
  #ended = new Map<string, Approval>();
  #snapshot: Approval[] = [];
  #skewMs = 0;
  #deadline: number | undefined;
  readonly #watchers = new Set<(view: View, before: View) => void>();

  constructor(readonly api: Api) {}

  /** The broker's clock, which this computer's may not agree with. */
  now = () => Date.now() + this.#skewMs;

  /** Follows the feed until the returned function is called. */
  open(filter: Query = {}): () => void {
    const stop = follow(this.api, filter, {
      frame: (frame) => this.#receive(frame),
      closed: (refused) => this.#lose(refused),
    });
    return () => {
      stop();
      clearTimeout(this.#deadline);
    };
  }

  watch(watcher: (view: View, before: View) => void): () => void {
    this.#watchers.add(watcher);
    return () => this.#watchers.delete(watcher);
  }

  /** Sends a decision, and says whether it counted. If this throws, the request is still pending as far as anyone here knows. */
  async decide(id: string, answer: Answer): Promise<boolean> {
    const path = `${approvalPath(id)}/resolve`;
    const { approval, alreadyResolved } = await this.api.send<Schemas["Resolved"]>("POST", path, answer);
    // The feed may already have brought a later state than this reply's.
    if (!this.#ended.has(id)) this.#store(approval);
    const lost = alreadyResolved ? [{ approval, text: `${verdict(approval)}. Your answer changed nothing.` }] : [];
    this.#publish({ lostRaces: [...this.view.lostRaces, ...lost] });
    return !alreadyResolved;
  }

  dismiss(race: LostRace) {
    this.#publish({ lostRaces: this.view.lostRaces.filter((other) => other !== race) });
  }

  #receive(frame: Frame) {
    if (frame.type === "events") {
      for (const { approval } of frame.events) if (approval) this.#store(approval);
      this.#publish();
    } else if (frame.type === "status") {
      // Live only now: before the first status, an empty list could be hiding a Gateway that is out of reach.
      this.#skewMs = frame.now - Date.now();
      this.#publish({ link: { state: "live" }, gateways: frame.gateways });
    } else if (frame.type === "snapshot") {
      this.#skewMs = frame.now - Date.now();
      this.#snapshot.push(...frame.approvals);
      if (frame.more) return;
      this.#pending = new Map(this.#snapshot.splice(0).map((approval) => [approval.id, approval]));
      // These may have been claimed or corrected while the link was down.
      this.#ended.clear();
      this.#publish();
    }
  }

  #lose(refused: boolean) {
    this.#snapshot = [];
    if (refused) this.#pending.clear();
    const { link } = this.view;
    const since = link.state === "lost" ? link.since : this.now();
    this.#publish({ link: { state: refused ? "refused" : "lost", since } });
  }

  #store(approval: Approval) {
    if (approval.status === "pending") {
      if (!this.#ended.has(approval.id)) this.#pending.set(approval.id, approval);
      return;
    }
    this.#pending.delete(approval.id);
    this.#ended.set(approval.id, approval);
    const [oldest] = this.#ended.keys();
    if (oldest !== undefined && this.#ended.size > ENDED_KEPT) this.#ended.delete(oldest);
  }

  /** A request past its deadline has expired for every reader, so it leaves here without waiting for the sweep. */
  #publish(changes: Partial<View> = {}) {
    const now = this.now();
    const pending: Approval[] = [];
    const ended = [...this.#ended.values()];
    let nextDeadline = now + LONGEST_TIMER_MS;
    for (const approval of this.#pending.values()) {
      const deadline = approval.expiresAt ?? Number.POSITIVE_INFINITY;
      if (deadline > now) {
        pending.push(approval);
        nextDeadline = Math.min(nextDeadline, deadline);
      } else {
        ended.push({ ...approval, status: "expired", resolvedAt: deadline, endReason: "unconfirmed" });
      }
    }
    pending.sort((a, b) => a.createdAt - b.createdAt);
    clearTimeout(this.#deadline);
    this.#deadline = setTimeout(() => this.#publish(), nextDeadline - now);

    const before = this.view;
    this.view = { ...before, ...changes, pending, ended };
    for (const watcher of this.#watchers) watcher(this.view, before);
  }
}

/** The pending requests of `view` that `before` did not have. */
export function arrivals(view: View, before: View): Approval[] {
  const known = new Set(before.pending.map(({ id }) => id));
  return view.pending.filter(({ id }) => !known.has(id));
}
