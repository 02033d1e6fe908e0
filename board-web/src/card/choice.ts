// What a person has ticked under Always, and what the broker says that it would cover.
import { useLayoutEffect, useState } from "preact/hooks";
import { approvalPath, withQuery } from "../api/client";
import type { Approval, Offer, Reach, Scope } from "../api/model";
import { type Fetched, useFetch } from "../live/fetch";
import { useThrottled, useView } from "../live/hooks";

const REFRESH_MS = 500;

export interface Choice {
  offer: Offer["id"];
  /** A Gateway does its own remembering, and has no scopes. */
  scope?: Scope;
  vary: string[];
}

export interface Always {
  /** Null while Always is not ticked. */
  choice: Choice | null;
  choose(choice: Choice | null): void;
  /** What the choice means. Only the broker can say that once an argument is freed, so until it has, null. */
  terms: Pick<Offer, "label" | "confirm"> | null;
  reach: Fetched<Reach>;
  /** The choice stopped being offered, and was unticked. */
  withdrawn: boolean;
}

export const scopesOf = ({ card: { always } }: Approval) => (always?.state === "offered" ? always.scopes : []);

function offerFor(approval: Approval, { offer: id, scope, vary }: Choice): Offer | undefined {
  const offer = approval.offers.find((each) => each.id === id);
  const mayVary = vary.every((freed) => offer?.vary.some(({ pointer }) => pointer === freed));
  return mayVary && (!scope || scopesOf(approval).includes(scope)) ? offer : undefined;
}

export function useAlways(approval: Approval): Always {
  const [ticked, setTicked] = useState<Choice | null | "withdrawn">(null);
  const wanted = ticked === "withdrawn" ? null : ticked;
  const offer = wanted && offerFor(approval, wanted);
  const choice = offer ? wanted : null;
  useLayoutEffect(() => {
    if (wanted && !offer) setTicked("withdrawn");
  });

  const path = choice?.scope ? withQuery(`${approvalPath(approval.id)}/reach`, { ...choice }) : null;
  const { pending } = useView();
  const reach = useFetch<Reach>(path, useThrottled(path && pending, REFRESH_MS));
  const known = reach.data ?? (choice?.vary.length === 0 ? offer : null);
  // The feed tells of a stricter policy before the reach is read again.
  const terms = known && offer ? { label: known.label, confirm: known.confirm || offer.confirm } : null;
  return { choice, choose: setTicked, terms, reach, withdrawn: ticked === "withdrawn" };
}
