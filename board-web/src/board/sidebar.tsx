import type { ComponentChildren } from "preact";
import { useState } from "preact/hooks";
import { Avatar } from "../card/avatar";
import { Icon } from "../card/icon";
import { useAction } from "../live/fetch";
import { useQueue, useView } from "../live/hooks";
import { isNotice } from "../live/stacks";
import { Failure } from "../pages/parts";
import { Raw } from "../text/marks";
import { useAgents } from "./agents";
import { canNotify, notifies, setNotifies } from "./attention";
import { Brand } from "./brand";
import { usePages } from "./pages";
import { href, type Route } from "./route";
import { useSession } from "./session";
import { signOut } from "./standing";

export function Count({ of }: { of: number }) {
  return of > 0 ? (
    <span class="count">
      {of}
      <span class="unseen"> waiting</span>
    </span>
  ) : null;
}

function NavLink({ to, current, children }: { to: string; current: boolean; children: ComponentChildren }) {
  return (
    <a
      href={to}
      aria-current={current ? "page" : undefined}
      onClick={(event) => event.currentTarget.closest<HTMLElement>(":popover-open")?.hidePopover()}
    >
      {children}
    </a>
  );
}

/** Teams and their agents. It filters the history when that is open, and the inbox otherwise. */
function Rail({ route }: { route: Route }) {
  const agents = useAgents();
  const asking = Map.groupBy(useView().pending, ({ agentId }) => agentId);
  const page = route.page === "history" ? "history" : "";
  const teams = [...Map.groupBy(agents, ({ teamId }) => teamId ?? "")].sort(([a], [b]) => a.localeCompare(b));
  return (
    <nav class="rail" aria-label="Teams and agents">
      {teams.map(([teamId, members]) => (
        <div key={teamId}>
          <div class="team">
            {teamId ? (
              <NavLink to={href(page, { teamId })} current={route.query.get("teamId") === teamId}>
                <Raw text={teamId} />
              </NavLink>
            ) : (
              <span>Agents</span>
            )}
          </div>
          {members.map(({ id, name }) => (
            <NavLink key={id} to={href(page, { agentId: id })} current={route.query.get("agentId") === id}>
              <Avatar id={id} name={name} waiting={asking.get(id)?.some((approval) => !isNotice(approval))} />
              <Raw text={name} />
              <Count of={asking.get(id)?.length ?? 0} />
            </NavLink>
          ))}
        </div>
      ))}
    </nav>
  );
}

function NotifyToggle() {
  const [on, setOn] = useState(notifies);
  const { error, run } = useAction();
  const toggle = () =>
    run(async () => {
      await setNotifies(!on);
      setOn(notifies());
    });
  return (
    <>
      <button type="button" role="switch" aria-checked={on} onClick={toggle}>
        <Icon name="bell" />
        Notify me
        <span class="switch" />
      </button>
      <Failure error={error} />
    </>
  );
}

export function Sidebar({ route, onSignedOut }: { route: Route; onSignedOut(): void }) {
  const { caller } = useSession();
  const { api } = useQueue();
  const { error, run } = useAction();
  return (
    <aside id="sidebar" class="sidebar" popover="auto" aria-label="Sidebar">
      <Brand />
      <nav aria-label="Pages">
        <NavLink to="#/" current={route.page === "" && route.query.size === 0}>
          <Icon name="inbox" />
          Needs you
          <Count of={useView().pending.length} />
        </NavLink>
        {usePages().map(({ path, title, icon }) => (
          <NavLink key={path} to={href(path)} current={route.page === path}>
            <Icon name={icon} />
            {title}
          </NavLink>
        ))}
      </nav>
      <Rail route={route} />
      <div class="account">
        {canNotify && <NotifyToggle />}
        <button type="button" onClick={() => run(() => signOut(api).then(onSignedOut))}>
          <Icon name="leave" />
          Sign out
          <span class="who">
            <Raw text={caller.name} />
          </span>
        </button>
        <Failure error={error} />
      </div>
    </aside>
  );
}
