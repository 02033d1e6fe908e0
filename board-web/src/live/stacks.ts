import type { Approval } from "../api/model";

/** Identical requests from one agent, oldest first. */
export type Stack = [Approval, ...Approval[]];

export type Filter = { agentId?: string | null; teamId?: string | null };

/** As on the broker, a team's filter keeps the requests that belong to no agent. */
export const passes = ({ agentId, teamId }: Filter, approval: Approval) =>
  (!agentId || approval.agentId === agentId) && (!teamId || !approval.agentId || approval.teamId === teamId);

export const isNotice = (approval: Approval) => approval.kind === "notice";

const texts = new WeakMap<Approval, string>();

/** All that a card says. It is kept, because it can be long and a list is stacked at every change. */
function textOf(approval: Approval): string {
  const text = texts.get(approval) ?? JSON.stringify(approval.card);
  texts.set(approval, text);
  return text;
}

/** Abridged cards may differ in what they leave out. */
const alike = (a: Approval, b: Approval) => !a.abridged && !b.abridged && textOf(a) === textOf(b);

/** Those that `leads` picks are never put under another. */
export function stack(approvals: Approval[], leads: (approval: Approval) => boolean): Stack[] {
  const stacks: Stack[] = [];
  const byCall = new Map<string, Stack[]>();
  for (const approval of approvals) {
    const { kind, agentId, tokenId, gateway, projectId, toolName, argsHash, tier } = approval;
    const call = JSON.stringify([kind, agentId, tokenId, gateway, projectId, toolName, argsHash, tier]);
    const similar = byCall.get(call) ?? [];
    const found = !leads(approval) && similar.find(([first]) => alike(first, approval));
    if (found) {
      found.push(approval);
    } else {
      const own: Stack = [approval];
      stacks.push(own);
      byCall.set(call, [...similar, own]);
    }
  }
  return stacks;
}
