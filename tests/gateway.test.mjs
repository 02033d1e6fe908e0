// The main job, against a real OpenClaw Gateway. The tests share it, and the last ones break it.
import assert from "node:assert/strict";
import fs from "node:fs";
import path from "node:path";
import { after, test } from "node:test";
import { Broker } from "./lib/broker.mjs";
import { connect, Gateway } from "./lib/gateway.mjs";
import { Machine } from "./lib/machine.mjs";
import {
  brokerFor,
  cardWith,
  ending,
  endingOf,
  eventsOf,
  eventually,
  link,
  logOf,
  rowOf,
  warnings,
} from "./lib/mirror.mjs";
import { postgresUrl } from "./lib/postgres.mjs";

const gateway = await Gateway.start();
const broker = await Broker.start({
  gateway,
  env: { NEEDSYOU_MAX_PENDING: "1" },
  config: '[[tool]]\nmatch = "*"\ntier = "blocked"\n',
});
const person = await broker.caller("approver", { name: "robin" });
after(() => Promise.all([broker.kill(), gateway.kill()]));

const raised = async (params) => (await rowOf(person, await gateway.raise(params))).id;
const answerElsewhere = (id, decision) => gateway.operator.call("approval.resolve", { id, kind: "exec", decision });

/** Has the agent try to make a file, and waits for the card. */
async function touch(name, command = (file) => `touch ${file}`) {
  const file = path.join(gateway.dir, name);
  const run = await gateway.agentRuns(command(file));
  return { file, run, card: await cardWith(person, file) };
}

test("an agent's command waits for a person, whatever policy says, and runs once allowed", async () => {
  const feed = await person.watch();
  const { file, run, card } = await touch("allowed");
  assert.deepEqual(
    [card.kind, card.toolName, card.agentId, card.gateway, card.card.command, card.expiresAt, warnings(card)],
    ["exec", "exec", "main", "local", `touch ${file}`, (await gateway.record(card.id)).expiresAtMs, []],
  );
  assert.equal(JSON.parse(card.argsSummary).cwd, path.join(gateway.dir, "workspace"));
  assert(!fs.existsSync(file));
  const { approval, alreadyResolved } = await person.resolve(card.id, "allow-once", { note: "go ahead" });
  assert.deepEqual(
    [...endingOf(approval), approval.note, alreadyResolved],
    ["allow_once", "person robin", "go ahead", false],
  );
  await feed.saw("approval.resolved", card.id);
  feed.socket.close();
  await run.reply();
  assert(fs.existsSync(file));
  const [record] = (await person.get("/api/approvals?agentId=main")).records;
  assert.deepEqual([record.approvalId, record.action], [card.id, "allow-once"]);
  assert.deepEqual(await eventsOf(person, card.id), ["approval.requested", "approval.resolved"]);
});

test("after Always a command no longer asks, and once that is revoked it asks again", async () => {
  const twice = (file) => `touch ${file} && ls ${file}`;
  const { file, run, card } = await touch("always", twice);
  assert.equal(card.card.always.label, "Always allow each part of this command in this folder");
  await person.resolve(card.id, "allow_always");
  await run.reply();
  fs.rmSync(file);
  await (await gateway.agentRuns(twice(file))).reply();
  assert(fs.existsSync(file));

  const { rules } = await person.get("/api/rules");
  assert.deepEqual(
    rules.map(({ source, agentId, createdBy, approvalId, pins }) => [
      source,
      agentId,
      createdBy,
      approvalId,
      pins[0].value,
    ]),
    [["gateway", "main", "robin", card.id, twice(file)]],
  );
  const route = `/api/rules/${rules[0].id}`;
  const outsider = await broker.caller("approver", { agentId: "other" });
  assert.deepEqual([(await outsider.get("/api/rules")).rules, (await outsider.send("DELETE", route)).http], [[], 404]);
  assert.deepEqual([(await person.send("DELETE", route)).http, (await person.send("DELETE", route)).http], [200, 404]);
  assert.deepEqual((await gateway.operator.call("exec.approvals.get")).file.agents.main?.allowlist ?? [], []);
  const revoked = (await broker.admin.get("/api/tools/audit")).audit.filter(({ type }) => type === "rule.revoked");
  assert.deepEqual(
    revoked.map(({ actor }) => actor.name),
    ["robin"],
  );

  fs.rmSync(file);
  const again = await touch("always", twice);
  await person.resolve(again.card.id, "deny");
  assert.match(await again.run.reply(), /denied/);
  assert(!fs.existsSync(file));
});

test("Always on a scheduled job's command lasts 30 days, and can be revoked", async () => {
  await gateway.jobRuns("nightly", `touch ${gateway.dir}/nightly`);
  const { id, card } = await cardWith(person, "/nightly");
  assert.equal(card.always.label, "Let this scheduled job run this command for 30 days");
  await person.resolve(id, "allow_always");
  await eventually("file", () => fs.existsSync(path.join(gateway.dir, "nightly")));
  const [rule, ...others] = (await person.get("/api/rules")).rules;
  assert.deepEqual([rule.approvalId, Math.round((rule.expiresAt - rule.createdAt) / 86400000), others], [id, 30, []]);
  await person.send("DELETE", `/api/rules/${rule.id}`);
  assert((await gateway.operator.call("exec.approval.grants.list")).grants[0].revokedAtMs);
});

