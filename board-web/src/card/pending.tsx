import { useEffect, useLayoutEffect, useRef, useState } from "preact/hooks";
import type { Approval } from "../api/model";
import { useAction } from "../live/fetch";
import { useQueue } from "../live/hooks";
import type { Answer } from "../live/queue";
import type { Stack } from "../live/stacks";
import { Raw } from "../text/marks";
import { AlwaysChoice, SecondPress } from "./always";
import { useAlways } from "./choice";
import { Content, cardClass } from "./content";
import { useGuard, useSeen } from "./guard";
import { inField, letGo, pressedOn, shortcut, useFocusFallback } from "./keys";
import { Fate, NoteInput } from "./note";

const HINT_MS = 2500;

type Button = "allow" | "deny" | "denyAll";

function buttonLabels({ kind, card }: Approval): { allow: string; deny: string } {
  if (kind === "notice") return { allow: "Acknowledge", deny: "Dismiss" };
  return card.command != null ? { allow: "Run it", deny: "Don’t allow" } : { allow: "Allow", deny: "Deny" };
}

interface Props {
  stack: Stack;
  link: string;
  /** False once only its open note keeps the card on the page. */
  waiting: boolean;
  noting: boolean;
  setNoting(on: boolean): void;
}

/**
 * A card that can be answered. It shows the oldest request of its stack and must be keyed by that request's id:
 * the next one is then a new card, unfocused and freshly guarded, so that one press never frees two.
 */
export function PendingCard({ stack, link, waiting, noting, setNoting }: Props) {
  const [approval, ...copies] = stack;
  const queue = useQueue();
  const { busy, error, run } = useAction();
  const [tried, setTried] = useState<Button>("deny");
  const always = useAlways(approval);
  const { choice, terms, reach } = always;
  // A first press holds only for the very rule that it was made on.
  const rule = JSON.stringify([choice, terms, approval.tier]);
  const [confirming, setConfirming] = useState(false);
  useLayoutEffect(() => setConfirming(false), [rule]);
  const [note, setNote] = useState("");
  const [tooSoon, setTooSoon] = useState(false);
  // The feed may tell of this card's own answer before the reply does.
  const left = !waiting && !busy;
  const mayAllow = choice ? terms !== null : approval.decisions.includes("allow_once");

  const article = useRef<HTMLElement>(null);
  useFocusFallback(article);
  const buttons = useRef<HTMLDivElement>(null);
  const denyButton = useRef<HTMLButtonElement>(null);
  const guard = useGuard(buttons, [left, error, rule, confirming, !reach.data]);
  const seenCopies = useSeen(copies.map(({ id }) => id));
  const seenInReach = useSeen(reach.data?.pendingIds ?? []);

  useEffect(() => {
    const timer = tooSoon ? setTimeout(() => setTooSoon(false), HINT_MS) : undefined;
    return () => clearTimeout(timer);
  }, [tooSoon]);

  function closeNote() {
    setNoting(false);
    setNote("");
  }

  function send(answer: Answer, others: string[] = []) {
    // The shown request goes last, so that a failure part of the way leaves this card up to say so.
    run(async () => {
      for (const id of others) await queue.decide(id, answer);
      if (await queue.decide(approval.id, answer)) closeNote();
    });
  }

  function allow(input: Event) {
    if (!choice) send({ decision: "allow_once" });
    else if (terms?.confirm && !confirming) setConfirming(true);
    else send({ decision: "allow_always", ...choice, confirm: confirming, frees: seenInReach(input) });
  }

  /** Every answer is made here from what the card shows now. Retry presses the same button again. */
  const press = (button: Button) => (input: Event) => {
    if (left || busy || (button === "allow" && !mayAllow)) return;
    const admitted = guard.admits(input);
    setTooSoon(!admitted);
    if (!admitted) return;
    setTried(button);
    if (button === "allow") allow(input);
    else send({ decision: "deny", note: note.trim() || undefined }, button === "denyAll" ? seenCopies(input) : []);
  };

  function close(card: HTMLElement, event: KeyboardEvent) {
    const expanded = [...card.querySelectorAll<HTMLElement>("[aria-expanded=true]")];
    if (noting && inField(event)) {
      letGo(card);
      closeNote();
    } else if (confirming) setConfirming(false);
    else if (expanded.length > 0) for (const toggle of expanded) toggle.click();
    else letGo(card);
  }

  function onKeyDown(event: KeyboardEvent & { currentTarget: HTMLElement }) {
    // A held Enter would otherwise click the focused button over and over.
    if (event.repeat && event.key === "Enter") event.preventDefault();
    const key = shortcut(event);
    if (event.key === "Escape" && !event.isComposing && !event.repeat) close(event.currentTarget, event);
    else if (key === "enter" && pressedOn(event) === event.currentTarget) press("allow")(event);
    else if (key === "x") press("deny")(event);
  }

  const labels = buttonLabels(approval);
  const retrying = {
    allow: choice ? "always allowing" : "allowing",
    deny: "denying",
    denyAll: copies.length > 0 ? `denying all ${stack.length}` : "denying",
  };
  // The note's field has one place in this tree, so it keeps its focus and caret when the rest goes.
  return (
    <article
      ref={article}
      class={left ? "card left" : cardClass(approval)}
      role={left ? "region" : undefined}
      data-waiting={left ? undefined : ""}
      tabIndex={-1}
      aria-label={left ? `Your note on ${approval.code}` : approval.card.headline}
      aria-busy={busy}
      onKeyDown={onKeyDown}
    >
      {left ? (
        <Fate approval={approval} note={note} onClose={closeNote} />
      ) : (
        <Content approval={approval} copies={stack.length} link={link} />
      )}
      <footer>
        {!left && <AlwaysChoice approval={approval} always={always} disabled={busy} />}
        {!left && confirming && <SecondPress approval={approval} />}
        {noting && <NoteInput value={note} onInput={setNote} sender={denyButton} />}
        {!left && error && (
          <p class="callout" role="alert">
            <span>
              <strong>Your answer was not confirmed.</strong> <Raw text={error} />
            </span>
            <button type="button" class="button" disabled={tried === "allow" && !mayAllow} onClick={press(tried)}>
              Retry {retrying[tried]}
            </button>
          </p>
        )}
        {!left && (
          <div class="buttons" ref={buttons}>
            <button type="button" class="button primary" disabled={busy || !mayAllow} onClick={press("allow")}>
              {confirming ? "Yes, always allow" : choice ? "Always allow" : labels.allow}
              <span aria-hidden="true">
                <kbd>↵</kbd>
              </span>
            </button>
            <button type="button" class="button" ref={denyButton} disabled={busy} onClick={press("deny")}>
              {labels.deny}
              <span aria-hidden="true">
                <kbd>X</kbd>
              </span>
            </button>
            {copies.length > 0 && (
              <button type="button" class="button" disabled={busy} onClick={press("denyAll")}>
                Deny all {stack.length}
              </button>
            )}
            {!noting && approval.kind !== "notice" && (
              <button type="button" class="quiet-button" disabled={busy} onClick={() => setNoting(true)}>
                Add a note
              </button>
            )}
            <span class="too-soon" role="status">
              {tooSoon && "This card just moved. Look again, then answer."}
            </span>
          </div>
        )}
      </footer>
    </article>
  );
}
