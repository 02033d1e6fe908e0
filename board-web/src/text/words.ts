import type { Tier } from "../api/model";

export const counted = (count: number, noun: string) =>
  `${count.toLocaleString("en")} ${noun}${count === 1 ? "" : "s"}`;

export const capitalised = (text: string) => text.replace(/^./, (first) => first.toUpperCase());

export const prose = (items: string[]) => new Intl.ListFormat("en").format(items);

/** Mildest first. */
export const TIERS: Record<Tier, string> = {
  allow: "Allow",
  confirm: "Confirm",
  destructive: "Destructive",
  always_ask: "Always ask",
  blocked: "Blocked",
};

/** Not one of OpenClaw's presets: those also move a sandboxed agent's commands onto the host. */
export const TURN_ASKING_ON = "openclaw exec-policy set --security allowlist --ask on-miss --ask-fallback deny";
