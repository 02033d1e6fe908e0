import type { ComponentChildren } from "preact";
import { useState } from "preact/hooks";
import type { Approval } from "../api/model";
import { isNotice, type Stack, stack } from "../live/stacks";
import { PendingCard } from "./pending";

interface Props {
  /** Those that wait. */
  approvals: Approval[];
  limit?: number;
  link(approval: Approval): string;
  /** What stands for the requests past the limit. */
  more?(rest: number): ComponentChildren;
}

const inOrder = ([a]: Stack, [b]: Stack) => Number(isNotice(a)) - Number(isNotice(b)) || a.createdAt - b.createdAt;

/**
 * Waiting requests as cards, oldest first and notices last. A card with an open note keeps its place whatever becomes
 * of its request, so the field that the person is typing in is never taken from under them.
 */
export function Cards({ approvals, limit = Number.POSITIVE_INFINITY, link, more }: Props) {
  const [noted, setNoted] = useState<Approval[]>([]);
  const isNoted = ({ id }: Approval) => noted.some((other) => other.id === id);
  const setNoting = (approval: Approval, on: boolean) =>
    setNoted((all) => [...all.filter(({ id }) => id !== approval.id), ...(on ? [approval] : [])]);

  const left = noted.filter(({ id }) => !approvals.some((approval) => approval.id === id));
  const stacks = [...left.map((approval): Stack => [approval]), ...stack(approvals, isNoted)].sort(inOrder);
  const isShown = ([first]: Stack, index: number) => index < limit || isNoted(first);
  const rest = stacks.filter((each, index) => !isShown(each, index)).flat().length;
  return (
    <>
      {stacks.filter(isShown).map((identical) => (
        <PendingCard
          key={identical[0].id}
          stack={identical}
          link={link(identical[0])}
          waiting={!left.includes(identical[0])}
          noting={isNoted(identical[0])}
          setNoting={(on) => setNoting(identical[0], on)}
        />
      ))}
      {rest > 0 && more?.(rest)}
    </>
  );
}
