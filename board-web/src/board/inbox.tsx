import { useRef, useState } from "preact/hooks";
import type { Approval } from "../api/model";
import { GatewayBanners, LinkBanner, seesEverything } from "../card/banners";
import { Icon } from "../card/icon";
import { usePageKeys } from "../card/keys";
import { Cards } from "../card/list";
import { useView } from "../live/hooks";
import { type Filter, isNotice, passes } from "../live/stacks";
import { Raw } from "../text/marks";
import { counted } from "../text/words";
import { useAgentName } from "./agents";
import { GatewayLine, PostureBanners } from "./posture";
import { Recent } from "./recent";
import { cardHref } from "./route";
import { Count } from "./sidebar";

/** People answer from the top, so a long queue is laid out a screenful or ten at a time. */
const BATCH = 25;

function Batches({ approvals }: { approvals: Approval[] }) {
  const [limit, setLimit] = useState(BATCH);
  const showMore = () => setLimit(limit + BATCH);
  return (
    <div class="cards" onFocusIn={(event) => event.target === event.currentTarget.children[limit - 1] && showMore()}>
      <Cards
        approvals={approvals}
        limit={limit}
        link={cardHref}
        more={(rest) => (
          <button type="button" class="button" onClick={showMore}>
            Show more ({rest} waiting below)
          </button>
        )}
      />
    </div>
  );
}

function Empty({ elsewhere }: { elsewhere: number }) {
  return (
    <div class="all-clear">
      <Icon name="check" />
      <p>
        <strong>{elsewhere > 0 ? "Nothing here needs you" : "Nothing needs you right now"}</strong>
      </p>
      <p class="aside">
        {elsewhere > 0 ? (
          <a href="#/">{counted(elsewhere, "request")} outside this filter</a>
        ) : (
          "Requests appear here the moment an agent asks."
        )}
      </p>
    </div>
  );
}

function NeedsYou({ filter }: { filter: Filter }) {
  const view = useView();
  const agentName = useAgentName();
  const column = useRef<HTMLElement>(null);
  const paused = usePageKeys(column);
  const pending = view.pending.filter((approval) => passes(filter, approval));
  const notices = pending.filter(isNotice);
  const filterName = filter.agentId ? agentName(filter.agentId) : filter.teamId;
  return (
    <section class="column needs-you" aria-labelledby="needs-you" ref={column}>
      <header>
        <h1 id="needs-you">Needs you</h1>
        <span role="status">
          <Count of={pending.length} />
        </span>
        {filterName && (
          <a class="chip quiet" href="#/" title="Clear the filter">
            <Raw text={filterName} />
            <Icon name="close" />
          </a>
        )}
        {paused ? (
          <p class="keys paused" role="status">
            Keys are off while you type. <kbd>Esc</kbd>
          </p>
        ) : (
          <p class="keys">
            <kbd>J</kbd>
            <kbd>K</kbd> move <kbd>↵</kbd> allow <kbd>X</kbd> deny
          </p>
        )}
      </header>
      <div class="column-body" tabIndex={-1}>
        <LinkBanner />
        <GatewayBanners />
        <PostureBanners />
        {view.link.state === "connecting" && <p class="placeholder">Connecting…</p>}
        <Batches approvals={pending.filter((approval) => !isNotice(approval))} />
        {notices.length > 0 && (
          <>
            <h2 class="divider">Notices</h2>
            <Batches approvals={notices} />
          </>
        )}
        {pending.length === 0 && seesEverything(view) && <Empty elsewhere={view.pending.length} />}
        <GatewayLine />
      </div>
    </section>
  );
}

export function Inbox({ filter }: { filter: Filter }) {
  return (
    <div class="inbox">
      <NeedsYou filter={filter} />
      <Recent filter={filter} />
    </div>
  );
}
