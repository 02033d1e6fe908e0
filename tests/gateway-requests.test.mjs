// The kinds of request and of Always that a real Gateway raises only with a node, a schedule or a plugin.
import assert from "node:assert/strict";
import { test } from "node:test";
import { cardWith, eventually, fakeScene, link, rowOf, warnings } from "./lib/mirror.mjs";

test("a change to OpenClaw itself is mirrored, answered and followed to its result", async (t) => {
  const { gateway, person } = await fakeScene(t);
  const row = await rowOf(person, gateway.raise({ title: "Switch the model" }, { kind: "system-agent" }));
  assert.deepEqual([row.kind, row.decisions], ["system", ["allow_once", "deny"]]);
  await person.resolve(row.id, "allow_once");
  assert.equal(gateway.called("approval.resolve")[0].kind, "system-agent");
  gateway.end(row.id, "allow-once", { applicationStatus: "not-applied" });
  assert.equal((await eventually("result", async () => (await person.show(row.id)).result)).outcome, "failed");
});

test("Always says what each kind of request would leave behind", async (t) => {
  const { gateway, person } = await fakeScene(t);
  for (const [kind, request, label] of [
    ["exec", { command: "ls" }, "Always allow this command in this folder"],
    ["exec", { command: "ls", host: "node", nodeId: "mac" }, "Always allow this command in this folder on that node"],
    [
      "exec",
      { command: "ls", cronExecutionSource: { jobId: "j" } },
      "Let this scheduled job run this command for 30 days",
    ],
    [
      "plugin",
      { title: "Call", mcpTool: { server: "crm", tool: "find" } },
      "Always allow this tool, with any arguments",
    ],
    ["plugin", { title: "Call" }, "Always allow, for as much and as long as the plugin decides"],
  ]) {
    assert.equal((await rowOf(person, gateway.raise(request, { kind }))).card.always.label, label);
  }
});

test("a job's grant lasts the smaller of 30 days and the Gateway's own term, and its card gives one figure", async (t) => {
  const { gateway, person } = await fakeScene(t);
  for (const [expiresInDays, days] of [
    [7, 7],
    [3650, 30],
    [undefined, 30],
  ]) {
    const scope = { kind: "standing-grant", automation: "nightly", command: "ls", expiresInDays };
    const { id, card } = await rowOf(person, gateway.raise({ command: "ls", cronExecutionSource: {}, scope }));
    assert.equal(card.always.label, `Let this scheduled job run this command for ${days} days`);
    assert.doesNotMatch(JSON.stringify(card), /3,?650/);
    await person.resolve(id, "allow_always");
    assert.equal(gateway.called("approval.resolve").at(-1).grantExpiresInDays, days);
  }
});

test("a job's grant, an MCP tool, a node's entry and a stranger's entry are each listed and revoked", async (t) => {
  const { gateway, broker, person } = await fakeScene(t);
  const job = gateway.raise({ command: "backup", agentId: "main", cronExecutionSource: { jobId: "j" } });
  const onNode = gateway.raise({ command: "uptime", cwd: "/", agentId: "main", host: "node", nodeId: "mac" });
  for (const id of [job, onNode]) await person.resolve((await rowOf(person, id)).id, "allow_always");
  assert.equal(gateway.called("approval.resolve")[0].grantExpiresInDays, 30);

  const source = "allow-always";
  const own = { pattern: "/usr/bin/rg" };
  const digest = Buffer.from(await crypto.subtle.digest("SHA-256", Buffer.from("uptime"))).toString("hex");
  const node = { agents: { main: { allowlist: [{ pattern: `=command:${digest.slice(0, 16)}`, source }] } } };
  const grant = {
    grantId: "g",
    mintedByApprovalId: job,
    agentId: "main",
    cronJobName: "nightly",
    command: "backup",
    createdAtMs: 1,
    useCount: 4,
  };
  gateway.file.agents.ops = {
    allowlist: [own, { pattern: "/bin/cat", source }],
    mcpTools: [{ server: "crm", tool: "find", source }],
  };
  gateway.overrides = {
    "exec.approvals.node.get": () => ({ file: node, hash: "0" }),
    "exec.approvals.node.set": ({ file }) => Object.assign(node, file),
    "exec.approval.grants.list": () => ({ grants: [grant, { ...grant, grantId: "lapsed", expiresAtMs: 2 }] }),
    "exec.approval.grants.revoke": () => Object.assign(grant, { revokedAtMs: 2, outcome: "revoked" }),
  };
  const { rules } = await person.get("/api/rules");
  assert.deepEqual(
    rules.map(({ toolName, agentId, pins, createdBy, uses }) => [
      toolName,
      agentId,
      pins.map(({ value }) => value).join(),
      createdBy,
      uses,
    ]),
    [
      ["exec", "ops", "/bin/cat,any", null, null],
      ["crm/find", "ops", "", null, null],
      ["exec", "main", "uptime,/,mac", "robin", null],
      ["exec", "main", "backup,nightly", "robin", 4],
    ],
  );
  await broker.admin.send("PUT", "/api/agents/ops", { teamId: "blue" });
  assert.deepEqual(
    (await (await broker.caller("approver", { teamId: "blue" })).get("/api/rules")).rules,
    rules.slice(0, 2),
  );

  for (const { id } of rules) assert.equal((await person.send("DELETE", `/api/rules/${id}`)).http, 200);
  assert.deepEqual(
    [(await person.get("/api/rules")).rules, gateway.file.agents.ops],
    [[], { allowlist: [own], mcpTools: [] }],
  );
  gateway.close();
  await link(person, "unreachable");
  assert.deepEqual(
    [(await person.get("/api/rules")).http, (await person.send("DELETE", `/api/rules/${rules[0].id}`)).http],
    [200, 503],
  );
});

