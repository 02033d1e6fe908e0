// Letters are shortcuts only for someone who is not writing.
//
// Enter, X and K need a focused card, and nothing focuses one but the person's pointer, Tab, J and K.
// Any other letter shows that they are writing, perhaps to another window, and takes the focus off the card.
import type { RefObject } from "preact";
import { useLayoutEffect, useState } from "preact/hooks";

const LETTERS = ["j", "k", "x"];
/** Keys that write without being a character: an input method's, an accent, a correction. */
const WRITING = ["Process", "Unidentified", "Dead", "Backspace"];
const TEXT_FIELD = "input:not([type=checkbox]), textarea, [contenteditable]";

/** The element that a key was pressed on, inside a shadow root too. */
export const pressedOn = (event: Event) => event.composedPath()[0];

const isOn = (event: Event, selector: string) => {
  const target = pressedOn(event);
  return target instanceof Element && target.matches(selector);
};

export const inField = (event: Event) => isOn(event, `${TEXT_FIELD}, select, dialog *`);

/** The shortcut that `event` stands for: none on key repeat, in a field or an input method, or with a modifier held. */
export function shortcut(event: KeyboardEvent): string | null {
  const modified = event.ctrlKey || event.metaKey || event.altKey || event.shiftKey;
  return event.repeat || event.isComposing || modified || inField(event) ? null : event.key.toLowerCase();
}

/** Whether `event` would have put text in a field. Space is left out, since it scrolls and presses buttons. */
function writes({ key, ctrlKey, altKey, metaKey, isComposing, repeat }: KeyboardEvent): boolean {
  if (repeat) return false;
  // Control with Alt is AltGr, which types a character.
  if (metaKey || (ctrlKey && !altKey)) return key.toLowerCase() === "v";
  return isComposing || WRITING.includes(key) || /^\S$/u.test(key);
}

const cardsIn = (list: Element) => [...list.querySelectorAll<HTMLElement>("article[data-waiting]")];
const focusedIn = (cards: HTMLElement[]) => cards.findIndex((card) => card.matches(":focus-within"));

/** Focus falls back from a card to its list: never to the next card, and not out of a tray. */
export function letGo(card: HTMLElement) {
  card.parentElement?.closest<HTMLElement>("[tabindex]")?.focus({ preventScroll: true });
}

/** Moves on J and K, and lets go of the card on any text, for which it returns true. `start` is where J begins. */
function steer(list: Element, event: KeyboardEvent, start?: number): boolean {
  const key = shortcut(event);
  const cards = cardsIn(list);
  const current = focusedIn(cards);
  const focused = cards[current];
  const next = focused ? current + 1 : start;
  const wanted = key === "j" ? next : key === "k" && focused === pressedOn(event) ? current - 1 : undefined;
  if (wanted !== undefined) {
    const card = cards[Math.max(0, Math.min(wanted, cards.length - 1))];
    card?.focus({ preventScroll: true });
    card?.scrollIntoView({ block: "nearest" });
    event.preventDefault();
    return false;
  }
  if (inField(event) || !writes(event) || (key === "x" && focused)) return false;
  if (focused) letGo(focused);
  return true;
}

/**
 * The keys of a page that is ours, where J picks up a card from anywhere. Once the person writes, it does not, until
 * they click, Tab or press Esc: no pause in the writing is long enough to be sure. True while that has cost them a key.
 */
export function usePageKeys(list: RefObject<HTMLElement | null>): boolean {
  const [paused, setPaused] = useState(false);
  useLayoutEffect(() => {
    let writing = false;
    // Where the person was, so that J carries on from a card that has left and not from the top.
    let place = 0;
    function resume() {
      writing = false;
      setPaused(false);
    }
    function onKeyDown(event: KeyboardEvent) {
      if (!list.current) return;
      if (event.key === "Escape" && !event.isComposing) return resume();
      const stray = steer(list.current, event, writing ? undefined : place);
      writing ||= writes(event) && !LETTERS.includes(shortcut(event) ?? "");
      if (stray) setPaused(writing);
    }
    function onFocusIn(event: FocusEvent) {
      if (!list.current) return;
      const index = focusedIn(cardsIn(list.current));
      if (index >= 0) place = index;
      if (isOn(event, "article, a, button, input, select")) resume();
    }
    const listening = new AbortController();
    addEventListener("keydown", onKeyDown, listening);
    addEventListener("focusin", onFocusIn, listening);
    addEventListener("pointerdown", resume, listening);
    return () => listening.abort();
  }, [list]);
  return paused;
}

/**
 * The keys of a list in someone else's page. With no card focused every letter is meant for that page, J too,
 * so text goes back to the field that the person came from.
 */
export function useGuestKeys(list: RefObject<HTMLElement | null>) {
  useLayoutEffect(() => {
    const element = list.current;
    if (!element) return;
    let cameFrom: HTMLElement | undefined;
    function onFocusIn({ relatedTarget: from }: FocusEvent) {
      if (from instanceof HTMLElement && !element?.contains(from) && from.matches(TEXT_FIELD)) cameFrom = from;
    }
    const listening = new AbortController();
    element.addEventListener("keydown", (event) => steer(element, event) && cameFrom?.focus(), listening);
    element.addEventListener("focusin", onFocusIn, listening);
    return () => listening.abort();
  }, [list]);
}

/** Lets go of a card that leaves while it has focus. */
export function useFocusFallback(card: RefObject<HTMLElement | null>) {
  useLayoutEffect(() => {
    const element = card.current;
    return () => {
      if (element?.matches(":focus-within")) letGo(element);
    };
  }, [card]);
}
