import type { RefObject } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import { approvalPath } from "../api/client";
import type { Approval, Schemas } from "../api/model";
import { useFetch } from "../live/fetch";
import { useView } from "../live/hooks";
import { Marked } from "../text/marks";
import { headline, verdict } from "../text/outcome";
import { Close } from "./banners";

interface Props {
  value: string;
  onInput(value: string): void;
  /** The button that sends the note. Tab goes there, or a Tab and Enter would press Allow, which comes first. */
  sender: RefObject<HTMLElement | null>;
}

export function NoteInput({ value, onInput, sender }: Props) {
  const input = useRef<HTMLInputElement>(null);
  useLayoutEffect(() => input.current?.focus(), []);
  function onKeyDown(event: KeyboardEvent) {
    if (event.key !== "Tab" || event.shiftKey || event.isComposing || !sender.current) return;
    event.preventDefault();
    sender.current.focus();
  }
  const label = "Note to send with a denial";
  return (
    <input
      ref={input}
      class="note"
      aria-label={label}
      placeholder={label}
      value={value}
      onKeyDown={onKeyDown}
      onInput={(event) => onInput(event.currentTarget.value)}
    />
  );
}

/** What became of a request that left while its note was open. */
export function Fate({ approval, note, onClose }: { approval: Approval; note: string; onClose(): void }) {
  const { link, ended } = useView();
  const heard = ended.find(({ id }) => id === approval.id);
  // The feed does not tell of an ending during an outage, or of a request that moved out of this person's sight.
  const { data } = useFetch<Schemas["OneApproval"]>(heard ? null : approvalPath(approval.id), link.state);
  const latest = heard ?? data?.approval ?? approval;
  // A denial can be stored although its reply was lost.
  const sent = latest.note === note.trim();
  return (
    <div class="fate">
      <div role="alert">
        <p>
          <strong>{latest.status === "pending" ? "This request is no longer shown here" : verdict(latest)}.</strong>{" "}
          {sent ? "Your note went with it." : "Your note was not sent."}
        </p>
        <p class="aside">
          <Marked text={headline(latest)} /> · {latest.code}
        </p>
      </div>
      <Close onClick={onClose} />
    </div>
  );
}
