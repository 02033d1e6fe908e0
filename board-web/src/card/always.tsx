import { useState } from "preact/hooks";
import type { Approval, Offer, Reach, Scope } from "../api/model";
import type { Fetched } from "../live/fetch";
import { Marked } from "../text/marks";
import { type Always, type Choice, scopesOf } from "./choice";
import { Icon } from "./icon";

const SCOPES: Record<Scope, string> = {
  agent: "For this agent",
  project: "For this project",
  everywhere: "For every agent",
};

function describe({ pendingIds: { length }, past, pastDenied, pastPartial }: Reach): string {
  const waiting = length > 0 ? `Also allows ${length} waiting` : "Allows nothing else that is waiting";
  const matched = `${pastPartial ? "at least " : ""}${past.toLocaleString("en")}`;
  const denied = pastDenied > 0 ? `, ${pastDenied} of which ${pastDenied === 1 ? "was" : "were"} denied` : "";
  return `${waiting}; would have matched ${matched} in the last 30 days${denied}.`;
}

function ReachLine({ reach: { data, error } }: { reach: Fetched<Reach> }) {
  const unknown = error ? `Its reach is unknown. ${error}` : "Working out its reach…";
  return (
    <p class={data?.pastDenied || error ? "reach doubtful" : "reach"} role="status">
      {data ? describe(data) : unknown}
    </p>
  );
}

function Tick({ text, on, onChange }: { text: string; on: boolean; onChange(on: boolean): void }) {
  return (
    <label>
      <input type="checkbox" checked={on} onChange={() => onChange(!on)} />
      <span>
        <Marked text={text} />
      </span>
    </label>
  );
}

interface WidenProps {
  recommended: Offer;
  wider: Offer[];
  choice: Choice;
  choose(choice: Choice): void;
}

/** Arguments that may be freed one by one, and then the offers that cover more. */
function Widen({ recommended, wider, choice, choose }: WidenProps) {
  const [open, setOpen] = useState(false);
  if (recommended.vary.length + wider.length === 0) return null;
  const narrow = { ...choice, offer: recommended.id, vary: [] };
  const free = (pointer: string, on: boolean) =>
    choose({ ...narrow, vary: on ? [...choice.vary, pointer] : choice.vary.filter((other) => other !== pointer) });
  return (
    <div class="widen">
      <button type="button" class="quiet-button disclose" aria-expanded={open} onClick={() => setOpen(!open)}>
        <Icon name="chevron" />
        Cover more
      </button>
      {open && (
        <div class="wider">
          {recommended.vary.map(({ pointer, label }) => (
            <Tick
              key={pointer}
              text={`Any ${label}`}
              on={choice.vary.includes(pointer)}
              onChange={(on) => free(pointer, on)}
            />
          ))}
          {wider.map(({ id, label }) => (
            <Tick
              key={id}
              text={id === "tool" ? "Any arguments at all" : label}
              on={choice.offer === id}
              onChange={(on) => choose(on ? { ...narrow, offer: id } : narrow)}
            />
          ))}
        </div>
      )}
    </div>
  );
}

/** The checkbox is always labelled with what the rule would cover, however it has been widened. */
export function AlwaysChoice({
  approval,
  always,
  disabled,
}: {
  approval: Approval;
  always: Always;
  disabled: boolean;
}) {
  const { choice, choose, terms, reach, withdrawn } = always;
  const [recommended, ...wider] = approval.offers;
  const scopes = scopesOf(approval);
  const unsure = reach.error ? "What this would cover is unknown" : "Working out what this covers…";
  return (
    <>
      {withdrawn && (
        <p class="callout" role="alert">
          The Always that you ticked is no longer offered.
        </p>
      )}
      {approval.card.always?.state === "withheld" && (
        <p class="always aside">
          <Marked text={approval.card.always.why} />
        </p>
      )}
      {recommended && (
        <fieldset class="always" disabled={disabled}>
          <Tick
            text={choice ? (terms?.label ?? unsure) : recommended.label}
            on={choice !== null}
            onChange={(on) => choose(on ? { offer: recommended.id, scope: scopes[0], vary: [] } : null)}
          />
          {choice && scopes.length > 1 && (
            <select
              aria-label="Scope"
              value={choice.scope}
              onChange={(event) => choose({ ...choice, scope: scopes[event.currentTarget.selectedIndex] })}
            >
              {scopes.map((scope) => (
                <option value={scope}>{SCOPES[scope]}</option>
              ))}
            </select>
          )}
          {choice?.scope && <ReachLine reach={reach} />}
          {choice && <Widen recommended={recommended} wider={wider} choice={choice} choose={choose} />}
        </fieldset>
      )}
    </>
  );
}

/** Why a second press is needed: for what the request is, or else for how far the person has widened it. */
export function SecondPress({ approval: { offers } }: { approval: Approval }) {
  return (
    <p class="callout" role="alert">
      {offers[0]?.confirm
        ? "Requests like this can destroy data or spend money, and from now on no one will be asked about them."
        : "This covers far more than the request above, and from now on no one will be asked about any of it."}
    </p>
  );
}