test("agents' names are imported, and an admin's name and team are left alone", async (t) => {
  const before = (gateway) =>
    gateway.agents.push({ id: "ops", name: "Ops" }, { id: "mail", identity: { name: "Mail" } });
  const { gateway, broker, person } = await fakeScene(t, { before });
  assert.equal(
    (await rowOf(person, gateway.raise({ command: "ls", sessionKey: "agent:mail:main" }))).card.actor,
    "Mail",
  );
  await broker.admin.send("PUT", "/api/agents/ops", { name: "Night shift", teamId: "blue" });
  await broker.admin.send("PUT", "/api/agents/main", { teamId: "red" });
  gateway.agents[0].name = "Main";
  gateway.config = {};
  gateway.gap();
  await link(person, ({ neverAsks }) => neverAsks);
  assert.deepEqual((await person.get("/api/agents")).agents, [
    { id: "mail", name: "Mail", teamId: null },
    { id: "main", name: "Main", teamId: "red" },
    { id: "ops", name: "Night shift", teamId: "blue" },
  ]);

  const told = async (caller) => {
    const [{ state, neverAsks, agents }] = (await caller.get("/api/status")).gateways;
    return [state, neverAsks, agents.map(({ id }) => id)];
  };
  assert.deepEqual(await told(await broker.caller("approver", { agentId: "ops" })), ["connected", true, ["ops"]]);
  assert.deepEqual(await told(await broker.agent("ops")), ["connected", false, []]);
});

test("a request with no times is held for 30 minutes, and one that is too large says what it lacks", async (t) => {
  const { gateway, person } = await fakeScene(t);
  const timeless = await rowOf(person, gateway.raise(undefined, { createdAtMs: undefined, expiresAtMs: undefined }));
  assert.equal(timeless.expiresAt - timeless.createdAt, 30 * 60000);
  assert.equal((await person.resolve(timeless.id, "deny")).approval.status, "deny");
  const large = await rowOf(person, gateway.raise({ command: "cat", commandArgv: ["x".repeat(2 << 20)] }));
  assert.deepEqual(
    [large.card.command, warnings(large), large.decisions],
    ["cat", ["too_large"], ["allow_once", "deny"]],
  );
});

test("whatever is in a frame or a request, the others get their cards and the link stays up", async (t) => {
  const { gateway, person } = await fakeScene(t);
  let seed = 7;
  const pick = (choices) => {
    seed = (seed * 48271) % 2147483647;
    return choices[seed % choices.length];
  };
  const deep = JSON.parse(`${"[".repeat(500)}${"]".repeat(500)}`);
  const odd = [
    null,
    true,
    -1,
    1e300,
    "",
    " ",
    "a\0b",
    "\ud800",
    "\u202e",
    "../..",
    "é".repeat(600),
    [],
    [null],
    {},
    { argv: 1 },
    deep,
  ];
  const members = [
    "command",
    "cwd",
    "agentId",
    "runId",
    "toolName",
    "title",
    "host",
    "nodeId",
    "commandArgv",
    "systemRunPlan",
    "commandAnalysis",
    "allowedDecisions",
    "scope",
    "\0",
  ];
  const REQUESTS = 150;
  for (let index = 0; index < REQUESTS; index++) {
    const request =
      index % 10 ? Object.fromEntries(Array.from({ length: 5 }, () => [pick(members), pick(odd)])) : pick(odd);
    const id = `${pick(["id", "a/b?", "\0", "é".repeat(600)])}${index}`;
    gateway.raise(request, {
      id,
      kind: pick(["exec", "plugin", "system-agent"]),
      createdAtMs: pick([1, -5, 1e300, Date.now()]),
      expiresAtMs: pick([1e300, "soon", null]),
    });
    const frame = JSON.stringify({
      type: pick(["event", "res", 3]),
      event: pick(["exec.approval.requested", "exec.approval.resolved"]),
      payload: pick(odd),
    });
    gateway.send(pick([frame, frame.slice(0, index), Buffer.from(frame)]));
  }
  gateway.raise({ command: "echo last" });
  await cardWith(person, "echo last");
  assert.equal((await person.get("/api/tools/approvals?status=all")).approvals.length, REQUESTS + 1);
  await link(person, "connected");
  assert.equal(gateway.called("connect").length, 1);
});
