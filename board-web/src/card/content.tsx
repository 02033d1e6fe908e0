import type { ComponentChildren } from "preact";
import { useMemo, useState } from "preact/hooks";
import { approvalPath } from "../api/client";
import type { Approval, Effect, Schemas } from "../api/model";
import { useAction } from "../live/fetch";
import { useQueue } from "../live/hooks";
import { indent } from "../text/json";
import { Marked, Raw, visible } from "../text/marks";
import { headline } from "../text/outcome";
import { Countdown, Relative } from "../text/time";
import { counted } from "../text/words";
import { Avatar } from "./avatar";
import { Difference, Fields } from "./fields";
import { Fold, Wholeness } from "./fold";
import { Icon } from "./icon";
import { Passage } from "./passage";

const EFFECTS: Record<Effect, string> = {
  reads: "Reads",
  changes: "Changes",
  sends: "Sends",
  runs: "Runs",
  destroys: "Destroys",
};

/** Enough that an agent cannot find two requests that share one. */
const FINGERPRINT_LENGTH = 16;

/** A run is told from another by the start of its id. The whole of it is behind the disclosure. */
const UUID = /^([\da-f]{8})(?:-[\da-f]{4}){3}-[\da-f]{12}$/i;

export function cardClass({ kind, tier, card }: Approval): string {
  if (kind === "notice") return "card notice";
  return tier === "destructive" || card.effect === "destroys" ? "card destructive" : "card";
}

function Chips({ approval: { kind, tier, card }, copies }: { approval: Approval; copies: number }) {
  const notice = kind === "notice";
  return (
    <>
      <span class={`chip ${notice ? "quiet" : card.effect}`}>
        <Icon name={notice ? "bell" : card.effect} />
        {notice ? "Notice" : EFFECTS[card.effect]}
      </span>
      {tier === "destructive" && card.effect !== "destroys" && <span class="chip destroys">Destructive</span>}
      {copies > 1 && <span class="chip waiting">{copies} identical</span>}
    </>
  );
}

/** Built only when opened: the arguments may run to megabytes. */
function Rest({ approval: { card, argsSummary }, aside }: { approval: Approval; aside: ComponentChildren }) {
  const [open, setOpen] = useState(false);
  const json = useMemo(() => (open ? visible(indent(argsSummary)) : ""), [open, argsSummary]);
  const more = card.moreFields.length;
  return (
    <div class="rest">
      <button type="button" class="quiet-button disclose" aria-expanded={open} onClick={() => setOpen(!open)}>
        <Icon name="chevron" />
        {more > 0 ? `${counted(more, "more field")} and raw JSON` : "Raw JSON"}
      </button>
      {aside}
      {open && (
        <div class="disclosed">
          <Fields fields={[...card.moreFields, { label: "Tool", value: card.tool, format: "code" }, ...card.origin]} />
          <pre class="code">
            <Passage text={json} />
          </pre>
        </div>
      )}
    </div>
  );
}

interface Props {
  approval: Approval;
  copies?: number;
  link: string;
}

/** All that a person reads on a card, pending or ended. A large request comes abridged until they ask for it whole. */
export function Content({ approval, ...rest }: Props) {
  const { api } = useQueue();
  const [whole, setWhole] = useState<Approval>();
  const { busy, error, run } = useAction();
  const fetchWhole = () =>
    run(async () => setWhole((await api.get<Schemas["OneApproval"]>(approvalPath(approval.id))).approval));
  // Only the text is taken from the fetched row: the feed's is the one that stays current.
  const shown = whole ? { ...approval, card: whole.card, argsSummary: whole.argsSummary } : approval;
  const abridged = approval.abridged && !whole;
  return (
    <Wholeness.Provider value={abridged ? { fetchWhole } : { fetched: whole !== undefined }}>
      <Text approval={shown} {...rest}>
        {abridged && (
          <p class="abridged">
            <span>
              <strong>Only part of this request is shown.</strong> One that looks the same may differ in the rest. Its
              arguments’ fingerprint is <code>{approval.argsHash.slice(-FINGERPRINT_LENGTH)}</code>.
            </span>
            <button type="button" class="button small" aria-busy={busy} onClick={fetchWhole}>
              {busy ? "Loading…" : "Show it whole"}
            </button>
            {error && (
              <strong role="alert">
                <Raw text={error} />
              </strong>
            )}
          </p>
        )}
      </Text>
    </Wholeness.Provider>
  );
}

function Text({ approval, copies = 1, link, children }: Props & { children: ComponentChildren }) {
  const { card, code, status, expiresAt } = approval;
  const codeLink = (
    <a class="code-link" href={link} target={link.startsWith("#") ? undefined : "_blank"} rel="noreferrer">
      {code}
    </a>
  );
  return (
    <>
      <header>
        <Avatar id={approval.agentId ?? ""} name={card.actor} />
        <h2>
          <Marked text={headline(approval)} />
        </h2>
        <p class="facts">
          <Chips approval={approval} copies={copies} />
          {card.origin.map(({ label, value }) => (
            <span>
              {label}{" "}
              <bdi class="origin">
                <Fold text={value.replace(UUID, "$1…")} />
              </bdi>
            </span>
          ))}
          <Relative at={approval.createdAt} />
          {status === "pending" && expiresAt != null && <Countdown until={expiresAt} />}
        </p>
      </header>
      {children}
      {card.command != null && (
        <pre class="code command">
          <Fold text={card.command} />
        </pre>
      )}
      {card.warnings.length > 0 && (
        <ul class="warnings" aria-label="Warnings">
          {card.warnings.map(({ text }) => (
            <li>
              <Icon name="warning" />
              <span>
                <Fold text={text} />
              </span>
            </li>
          ))}
        </ul>
      )}
      <Fields fields={card.fields} />
      {card.change && <Difference change={card.change} />}
      {card.raw != null && (
        <pre class="code">
          <Fold text={card.raw} />
        </pre>
      )}
      {card.reason && (
        <p class="reason">
          <span class="aside">
            <bdi>
              <Marked text={card.actor} />
            </bdi>{" "}
            says
          </span>{" "}
          <q class="value" dir="auto">
            <Fold text={card.reason} />
          </q>
        </p>
      )}
      <Rest approval={approval} aside={codeLink} />
    </>
  );
}
