import { useState } from "preact/hooks";
import { APPROVALS, type Query, withQuery } from "../api/client";
import type { Approval, Schemas } from "../api/model";
import { useAgentName, useAgents, useMeeting } from "../board/agents";
import { Entry } from "../board/entry";
import { href, type Route } from "../board/route";
import { Icon } from "../card/icon";
import { useAction, useFetch } from "../live/fetch";
import { useQueue, useView } from "../live/hooks";
import { passes } from "../live/stacks";
import { Raw, visible } from "../text/marks";
import { Activity } from "./chart";
import { Failure, Loaded, Page, ShowMore } from "./parts";

const PAGE_SIZE = 50;
const STATUSES = {
  all: "Any status",
  allow_once: "Allowed",
  allow_always: "Always allowed",
  deny: "Denied",
  blocked: "Blocked",
  expired: "Expired",
  cancelled: "Cancelled",
};

type Listing = Schemas["Approvals"];

function Requests({ query, first, matches }: { query: Query; first: Listing; matches(approval: Approval): boolean }) {
  const { api } = useQueue();
  const { pending, ended } = useView();
  const [listing, setListing] = useState(first);
  const { busy, error, run } = useAction();
  useMeeting(listing.approvals);
  // The feed keeps the list current, down to where the next page begins.
  const oldest = (listing.nextCursor && listing.approvals.at(-1)?.createdAt) || 0;
  const live = [...pending, ...ended].filter(({ createdAt }) => createdAt >= oldest);
  const latest = new Map([...listing.approvals, ...live].map((approval) => [approval.id, approval]));
  const approvals = [...latest.values()].filter(matches).sort((a, b) => b.createdAt - a.createdAt);
  const showMore = () =>
    run(async () => {
      const next = await api.get<Listing>(withQuery(APPROVALS, { ...query, cursor: listing.nextCursor }));
      setListing({ ...next, approvals: [...listing.approvals, ...next.approvals] });
    });
  return (
    <>
      {approvals.length === 0 ? (
        <p class="placeholder">No request matches.</p>
      ) : (
        <ul class="entries" aria-label="Requests">
          {approvals.map((approval) => (
            <Entry key={approval.id} approval={approval} at={approval.createdAt} />
          ))}
        </ul>
      )}
      <Failure error={error} />
      {listing.nextCursor && <ShowMore disabled={busy} onClick={showMore} />}
    </>
  );
}

export function HistoryPage({ route }: { route: Route }) {
  const { agentId, teamId, toolName, status = "all" } = Object.fromEntries(route.query);
  const filter = { agentId, teamId, toolName, status };
  const query = { ...filter, limit: PAGE_SIZE };
  const path = withQuery(APPROVALS, query);
  const listing = useFetch<Listing>(path);
  const agentName = useAgentName();
  const listed = listing.data?.approvals ?? [];
  const agentIds = new Set([...useAgents().map(({ id }) => id), agentId]);
  const matches = (approval: Approval) =>
    passes(filter, approval) &&
    [approval.status, "all"].includes(status) &&
    (!toolName || approval.toolName === toolName);
  const set = (name: string) => (event: { currentTarget: { value: string } }) => {
    location.hash = href("history", { ...filter, [name]: event.currentTarget.value.trim() });
  };
  return (
    <Page title="History" lead="Every request, whoever or whatever decided it.">
      {!teamId && <Activity agentId={agentId} />}
      <div class="filters">
        <select aria-label="Agent" value={agentId ?? ""} onChange={set("agentId")}>
          <option value="">Any agent</option>
          {[...agentIds].map((id) => id && <option value={id}>{visible(agentName(id))}</option>)}
        </select>
        <select aria-label="Status" value={status} onChange={set("status")}>
          {Object.entries(STATUSES).map(([value, text]) => (
            <option value={value}>{text}</option>
          ))}
        </select>
        <input
          key={toolName}
          aria-label="Tool name"
          placeholder="Exact tool name"
          list="tool-names"
          defaultValue={toolName}
          onChange={set("toolName")}
        />
        <datalist id="tool-names">
          {[...new Set(listed.map((approval) => approval.toolName))].map((name) => (
            <option value={name} />
          ))}
        </datalist>
        {teamId && (
          <a class="chip quiet" href={href("history", { ...filter, teamId: null })} title="Clear the team">
            <Raw text={teamId} />
            <Icon name="close" />
          </a>
        )}
      </div>
      <Loaded from={listing}>{(first) => <Requests key={path} query={query} first={first} matches={matches} />}</Loaded>
    </Page>
  );
}
