// A connected Gateway can still leave the board empty, run what no one answered, or have refused requests unheard.
import { Fragment } from "preact";
import { useState } from "preact/hooks";
import type { Gateway } from "../api/model";
import { Banner } from "../card/banners";
import { useView } from "../live/hooks";
import { Raw } from "../text/marks";
import { Relative } from "../text/time";
import { counted, prose, TURN_ASKING_ON } from "../text/words";
import { useAgentName } from "./agents";
import { href } from "./route";

function useConnected(): Gateway[] {
  const { link, gateways } = useView();
  return link.state === "live" ? gateways.filter(({ state }) => state === "connected") : [];
}

function Posture({ gateway: { name, neverAsks, agents } }: { gateway: Gateway }) {
  const agentName = useAgentName();
  const unguarded = agents.filter(({ asks, runsOnTimeout }) => asks && runsOnTimeout).map(({ id }) => agentName(id));
  if (!neverAsks && unguarded.length === 0) return null;
  const title = neverAsks ? `Gateway ${name} never asks` : `Gateway ${name} takes silence for yes`;
  const cause = neverAsks
    ? "Its agents' commands will not show up here."
    : `A command from ${prose(unguarded)} runs if no one answers in time.`;
  return (
    <Banner title={<Raw text={title} />}>
      <p>
        <Raw text={cause} /> To change that, run <code>{TURN_ASKING_ON}</code>
      </p>
    </Banner>
  );
}

/** What a Gateway refused while the broker was away. Once closed, it returns only for a later refusal. */
function Missed({ gateway: { name, missed } }: { gateway: Gateway }) {
  const key = `needsyou.missed.${name}`;
  const [seen, setSeen] = useState(() => Number(localStorage.getItem(key)));
  const { count, latest } = missed;
  if (latest === null || latest <= seen) return null;
  const close = () => {
    localStorage.setItem(key, String(latest));
    setSeen(latest);
  };
  const title = `Gateway ${name} refused ${counted(count, "request")} while no one was listening`;
  return (
    <Banner title={<Raw text={title} />} onClose={close}>
      <p>
        The last was <Relative at={latest} />. A Gateway only waits for an answer while the broker is connected, so keep
        the broker running. <a href={href("history", { status: "cancelled" })}>See what was missed</a>
      </p>
    </Banner>
  );
}

export function PostureBanners() {
  return (
    <>
      {useConnected().map((gateway) => (
        <Fragment key={gateway.name}>
          <Posture gateway={gateway} />
          <Missed gateway={gateway} />
        </Fragment>
      ))}
    </>
  );
}

export function GatewayLine() {
  const { link, gateways } = useView();
  const agentName = useAgentName();
  const connected = useConnected();
  if (link.state !== "live") return null;
  return (
    <div class="gateway-line">
      {gateways.length === 0 && <p>No OpenClaw Gateway is configured.</p>}
      {connected.map(({ name, neverAsks, agents }) => {
        const silent = neverAsks ? [] : agents.filter(({ asks }) => !asks).map(({ id }) => agentName(id));
        return (
          <p key={name}>
            <span class="dot good" /> Gateway <Raw text={name} /> is connected.
            {silent.length > 0 && <Raw text={` It never asks about ${prose(silent)}.`} />}
          </p>
        );
      })}
    </div>
  );
}
