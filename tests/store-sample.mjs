// Has the built broker fill a database of each engine with every kind of row, and keeps them, with what it then
// answered, in broker/tests/it/stored. Run it once for each new format, and never change an older format's files.
import assert from "node:assert/strict";
import fs from "node:fs";
import path from "node:path";
import { DatabaseSync } from "node:sqlite";
import { APPROVALS, Broker } from "./lib/broker.mjs";
import { atExit, until } from "./lib/check.mjs";
import { FakeGateway } from "./lib/fake-gateway.mjs";
import { rowOf } from "./lib/mirror.mjs";
import { Postgres } from "./lib/postgres.mjs";
import { notify, recorder } from "./lib/receivers.mjs";

const root = path.resolve(import.meta.dirname, "..");
const format = fs.readdirSync(path.join(root, "migrations/sqlite")).length;
const keep = (name) => path.join(root, "broker/tests/it/stored", `${format}-${name}`);

const ADMIN = "the admin token of a stored sample";
const SETTINGS = `public_url = "https://approvals.example.com"
admin_token = "${ADMIN}"
tool = [{ match = "pay", amount_cents = "/total", rule_keys = ["/account"] }, { match = "read", tier = "allow" }]
`;
const LISTS = ["tools/approvals?status=all", "tools/approvals", "approvals", "tools/audit", "stats"];
const DIRECTORIES = ["rules", "definitions", "tokens", "tokens?tenantId=acme", "agents", "tools", "policy"];

async function fill(broker, gateway) {
  const { admin } = broker;
  const done = async (call) => assert((await call).ok, (await call).error);
  const agent = await broker.agent("ops", { name: "ops", expiresAt: Date.now() + 1e10 });
  const person = await broker.caller("approver", { name: "on call" });
  const answer = async (ask, ...how) => (await person.resolve((await agent.ask(ask)).id, ...how)).approval;
  await done(admin.send("PUT", "/api/agents/ops", { name: "Ops", teamId: "red" }));
  await done(admin.send("PUT", "/api/policy", { tiers: { nuke: "blocked" }, autoApproveBelowCents: 100 }));
  await done(agent.send("PUT", "/api/tools/pay", { description: "Pays", available: false, diagnostics: ["No key"] }));

  const keyed = { toolName: "send_email", args: { to: "zoë@example.com", password: "hunter2hunter2" } };
  const origin = { projectId: "books", taskId: "t1", runId: "r1", reason: "It is due", before: { to: "nobody" } };
  const { approval: waiting } = await agent.post(APPROVALS, { ...keyed, ...origin }, { "idempotency-key": "k1" });
  await agent.ask({ runId: "browsed", untrusted: true });
  await done(admin.send("PUT", "/api/agents/ops", { name: "Ops", teamId: "blue" }));
  await agent.ask({ toolName: "write_file", args: { path: "/srv/notes", content: "A line\n".repeat(4000) } });
  await done(agent.send("PUT", "/api/tools/write_file", { risk: "destructive" }));
  await answer({ toolName: "restart", args: { env: "test", host: "a" }, cwd: "/srv" }, "allow_always", {
    vary: ["/host"],
  });
  await answer({ toolName: "search", args: { q: "a" } }, "allow_always", { offer: "tool", confirm: true });
  await answer({}, "deny", { note: "Not\nnow" });
  await agent.wait((await agent.ask({ ttlMs: 1 })).id);
  await done(agent.post(`${APPROVALS}/${(await agent.ask()).id}/cancel`));
  for (const toolName of ["nuke", "read"]) await agent.ask({ toolName });
  const pay = (total) => ({ toolName: "pay", args: { account: "rent", total } });
  await agent.ask(pay(99));
  await answer(pay(5000), "allow_always", { confirm: true });
  await agent.ask(pay(4000));
  await answer({ kind: "delegation", toolName: "delegate:code", args: { target: "dev" } }, "allow_always");
  await done(person.send("DELETE", `/api/rules/${(await person.get("/api/rules")).rules[0].id}`));
  for (const outcome of ["succeeded", "failed", "not_started"]) {
    const call = { toolName: "deploy", args: { outcome } };
    const { id } = await answer(call, "allow_once");
    await done(agent.post(`${APPROVALS}/${id}/claim`, { ...call, claimId: "c" }));
    await done(agent.post(`${APPROVALS}/${id}/result`, { claimId: "c", outcome, resultId: "7", summary: "Done" }));
  }
  await answer({ kind: "notice", toolName: "task.stalled" }, "deny");
  await done(person.post("/api/approvals", { agentId: "ops", action: "deny", toolName: "elsewhere" }));

  const job = (hour) => ({ name: "Digest", description: "Daily", cron: `0 ${hour} * * *`, uses: ["job"] });
  for (const hour of [8, 9]) {
    const { definition } = await agent.send("PUT", "/api/definitions/job", job(hour));
    await done(person.resolve(definition.approvalId, "allow_once"));
  }
  await done(agent.send("PUT", "/api/definitions/gone", {}));
  await done(agent.send("DELETE", "/api/definitions/gone"));

  const foreign = await broker.caller("approver", { name: "acme", tenantId: "acme", teamId: "red" });
  await done(admin.post(`/api/tokens/${foreign.id}/rotate`));
  const revoked = await broker.caller("admin", { name: "left" });
  const signIn = async (caller) => {
    const { url } = await caller.post("/api/sign-in-links");
    return (await caller.post("/api/session", { link: url.split("/").at(-1) })).secret;
  };
  await done(revoked.send("DELETE", "/api/session", undefined, { authorization: `Bearer ${await signIn(revoked)}` }));
  await done(admin.send("DELETE", `/api/tokens/${revoked.id}`));
  await done(person.post("/api/sign-in-links"));
  const session = await signIn(person);

  await done(person.resolve((await rowOf(person, gateway.raise())).id, "allow_always"));
  gateway.end((await rowOf(person, gateway.raise({ title: "Call" }, { kind: "plugin" }))).id, "deny");
  const late = gateway.raise({ title: "Switch the model" }, { kind: "system-agent", expiresAtMs: Date.now() + 300 });
  await until("guess", async () => (await person.show(late))?.status === "expired");
  gateway.end(late, "deny");
  await until("correction", async () => (await person.show(late)).status === "deny");
  await until("delivery", async () => (await admin.get("/api/notifications")).targets[0].lastDeliveredAt, 30000);
  gateway.overrides["approval.resolve"] = () => broker.kill();
  await assert.rejects(person.resolve((await rowOf(person, gateway.raise())).id, "deny", { note: "On its way" }));

  const secrets = { admin: ADMIN, agent: agent.secret, session, revoked: revoked.secret };
  return { secrets, keyed: { ...keyed, ...origin }, waitingId: waiting.id, ruled: pay(4500), job: job(9) };
}

