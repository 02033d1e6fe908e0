// `needsyou hook`, by its input and output. No harness runs here.
import assert from "node:assert/strict";
import { once } from "node:events";
import fs from "node:fs";
import http from "node:http";
import { after, describe, test } from "node:test";
import { APPROVALS, Broker } from "./lib/broker.mjs";
import { freePort, until } from "./lib/check.mjs";
import { agentAt, Machine, PATIENCE } from "./lib/machine.mjs";

const broker = await Broker.start();
after(() => broker.kill());

const call = (event, tool = "Bash", input = { command: "git push" }, more = {}) => ({
  hook_event_name: event,
  session_id: "s1",
  cwd: "/app",
  tool_name: tool,
  tool_input: input,
  ...more,
});
const preTool = (permissionDecision, more) => ({
  hookSpecificOutput: { hookEventName: "PreToolUse", permissionDecision, ...more },
});
const prompt = (decision) => ({ hookSpecificOutput: { hookEventName: "PermissionRequest", decision } });
const preToolDeny = (why) => preTool("deny", { permissionDecisionReason: why });
const promptDeny = (message) => prompt({ behavior: "deny", message });
const cursorDeny = (why) => ({ permission: "deny", user_message: why, agent_message: why });
const FORMATS = [
  { harness: "claude-code", input: call("PreToolUse"), allow: preTool("allow"), deny: preToolDeny },
  { harness: "claude-code", input: call("PermissionRequest"), allow: prompt({ behavior: "allow" }), deny: promptDeny },
  { harness: "codex", input: call("PreToolUse"), allow: undefined, deny: preToolDeny },
  { harness: "codex", input: call("PermissionRequest"), allow: prompt({ behavior: "allow" }), deny: promptDeny },
  {
    harness: "gemini",
    input: call("BeforeTool", "run_shell_command"),
    allow: { decision: "allow" },
    deny: (reason) => ({ decision: "deny", reason }),
  },
  {
    harness: "cursor",
    input: { hook_event_name: "beforeShellExecution", conversation_id: "s1", cwd: "/app", command: "git push" },
    allow: { permission: "allow" },
    deny: cursorDeny,
  },
];

function output({ code, stdout }) {
  assert.equal(code, 0);
  return stdout ? JSON.parse(stdout) : undefined;
}

/** Checks that a hook printed exactly the harness's denial, and returns its reason. */
function denial(deny, ran) {
  const why = JSON.parse(
    ran.stdout.match(/"needsyou did not(?:[^"\\]|\\.)*"/)?.[0] ?? assert.fail(`no denial: ${JSON.stringify(ran)}`),
  );
  assert.deepEqual(output(ran), deny(why));
  return why;
}

async function standIn(handle) {
  const server = http.createServer(handle).listen(0, "127.0.0.1");
  await once(server, "listening");
  after(() => server.close().closeAllConnections());
  return `http://127.0.0.1:${server.address().port}`;
}
const answering = (status, body, headers) => standIn((_, response) => response.writeHead(status, headers).end(body));
const FAULTS = {
  down: { NEEDSYOU_URL: `http://127.0.0.1:${await freePort()}` },
  hung: { NEEDSYOU_URL: await standIn(() => {}) },
  401: { NEEDSYOU_TOKEN: "wrong" },
  500: { NEEDSYOU_URL: await answering(500, '{"ok":false,"code":"internal","error":"it broke"}') },
  garbage: { NEEDSYOU_URL: await answering(200, "<html>allow</html>") },
  "an empty yes": { NEEDSYOU_URL: await answering(200, '{"ok":true}') },
  "a redirect": { NEEDSYOU_URL: await answering(307, "", { location: `${broker.url}/api/tools/approvals` }) },
  "no token": { NEEDSYOU_TOKEN: "" },
  "a bad address": { NEEDSYOU_URL: "not an address" },
};

