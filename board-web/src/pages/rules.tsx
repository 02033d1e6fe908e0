import type { Rule, Schemas } from "../api/model";
import { useAgentName } from "../board/agents";
import { href } from "../board/route";
import { Banner } from "../card/banners";
import { Fields } from "../card/fields";
import { useFetch } from "../live/fetch";
import { useQueue, useView } from "../live/hooks";
import { Marked, Raw } from "../text/marks";
import { Relative } from "../text/time";
import { ConfirmButton, Loaded, Page, Table } from "./parts";

function Allows({ rule: { toolName, label, pins } }: { rule: Rule }) {
  return (
    <>
      <strong class="mono">
        <Raw text={toolName} />
      </strong>
      {(label || pins.length === 0) && (
        <p class="aside">
          <Marked text={label ?? "With any arguments"} />
        </p>
      )}
      <Fields fields={pins} />
    </>
  );
}

function Covers({ rule: { scope, agentId, projectId, gateway } }: { rule: Rule }) {
  const agentName = useAgentName();
  if (scope === "project") return <Raw text={`Project ${projectId}`} />;
  if (scope === "everywhere") return <>Every agent</>;
  const agent = agentId ? agentName(agentId) : gateway ? "Every agent" : "The token that asked";
  return <Raw text={gateway ? `${agent}, on Gateway ${gateway}` : agent} />;
}

export function RulesPage() {
  const { api } = useQueue();
  const { ended, gateways } = useView();
  const minted = ended.findLast(({ status }) => status === "allow_always")?.id;
  const unread = gateways.filter(({ state }) => state !== "connected").map(({ name }) => name);
  const fetched = useFetch<Schemas["Rules"]>("api/rules", `${minted} ${unread}`);
  return (
    <Page
      title="Rules"
      lead="What someone chose to always allow, here or on a Gateway. Revoke one and its requests ask again."
    >
      {unread.map((name) => (
        <Banner key={name} title={<Raw text={`Gateway ${name} is not connected`} />}>
          <p>What it remembers still applies, and cannot be listed or revoked until it is back.</p>
        </Banner>
      ))}
      <Loaded from={fetched}>
        {({ rules }) => (
          <Table
            rows={rules}
            rowKey={({ id }) => id}
            empty={
              unread.length > 0 ? "The broker has no rules of its own." : "No rules. Tick Always on a card to make one."
            }
            columns={{
              Allows: (rule) => <Allows rule={rule} />,
              For: (rule) => <Covers rule={rule} />,
              Uses: ({ uses }) => uses ?? "Not counted",
              "Made by": ({ createdBy, approvalId }) => {
                const name = <Raw text={createdBy ?? "Unknown"} />;
                return approvalId ? <a href={href(`approvals/${approvalId}`)}>{name}</a> : name;
              },
              Ends: ({ expiresAt }) => (expiresAt ? <Relative at={expiresAt} /> : "When revoked"),
            }}
            actions={(rule) => (
              <ConfirmButton
                title="Revoke this rule?"
                body={<Allows rule={rule} />}
                yes="Revoke"
                act={() => api.send("DELETE", `api/rules/${encodeURIComponent(rule.id)}`).then(fetched.reload)}
              />
            )}
          />
        )}
      </Loaded>
    </Page>
  );
}
