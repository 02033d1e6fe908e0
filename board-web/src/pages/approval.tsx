import { useRef } from "preact/hooks";
import { approvalPath, withQuery } from "../api/client";
import type { Approval, AuditEntry, Schemas } from "../api/model";
import { Standing } from "../board/entry";
import { cardHref, type Route } from "../board/route";
import { Content, cardClass } from "../card/content";
import { usePageKeys } from "../card/keys";
import { Cards } from "../card/list";
import { useFetch } from "../live/fetch";
import { useClock, useView } from "../live/hooks";
import { Raw } from "../text/marks";
import { actorName, headline, verdict } from "../text/outcome";
import { instant, span } from "../text/time";
import { capitalised } from "../text/words";
import { Loaded } from "./parts";

/** What an event meant. The row holds only the latest ending and result, so an earlier one is told without detail. */
function tell({ type, actor }: AuditEntry, later: AuditEntry[], approval: Approval): string {
  const followedBy = (wanted: string) => later.some((entry) => entry.type === wanted);
  switch (type) {
    case "approval.requested":
      return `Asked by ${approval.card.actor}`;
    case "approval.resolved":
      return followedBy("approval.corrected")
        ? "Its deadline passed while the Gateway was out of reach"
        : verdict(approval);
    case "approval.corrected":
      return `Corrected by the Gateway: ${verdict(approval)}`;
    case "approval.claimed":
      return "Claimed by the agent";
    case "approval.reported": {
      const outcome = followedBy("approval.reported") ? "not_started" : (approval.result?.outcome ?? "not_started");
      return { succeeded: "Succeeded", failed: "Failed", not_started: "Not started: the claim was given back" }[
        outcome
      ];
    }
    case "approval.revised":
      return "Judged again under current policy";
    case "approval.moved":
      return "Its agent moved to another team";
    default: {
      const words = capitalised(type.replace(".", " "));
      return `${words} by ${actorName(actor)}`;
    }
  }
}

function Timeline({ approval }: { approval: Approval }) {
  const audit = useFetch<Schemas["Audit"]>(withQuery("api/tools/audit", { approvalId: approval.id }), approval);
  const { claimBy, claimedAt, createdAt } = approval;
  const lapsed = useClock((now) => claimBy != null && !claimedAt && now >= claimBy);
  const step = (text: string, at: number) => (
    <li>
      <Raw text={text} />
      <span class="aside">
        {instant(at)}
        {at - createdAt >= 1000 && ` · after ${span(at - createdAt)}`}
      </span>
    </li>
  );
  return (
    <Loaded from={audit}>
      {({ audit: entries }) => (
        <ol class="timeline">
          {entries.map((entry, index) => step(tell(entry, entries.slice(index + 1), approval), entry.at))}
          {lapsed && claimBy && step("The allow lapsed unclaimed", claimBy)}
        </ol>
      )}
    </Loaded>
  );
}

function EndedCard({ approval }: { approval: Approval }) {
  const { note, result, decidedBy } = approval;
  const details = {
    Policy: decidedBy?.type === "policy" && decidedBy.name,
    Note: note,
    Outcome: result?.summary,
    Reference: result?.resultId,
  };
  return (
    <article class={`${cardClass(approval)} ended`} aria-label={headline(approval)}>
      <Content approval={approval} link={cardHref(approval)} />
      <footer>
        <Standing approval={approval} />
        <dl class="fields">
          {Object.entries(details).map(
            ([label, text]) =>
              text && (
                <div>
                  <dt>{label}</dt>
                  <dd class="value">
                    <Raw text={text} />
                  </dd>
                </div>
              ),
          )}
        </dl>
      </footer>
    </article>
  );
}

/** One request, pending or ended, with what has happened to it. */
export function ApprovalPage({ route }: { route: Route }) {
  const { link, pending, ended } = useView();
  const page = useRef<HTMLDivElement>(null);
  usePageKeys(page);
  const isThis = ({ id, code }: Approval) => id === route.item || code === route.item.toUpperCase();
  // Read again when it ends too: the feed's own copy of an ended request is not kept for ever.
  const fetched = useFetch<Schemas["OneApproval"]>(approvalPath(route.item), `${link.state} ${pending.some(isThis)}`);
  const stored = fetched.data?.approval;
  const approval = [...pending, ...ended].find((each) => isThis(each) || each.id === stored?.id) ?? stored;
  // The card stays mounted through a failed read, so that an outage does not take a note with it.
  return (
    <>
      <header>
        <h1>Request {approval?.code}</h1>
      </header>
      <div class="request" tabIndex={-1} ref={page}>
        <div class="cards">
          <Cards approvals={approval?.status === "pending" ? [approval] : []} link={cardHref} />
          {!approval && <Loaded from={fetched}>{() => null}</Loaded>}
          {approval && approval.status !== "pending" && <EndedCard approval={approval} />}
        </div>
        {approval && (
          <section aria-labelledby="timeline">
            <h2 id="timeline">Timeline</h2>
            <Timeline approval={approval} />
          </section>
        )}
      </div>
    </>
  );
}