async function sample(engine, url) {
  const [gateway, hook] = [await FakeGateway.start({ after: atExit }), await recorder()];
  const broker = await Broker.start({
    gateway,
    config: `${SETTINGS}\n${notify({ kind: "slack", url: hook.url })}`,
    env: { NEEDSYOU_DATABASE_URL: url, NEEDSYOU_ADMIN_TOKEN: ADMIN },
  });
  const known = await fill(broker, gateway);

  fs.writeFileSync(broker.env.NEEDSYOU_CONFIG, SETTINGS);
  Object.assign(broker.env, { NEEDSYOU_GATEWAY_URL: undefined, NEEDSYOU_GATEWAY_TOKEN: undefined });
  await broker.launch();
  const answers = {};
  for (const route of [...LISTS, ...DIRECTORIES]) {
    const { http: _status, headers: _headers, ...body } = await broker.admin.get(`/api/${route}`);
    answers[`/api/${route}`] = body;
  }
  await broker.kill();
  const kept = { settings: SETTINGS, madeAt: Date.now(), ...known, answers };
  fs.writeFileSync(keep(`${engine}.json`), `${JSON.stringify(kept)}\n`);
  return broker;
}

const sqlite = new DatabaseSync(path.join((await sample("sqlite")).env.NEEDSYOU_DATA_DIR, "needsyou.db"));
fs.rmSync(keep("sqlite.db"), { force: true });
// Each table and index takes a page at least.
sqlite.exec("PRAGMA journal_mode = DELETE; PRAGMA page_size = 1024");
sqlite.prepare("VACUUM INTO ?").run(keep("sqlite.db"));

const postgres = await Postgres.start();
const url = postgres.database();
await sample("postgres", url);
// Lines that begin with a backslash are for psql alone.
fs.writeFileSync(
  keep("postgres.sql"),
  postgres
    .dump(url)
    .replace(/^(--|\\).*\n/gm, "")
    .replace(/^\n+/gm, ""),
);
process.exit(0);
