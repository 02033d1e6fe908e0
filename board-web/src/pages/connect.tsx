import { useState } from "preact/hooks";
import type { Schemas } from "../api/model";
import { useSession } from "../board/session";
import { useAction } from "../live/fetch";
import { useQueue } from "../live/hooks";
import { TURN_ASKING_ON } from "../text/words";
import { Failure, Page, Snippet } from "./parts";

const quoted = (word: string) => `'${word.replaceAll("'", `'\\''`)}'`;

function snippets(publicUrl: string, secret: string | undefined) {
  const url = publicUrl.replace(/\/$/, "");
  const environment = `NEEDSYOU_URL=${quoted(url)}${secret ? ` NEEDSYOU_TOKEN=${quoted(secret)}` : ""}`;
  const request = { toolName: "send_email", args: { to: "pat@example.com", subject: "Hello" } };
  return {
    http: [
      `curl ${quoted(`${url}/api/tools/approvals`)}`,
      `-H ${secret ? quoted(`Authorization: Bearer ${secret}`) : '"Authorization: Bearer $NEEDSYOU_TOKEN"'}`,
      "-H 'Content-Type: application/json'",
      `-d ${quoted(JSON.stringify(request))}`,
    ].join(" \\\n  "),
    command: `${environment} \\\n  needsyou run -- echo hello`,
    harness: `${environment} \\\n  needsyou setup claude-code`,
  };
}

export function Guide() {
  const { caller, publicUrl } = useSession();
  const { api } = useQueue();
  const [secret, setSecret] = useState<string>();
  const { busy, error, run } = useAction();
  const { http, command, harness } = snippets(publicUrl, secret);
  const createToken = () =>
    run(async () => {
      const name = `first-agent-${Date.now().toString(36)}`;
      const made = await api.send<Schemas["Issued"]>("POST", "api/tokens", {
        name,
        role: "agent",
        agentId: "first-agent",
      });
      setSecret(made.secret);
    });
  return (
    <ul class="guide">
      <li class="panel">
        <h2>Try a card</h2>
        <p class="aside">On the broker’s machine, this waits for your answer and only then runs the command.</p>
        <Snippet text={command} label="the command" />
      </li>
      <li class="panel">
        <h2>OpenClaw</h2>
        <p class="aside">The broker finds a local install by itself. A stock install never asks, so turn asking on:</p>
        <Snippet text={TURN_ASKING_ON} label="the OpenClaw command" />
      </li>
      <li class="panel">
        <h2>A coding agent</h2>
        <p class="aside">
          Sends its permission prompts here. Also takes <code>codex</code>, <code>gemini</code> and <code>cursor</code>.
        </p>
        <Snippet text={harness} label="the setup command" />
      </li>
      <li class="panel">
        <h2>Your own program</h2>
        <p class="aside">
          {secret
            ? "These snippets now hold a new agent token, which will not be shown again."
            : "Ask over HTTP, with an agent token from an admin."}
        </p>
        <Snippet text={http} label="the HTTP request" />
        {caller.role === "admin" && !secret && (
          <button type="button" class="button" disabled={busy} onClick={createToken}>
            Create a token and fill it in
          </button>
        )}
        <Failure error={error} />
      </li>
    </ul>
  );
}

export function ConnectPage() {
  return (
    <Page title="Connect an agent" lead="Paste one of these into a terminal.">
      <Guide />
    </Page>
  );
}
