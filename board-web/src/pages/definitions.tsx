import type { Definition, Schemas } from "../api/model";
import { useAgentName } from "../board/agents";
import { href } from "../board/route";
import { usePaged } from "../live/fetch";
import { useView } from "../live/hooks";
import { Raw } from "../text/marks";
import { Relative } from "../text/time";
import { Loaded, Page, ShowMore, Table } from "./parts";

const STATES: Record<Definition["state"], [tone: string, text: string]> = {
  pending: ["waiting", "Waiting"],
  approved: ["reads", "Approved"],
  rejected: ["destroys", "Rejected"],
  missing: ["quiet", "Missing"],
};

export function DefinitionsPage() {
  const agentName = useAgentName();
  const waiting = useView().pending.flatMap(({ id, kind }) => (kind === "definition" ? id : []));
  const fetched = usePaged<Schemas["Definitions"]>("api/definitions", waiting.join());
  return (
    <Page
      title="Definitions"
      lead="Recipes, scheduled jobs and automations. Each is approved once, and again whenever its behaviour changes."
    >
      <Loaded from={fetched}>
        {(pages) => (
          <Table
            rows={pages.flatMap(({ definitions }) => definitions)}
            rowKey={({ key }) => key}
            empty="No agent has saved a definition yet."
            columns={{
              Definition: ({ key, name, description }) => (
                <>
                  <strong class="mono">
                    <Raw text={key} />
                  </strong>
                  <p class="aside">
                    <Raw text={[name, description].filter(Boolean).join(" · ")} />
                  </p>
                </>
              ),
              State: ({ state }) => <span class={`chip ${STATES[state][0]}`}>{STATES[state][1]}</span>,
              Agent: ({ agentId }) => agentId && <Raw text={agentName(agentId)} />,
              Saved: ({ updatedAt }) => <Relative at={updatedAt} />,
            }}
            actions={({ approvalId, state }) => (
              <a class="button small" href={href(`approvals/${approvalId}`)}>
                {state === "pending" ? "Review" : "See the card"}
              </a>
            )}
          />
        )}
      </Loaded>
      {fetched.more && <ShowMore onClick={fetched.more} />}
    </Page>
  );
}