for (const { harness, input, allow, deny } of FORMATS) {
  describe(`${harness} ${input.hook_event_name}`, () => {
    test("claims and then allows, with or without a byte order mark", async () => {
      const { machine, answer } = await agentAt(broker);
      for (const mark of ["", "\ufeff"]) {
        const hook = machine.run(["hook", harness], { input: mark + JSON.stringify(input) });
        const card = await answer("allow_once");
        assert.deepEqual(output(await hook), allow);
        assert.deepEqual(
          [card.toolName, JSON.parse(card.argsSummary), card.runId],
          ["shell", { command: "git push", cwd: "/app" }, "s1"],
        );
        assert((await broker.admin.show(card.id)).claimedAt);
      }
    });

    test("passes a denial on with its note", async () => {
      const { machine, answer } = await agentAt(broker);
      const hook = machine.run(["hook", harness], { input });
      await answer("deny", { note: "open a pull request" });
      assert.match(denial(deny, await hook), /denied by .*open a pull request/);
    });

    test("denies whatever is wrong with the broker", async () => {
      const { machine, list } = await agentAt(broker);
      await Promise.all(
        Object.entries(FAULTS).map(async ([fault, env]) => {
          assert.match(
            denial(deny, await machine.run(["hook", harness, "--timeout", "1"], { input, env })),
            /Tell the user/,
            fault,
          );
        }),
      );
      assert.deepEqual(await list("all"), []);
    });

    test("denies input that it cannot read", async () => {
      const { machine, list } = await agentAt(broker);
      const text = JSON.stringify(input);
      const beforeTool = FORMATS.find((format) => format.harness === harness).deny;
      for (const unknown of [
        "",
        "{}",
        "[]",
        text.slice(0, -5),
        Buffer.from(`\ufeff${text}`, "utf16le"),
        { ...input, hook_event_name: "Other" },
        null,
      ]) {
        denial(beforeTool, await machine.run(["hook", harness, "--timeout", "1"], { input: unknown }));
      }
      const twice = text.replace('"command":', '"command":"ls","command":');
      assert.match(denial(deny, await machine.run(["hook", harness], { input: twice })), /duplicate key/);
      assert.deepEqual(await list("all"), []);
    });
  });
}

test("at its deadline it leaves the card up past the turn, and a late yes serves one retry", async () => {
  const { machine, answer, list } = await agentAt(broker);
  const hook = (seconds) =>
    machine.run(["hook", "claude-code", "--timeout", seconds], { input: call("PermissionRequest") });
  assert.match(denial(promptDeny, await hook("3")), /identical call again/);
  await machine.run(["hook", "claude-code"], { input: { hook_event_name: "Stop", session_id: "s1" } });
  await answer("allow_once");
  assert.deepEqual(output(await hook("30")), prompt({ behavior: "allow" }));
  const again = hook("30");
  await answer("deny");
  denial(promptDeny, await again);
  assert.equal((await list("all")).length, 2);
});

test("a denial that comes between the deadline and the retry is heard once, with its note", async () => {
  const { machine, answer, list } = await agentAt(broker);
  const hook = (seconds) => machine.run(["hook", "claude-code", "--timeout", seconds], { input: call("PreToolUse") });
  await hook("2");
  await answer("deny", { note: "open a pull request" });
  assert.match(denial(preToolDeny, await hook("30")), /open a pull request/);
  assert.equal((await list("all")).length, 1);
  const again = hook("30");
  await answer("allow_once");
  assert.deepEqual(output(await again), preTool("allow"));
});

test("one allow lets only one of two identical calls through", async () => {
  const { machine, answer } = await agentAt(broker);
  const hooks = [1, 2].map(() => machine.run(["hook", "gemini"], { input: call("BeforeTool", "run_shell_command") }));
  await answer("allow_once");
  await answer("deny");
  assert.deepEqual((await Promise.all(hooks)).map((ran) => output(ran).decision).sort(), ["allow", "deny"]);
});

test("an interrupted hook withdraws its card and denies", async () => {
  const { machine, card } = await agentAt(broker);
  const hook = machine.run(["hook", "claude-code"], { input: call("PreToolUse") });
  const { id } = await card();
  hook.process.kill("SIGTERM");
  denial(preToolDeny, await hook);
  assert.equal((await broker.admin.show(id)).status, "cancelled");
});

test("it rides out a restart of the broker", async () => {
  const { machine, card, answer } = await agentAt(broker);
  const hook = machine.run(["hook", "claude-code"], { input: call("PreToolUse") });
  await card();
  await broker.kill();
  await broker.launch();
  await answer("allow_once");
  assert.deepEqual(output(await hook), preTool("allow"));
});

test("the starter policy never loosens a harness", async () => {
  const { machine, answer, list } = await agentAt(broker);
  const read = (event) =>
    machine.run(["hook", "claude-code"], { input: call(event, "Read", { file_path: "/etc/shadow" }) });
  assert.equal(output(await read("PreToolUse")), undefined);
  assert.equal((await list("all"))[0].decidedBy.type, "policy");
  const asked = read("PermissionRequest");
  await answer("deny");
  denial(promptDeny, await asked);
});