test("a timeout and an aborted run are not denials", async () => {
  const lapsing = await gateway.raise({ timeoutMs: 500 });
  const { run, card } = await touch("aborted");
  await gateway.operator.call("chat.abort", { sessionKey: "agent:main:main" });
  assert.deepEqual(await ending(person, card.id), ["cancelled", "run-aborted"]);
  assert.deepEqual(await ending(person, lapsing), ["expired", "timeout"]);
  await run.reply();
});

test("of racing answers one wins, and the row names it as the Gateway does", async () => {
  const sam = await broker.caller("approver", { name: "sam" });
  const race = async (id, index) => {
    const [robins, sams] = await Promise.all([
      person.resolve(id, "allow_once"),
      sam.resolve(id, index % 2 ? "deny" : "allow_once"),
      index % 3 === 0 && answerElsewhere(id, "deny"),
    ]);
    const [status, by] = await ending(person, id);
    assert.equal(status, (await gateway.record(id)).decision.replace("-", "_"));
    assert.deepEqual(
      [robins, sams].map(({ approval }) => endingOf(approval)),
      [
        [status, by],
        [status, by],
      ],
    );
    assert.deepEqual([!robins.alreadyResolved, !sams.alreadyResolved], [by === "person robin", by === "person sam"]);
  };
  await Promise.all((await Promise.all(Array.from({ length: 12 }, () => raised()))).map(race));
});

test("an answer from another client bears that client's name", async () => {
  const id = await raised();
  await answerElsewhere(id, "allow-once");
  assert.deepEqual(await ending(person, id), ["allow_once", "gateway acceptance"]);
});

test("an answer that is not on offer is never sent, since it would deny for good", async () => {
  const request = {
    title: "Send mail",
    description: "To Pat",
    allowedDecisions: ["allow-always", "deny"],
    twoPhase: true,
  };
  const plugin = await rowOf(person, (await gateway.operator.call("plugin.approval.request", request)).id);
  assert.deepEqual([plugin.kind, warnings(plugin)], ["plugin", ["once_not_offered"]]);
  for (const [id, refused, taken] of [
    [await raised({ ask: "always" }), "allow_always", "allow_once"],
    [plugin.id, "allow_once", "allow_always"],
  ]) {
    assert.equal((await person.resolve(id, refused)).code, "decision_not_offered");
    assert.equal((await person.resolve(id, taken)).approval.status, taken);
  }
});

test("secrets stay out, and a command that the Gateway's masking may have cut is not remembered", async () => {
  const secret = `ghp_${"a1B2c3".repeat(6)}`;
  const command = `TOKEN=${secret};uname`;
  const row = await person.show(await raised({ command, commandArgv: ["sh", "-c", command] }));
  assert(warnings(row).includes("masked_by_gateway"));
  assert.deepEqual(row.decisions, ["allow_once", "deny"]);
  await person.resolve(row.id, "deny");
  const data = broker.env.NEEDSYOU_DATA_DIR;
  const kept =
    fs
      .readdirSync(data)
      .map((name) => fs.readFileSync(path.join(data, name), "latin1"))
      .join("") + logOf(broker);
  assert.deepEqual(
    [row.id, secret, gateway.token].map((text) => kept.includes(text)),
    [true, false, false],
  );
  assert.equal(fs.statSync(path.join(data, "device-local.json")).mode & 0o777, 0o600);
});

test("a request cannot take over another's code by choosing it as its id", async () => {
  const first = await person.show(await raised({ command: "echo first" }));
  await gateway.raise({ id: first.code, command: "echo second" });
  const second = await cardWith(person, "echo second");
  await person.resolve(second.id, "deny");
  assert.deepEqual(
    [(await gateway.record(first.code)).status, (await gateway.record(first.id)).status],
    ["denied", "pending"],
  );
  await person.resolve(first.code, "deny");
});

test("a card says so when its command would run unanswered", async () => {
  await gateway.editApprovals((file) => Object.assign(file.agents, { rash: { askFallback: "full" } }));
  const rows = [await person.show(await raised({ agentId: "rash" })), await person.show(await raised())];
  assert.deepEqual(rows.map(warnings), [["runs_on_timeout"], []]);
  await Promise.all(rows.map(({ id }) => person.resolve(id, "deny")));
});

test("doctor sends a request round through the Gateway, and leaves nothing behind", async () => {
  const { findings } = await new Machine(broker.admin).doctor();
  const about = findings.filter(({ area }) => area === "Gateways");
  assert.deepEqual(
    about.map(({ level }) => level),
    ["ok", "ok", "ok"],
    JSON.stringify(about),
  );
  const [probe] = (await gateway.operator.call("approval.history", { limit: 1 })).items;
  assert.match(probe.id, /^needsyou-probe-/);
  await person.resolve(await raised(), "deny");
  assert.equal(await person.show(probe.id), undefined);
});

