import type { Schemas, Tier } from "../api/model";
import { href } from "../board/route";
import { useSession } from "../board/session";
import { usePaged } from "../live/fetch";
import { useQueue } from "../live/hooks";
import { Raw } from "../text/marks";
import { TIERS } from "../text/words";
import { ConfirmButton, Loaded, Page, ShowMore, Table } from "./parts";

const TONES: Record<Tier, string> = {
  allow: "reads",
  confirm: "quiet",
  destructive: "destroys",
  always_ask: "waiting",
  blocked: "destroys",
};

export const TierChip = ({ tier }: { tier: Tier }) => <span class={`chip ${TONES[tier]}`}>{TIERS[tier]}</span>;

export function ToolsPage() {
  const fetched = usePaged<Schemas["Tools"]>("api/tools");
  const { api } = useQueue();
  const { caller } = useSession();
  const remove = ({ name }: Schemas["Tools"]["tools"][number]) => (
    <ConfirmButton
      title={`Delete ${name}?`}
      body="It leaves this list until a tool host saves it again. Its policy, rules and history stay."
      yes="Delete"
      act={() => api.send("DELETE", `api/tools/${encodeURIComponent(name)}`).then(fetched.reload)}
    />
  );
  return (
    <Page title="Tools" lead="What tool hosts offer, whether it works right now, and how much care policy gives it.">
      <Loaded from={fetched}>
        {(pages) => (
          <Table
            rows={pages.flatMap(({ tools }) => tools)}
            rowKey={({ name }) => name}
            empty="No tool host has listed its tools yet."
            columns={{
              Tool: ({ name, description }) => (
                <a class="row-link" href={href("history", { toolName: name })}>
                  <strong class="mono">
                    <Raw text={name} />
                  </strong>
                  <span class="aside">
                    <Raw text={description} />
                  </span>
                </a>
              ),
              Owner: ({ owner }) => owner && <Raw text={owner} />,
              Tier: ({ tier }) => <TierChip tier={tier} />,
              Availability: ({ available, diagnostics }) => (
                <div>
                  <span class={available ? "stage good" : "stage bad"}>
                    <span class={available ? "dot good" : "dot bad"} />
                    {available ? "Available" : "Unavailable"}
                  </span>
                  {diagnostics.map((text) => (
                    <p class="aside">
                      <Raw text={text} />
                    </p>
                  ))}
                </div>
              ),
            }}
            actions={caller.role === "admin" ? remove : undefined}
          />
        )}
      </Loaded>
      {fetched.more && <ShowMore onClick={fetched.more} />}
    </Page>
  );
}