test("Claude Code's own dialogs are left to it", async () => {
  const { machine, list } = await agentAt(broker);
  assert.equal(
    output(await machine.run(["hook", "claude-code"], { input: call("PermissionRequest", "AskUserQuestion", {}) })),
    undefined,
  );
  assert.deepEqual(await list("all"), []);
});

test("a prompt answered at the terminal takes its card down, and no other", async () => {
  for (const sign of [call("PostToolUse"), { hook_event_name: "Stop", session_id: "s1" }]) {
    const { machine, card } = await agentAt(broker);
    const hook = (input) => machine.run(["hook", "claude-code"], { input, env: { NEEDSYOU_DATA_DIR: machine.home } });
    const waiting = hook(call("PermissionRequest"));
    const { id } = await card();
    await until(
      "note of the card",
      () => fs.globSync(`${machine.home}/hook-calls/*`).some((file) => fs.statSync(file).size),
      PATIENCE,
    );
    for (const other of [
      call("PostToolUse", "Bash", { command: "ls" }),
      { ...sign, session_id: "s2" },
      { ...sign, agent_id: "subagent" },
    ]) {
      assert.equal(output(await hook(other)), undefined);
    }
    assert.equal((await broker.admin.show(id)).status, "pending");
    assert.equal(output(await hook(sign)), undefined);
    assert.equal((await broker.admin.show(id)).status, "cancelled");
    denial(promptDeny, await waiting);
  }
});

test("the event after a tool reports its result", async () => {
  for (const [event, outcome] of [
    ["PostToolUse", "succeeded"],
    ["PostToolUseFailure", "failed"],
  ]) {
    const { machine, answer } = await agentAt(broker);
    const hook = machine.run(["hook", "claude-code"], { input: call("PermissionRequest") });
    const { id } = await answer("allow_once");
    await hook;
    await machine.run(["hook", "claude-code"], { input: call(event) });
    assert.equal((await broker.admin.show(id)).result.outcome, outcome);
  }
});

test("a failure after a tool never hides that tool's result", async () => {
  const input = JSON.stringify(call("AfterTool", "read_file", {}, { tool_response: "half of \ud83d" }));
  assert.equal(output(await new Machine().run(["hook", "gemini"], { input })), undefined);
});

test("Always covers a command in its repository, but never one that drives the gate", async () => {
  const { machine, answer } = await agentAt(broker);
  fs.mkdirSync(`${machine.home}/.git`);
  const hook = (command) =>
    machine.run(["hook", "claude-code"], {
      input: call("PreToolUse", "Bash", { command }, { cwd: `${machine.home}/src` }),
    });
  const first = hook("make");
  assert.equal((await answer("allow_always")).projectId, machine.home);
  await first;
  assert.deepEqual(output(await hook("make")), preTool("allow"));
  const driving = hook("needsyou setup claude-code --remove");
  assert.deepEqual((await answer("deny")).decisions, ["allow_once", "deny"]);
  denial(preToolDeny, await driving);
});

test("Always on any other tool covers one folder, and its result is recorded from wherever it ends", async () => {
  for (const [harness, tool, input] of [
    ["claude-code", "Monitor", { command: "tail -f log" }],
    ["claude-code", "PowerShell", { command: "./build.ps1" }],
    ["claude-code", "mcp__files__write_file", { path: "config.json", content: "{}" }],
    ["codex", "apply_patch", { command: "*** Begin Patch\n*** Add File: a.txt\n+a\n*** End Patch" }],
  ]) {
    const { machine, answer, list } = await agentAt(broker);
    const hook = (cwd, event = "PermissionRequest") =>
      machine.run(["hook", harness], { input: call(event, tool, input, { cwd }) });
    const first = hook("/one");
    const { id } = await answer("allow_always", { confirm: true });
    await first;
    await hook("/one/src", "PostToolUse");
    assert.equal((await broker.admin.show(id)).result.outcome, "succeeded", tool);
    assert.deepEqual(output(await hook("/one")), prompt({ behavior: "allow" }), tool);
    for (const [cwd, offersAlways] of [
      ["/two", true],
      [undefined, false],
    ]) {
      const elsewhere = hook(cwd);
      assert.equal((await answer("deny")).decisions.includes("allow_always"), offersAlways, tool);
      denial(promptDeny, await elsewhere);
    }
    assert.equal((await list("all")).length, 4, tool);
  }
});

