import type { ComponentChildren } from "preact";
import type { Gateway } from "../api/model";
import { useQueue, useView } from "../live/hooks";
import type { View } from "../live/queue";
import { Marked, Raw } from "../text/marks";
import { Relative } from "../text/time";
import { Icon } from "./icon";

const TROUBLE: Record<Exclude<Gateway["state"], "connected">, string> = {
  connecting: "is not connected yet",
  blind: "is hiding its requests from the broker",
  restarting: "is restarting",
  pairing_required: "is waiting for you to pair the broker",
  refused: "refused the broker",
  unreachable: "is out of reach",
};

/** Whether an empty list really means that nothing is waiting. */
export const seesEverything = ({ link, gateways }: View) =>
  link.state === "live" && gateways.every(({ state }) => state === "connected");

interface BannerProps {
  title: ComponentChildren;
  since?: number;
  severe?: boolean;
  onClose?(): void;
  children: ComponentChildren;
}

export function Close({ onClick }: { onClick(): void }) {
  return (
    <button type="button" class="quiet-button close" aria-label="Close" onClick={onClick}>
      <Icon name="close" />
    </button>
  );
}

export function Banner({ title, since, severe, onClose, children }: BannerProps) {
  return (
    <div class={severe ? "banner severe" : "banner"} role="alert">
      <Icon name="warning" />
      <div>
        <p>
          <strong>{title}</strong>
          {since !== undefined && (
            <span class="since" aria-live="off">
              {" "}
              since <Relative at={since} />
            </span>
          )}
        </p>
        {children}
      </div>
      {onClose && <Close onClick={onClose} />}
    </div>
  );
}

/** A sentence from the broker, in which backticks enclose what is to be typed. */
function Advice({ text }: { text: string }) {
  return (
    <p>
      {text.split("`").map((part, index) =>
        index % 2 === 1 ? (
          <code>
            <Raw text={part} />
          </code>
        ) : (
          <Raw text={part} />
        ),
      )}
    </p>
  );
}

export function LinkBanner() {
  const { link } = useView();
  // A page is not told why its socket was turned away.
  const isGuest = useQueue().api.base.origin !== location.origin;
  if (link.state === "refused") {
    return (
      <Banner severe title="The broker refused this token" since={link.since}>
        <p>Requests cannot be shown here. The token may have expired or been revoked: sign in again.</p>
      </Banner>
    );
  }
  if (link.state !== "lost") return null;
  return (
    <Banner severe title="No connection to the broker" since={link.since}>
      <p>
        What you see may be out of date, and agents may be waiting. Reconnecting; if this lasts, check your network and
        that the broker is running{isGuest && `, with ${location.origin} in NEEDSYOU_ALLOWED_ORIGINS`}.
      </p>
    </Banner>
  );
}

/** One banner for each Gateway whose requests cannot be seen. */
export function GatewayBanners() {
  const { link, gateways } = useView();
  if (link.state !== "live") return null;
  return (
    <>
      {gateways.map(
        ({ name, state, since, detail, fix }) =>
          state !== "connected" && (
            <Banner
              key={name}
              since={since}
              title={
                <>
                  Gateway <Raw text={name} /> {TROUBLE[state]}
                </>
              }
            >
              {detail && <Advice text={detail} />}
              {fix && <Advice text={fix} />}
            </Banner>
          ),
      )}
    </>
  );
}

export function LostRaces() {
  const queue = useQueue();
  return (
    <div class="lost-races" role="status">
      {useView().lostRaces.map((race) => (
        <div class="lost-race">
          <div>
            <p>
              <strong>{race.text}</strong>
            </p>
            <p class="aside">
              <Marked text={race.approval.card.headline} /> · {race.approval.code}
            </p>
          </div>
          <Close onClick={() => queue.dismiss(race)} />
        </div>
      ))}
    </div>
  );
}