test("the local install is found unaided, and a wrong token is reported with its fix", async (t) => {
  const finder = await brokerFor(t, { env: { OPENCLAW_STATE_DIR: gateway.dir } });
  const found = await link(finder.admin, "connected");
  assert.deepEqual(
    [found.name, found.neverAsks, found.agents],
    ["local", false, [{ id: "main", asks: true, runsOnTimeout: false }]],
  );

  const env = {
    NEEDSYOU_GATEWAY_URL: `${gateway.url.replace("ws", "http")}/`,
    NEEDSYOU_GATEWAY_TOKEN: "not-the-token",
  };
  const stranger = await brokerFor(t, { env });
  assert.match((await link(stranger.admin, "refused")).fix, /gateway\.auth\.token.*NEEDSYOU_GATEWAY_TOKEN/);
  assert(!logOf(stranger).includes("not-the-token"));
});

test("two replicas on PostgreSQL make one card, and either relays its answer", async (t) => {
  const env = { NEEDSYOU_DATABASE_URL: await postgresUrl(), NEEDSYOU_ADMIN_TOKEN: "one-token-for-both-replicas" };
  const replicas = await Promise.all([brokerFor(t, { gateway, env }), brokerFor(t, { gateway, env })]);
  const people = await Promise.all(
    replicas.map((replica, index) => replica.caller("approver", { name: `on-${index}` })),
  );
  const ids = await Promise.all(Array.from({ length: 8 }, () => gateway.raise({ agentId: "shared" })));
  await Promise.all(
    ids.map(async (id, index) => {
      await rowOf(people[index % 2], id);
      const answers = await Promise.all(people.map((each) => each.resolve(id, "allow_once")));
      const winners = answers.flatMap(({ alreadyResolved }, who) => (alreadyResolved ? [] : [`person on-${who}`]));
      assert.deepEqual(await ending(people[0], id), ["allow_once", ...winners]);
      assert.deepEqual(await eventsOf(people[1], id), ["approval.requested", "approval.resolved"]);
    }),
  );
  const { approvals } = await people[0].get("/api/tools/approvals?status=all&agentId=shared");
  assert.deepEqual(approvals.map(({ id }) => id).sort(), ids.toSorted());
  assert.deepEqual((await people[0].get("/api/rules")).rules, []);
});

test("a broker that was killed finds its cards, and learns what it missed", async () => {
  const { file, run, card } = await touch("outlives");
  const answered = await raised();
  await broker.kill();
  const refused = await gateway.raise({ command: "echo nobody home" });
  await answerElsewhere(answered, "deny");
  const listener = await connect(gateway, { caps: ["approvals"] });
  const unseen = await gateway.raise();
  listener.close();
  await broker.launch();

  const { missed } = await link(person, "connected");
  assert.deepEqual(missed, { count: 1, latest: (await gateway.record(refused)).resolvedAtMs });
  assert.deepEqual(
    (await person.pending()).map(({ id }) => id),
    [card.id, unseen],
  );
  assert.deepEqual(await ending(person, answered), ["deny", "gateway another client"]);
  assert.deepEqual(await ending(person, refused), ["cancelled", "no-route"]);
  assert.equal((await person.show(refused)).card.command, "echo nobody home");
  await Promise.all([person.resolve(card.id, "allow_once"), person.resolve(unseen, "deny")]);
  await run.reply();
  assert(fs.existsSync(file));
});

test("a silent Gateway is reported, takes no answer, and corrects our guess when it wakes", async (t) => {
  const [waiting, lapsing] = [await raised(), await raised({ timeoutMs: 5000 })];
  gateway.signal("SIGSTOP");
  t.after(() => gateway.signal("SIGCONT"));
  const [answer, rules, lapsed] = await Promise.all([
    person.resolve(waiting, "allow_once"),
    person.get("/api/rules"),
    person.wait(lapsing, 15000),
  ]);
  assert.deepEqual(
    [answer.code, rules.rules, endingOf(lapsed)],
    ["gateway_unavailable", [], ["expired", "unconfirmed"]],
  );
  assert.match((await link(person, "unreachable")).detail, /silent/);

  gateway.signal("SIGCONT");
  assert.deepEqual(await ending(person, lapsing), ["expired", "timeout"]);
  assert.equal((await eventsOf(person, lapsing)).at(-1), "approval.corrected");
  await link(person, "connected");
  assert.equal((await gateway.record(waiting)).status, "pending");
  await person.resolve(waiting, "deny");
});

test("a Gateway that dies takes no answer, and its restart cancels the card", async () => {
  const id = await raised();
  await gateway.kill();
  assert.match((await link(person, "unreachable")).fix, /openclaw gateway status/);
  assert.deepEqual([(await person.resolve(id, "allow_once")).http, (await person.show(id)).status], [503, "pending"]);
  await gateway.launch();
  assert.deepEqual(await ending(person, id), ["cancelled", "gateway-restart"]);
});