test("a large write gets a card and is claimed, and one past the limit is to be split", async () => {
  const { machine, answer, list } = await agentAt(broker);
  const write = (bytes) =>
    machine.run(["hook", "claude-code"], {
      input: call("PreToolUse", "Write", { file_path: "/app/a", content: "some words here ".repeat(bytes / 16) }),
    });
  for (const bytes of [1.1e6, 7e6]) {
    const hook = write(bytes);
    await answer("allow_once");
    assert.deepEqual(output(await hook), preTool("allow"));
  }
  for (const bytes of [8 << 20, 65 << 20]) assert.match(denial(preToolDeny, await write(bytes)), /Split it[^`]*$/);
  assert.equal((await list("all")).length, 2);
});

test("a call whose rule is revoked before its claim asks again", async () => {
  const { id, agent, machine, answer } = await agentAt(broker);
  const ask = { toolName: "shell", args: { command: "git push", cwd: "/app" } };
  const card = await agent.ask(ask);
  await broker.admin.resolve(card.id, "allow_always", { confirm: true });
  await agent.post(`${APPROVALS}/${card.id}/claim`, { ...ask, claimId: "the first call" });
  let rule = (await broker.admin.get("/api/rules")).rules.find(({ agentId }) => agentId === id);
  const NEEDSYOU_URL = await standIn(async (request, response) => {
    if (rule && request.url.endsWith("/claim")) {
      await broker.admin.send("DELETE", `/api/rules/${rule.id}`);
      rule = null;
    }
    const body = Buffer.concat(await request.toArray()).toString();
    const { http: status, headers: _, ...reply } = await agent.send(request.method, request.url, body || undefined);
    response.writeHead(status).end(JSON.stringify(reply));
  });
  const hook = machine.run(["hook", "claude-code"], { input: call("PreToolUse"), env: { NEEDSYOU_URL } });
  await answer("deny", { note: "not any more" });
  assert.deepEqual([/not any more/.test(denial(preToolDeny, await hook)), rule], [true, null]);
});

test("a proxy in the environment is not used for loopback", async () => {
  const { machine, answer } = await agentAt(broker);
  const hook = machine.run(["hook", "claude-code"], {
    input: call("PreToolUse"),
    env: { HTTP_PROXY: FAULTS.down.NEEDSYOU_URL },
  });
  await answer("allow_once");
  assert.deepEqual(output(await hook), preTool("allow"));
});

test("no input, however damaged, gets past a broker that blocks everything", async (t) => {
  const strict = await Broker.start({ config: '[[tool]]\nmatch = "*"\ntier = "blocked"\n' });
  t.after(() => strict.kill());
  const machine = new Machine(await strict.agent("fuzz"));
  let seed = 7411;
  const pick = (items) => {
    seed = (seed * 48271) % 2147483647;
    return items[seed % items.length];
  };
  const odd = [
    null,
    true,
    -0.5,
    "",
    " ",
    "\0",
    "\ud83d",
    "\x1b[2J\u202e",
    "../..",
    "é".repeat(600),
    "a ".repeat(600_000),
    [],
    {},
    [{}],
    undefined,
  ];
  const deep = JSON.parse(`${"[".repeat(200)}${"]".repeat(200)}`);
  const keys = [
    "session_id",
    "conversation_id",
    "cwd",
    "tool_name",
    "tool_input",
    "command",
    "description",
    "agent_id",
    "mcp_context",
    "dir_path",
  ];
  const damages = [
    (input) => ({ ...input, [pick(keys)]: pick(odd), [pick(keys)]: pick([...odd, deep]) }),
    (input) => ({ ...input, tool_input: { ...input.tool_input, [pick(keys)]: pick([...odd, deep]) } }),
    (input) => {
      const bytes = Buffer.from(JSON.stringify(input));
      bytes[pick([...bytes.keys()])] = pick([...Array(256).keys()]);
      return bytes;
    },
  ];
  for (let round = 0; round < 30; round++) {
    await Promise.all(
      FORMATS.map(async ({ harness, input }) => {
        const ran = await machine.run(["hook", harness], { input: pick(damages)(input) });
        assert.match(JSON.stringify(output(ran)) ?? "", /:"deny"/, `round ${round} of ${harness}: ${ran.stderr}`);
        assert.doesNotMatch(ran.stderr, /panicked/);
      }),
    );
  }
});
