import { useRef } from "preact/hooks";
import { withQuery } from "../api/client";
import { GatewayBanners, LinkBanner, LostRaces } from "../card/banners";
import { useGuestKeys } from "../card/keys";
import { Cards } from "../card/list";
import { useQueue, useView } from "../live/hooks";
import { type Filter, passes } from "../live/stacks";

const MOST_CARDS = 3;

export function Tray({ filter }: { filter: Filter }) {
  const { api } = useQueue();
  const tray = useRef<HTMLElement>(null);
  useGuestKeys(tray);
  return (
    <section class="tray" tabIndex={-1} aria-label="Needs you" ref={tray}>
      <LinkBanner />
      <GatewayBanners />
      <LostRaces />
      <Cards
        approvals={useView().pending.filter((approval) => passes(filter, approval))}
        limit={MOST_CARDS}
        link={({ url }) => url}
        more={(rest) => (
          <a class="more" href={new URL(withQuery("#/", filter), api.base).href} target="_blank" rel="noreferrer">
            {rest} more: view on the board
          </a>
        )}
      />
    </section>
  );
}
