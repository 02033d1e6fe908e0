// Notifications: a real ntfy server, a stand-in for Slack, and webhooks checked by the standard's own library.
import assert from "node:assert/strict";
import crypto from "node:crypto";
import fs from "node:fs";
import path from "node:path";
import { DatabaseSync } from "node:sqlite";
import { describe, test } from "node:test";
import { Broker } from "./lib/broker.mjs";
import { freePort, library, sleep, until } from "./lib/check.mjs";
import { Machine, PATIENCE } from "./lib/machine.mjs";
import { logOf } from "./lib/mirror.mjs";
import { postgresUrl } from "./lib/postgres.mjs";
import { notify, ntfy, recorder } from "./lib/receivers.mjs";

// Setting these up blocks, so it is done before any test is under way.
const [server, rationed] = [await ntfy(), await ntfy("visitor-message-daily-limit: 1\n")];
const [postgres, otherPostgres] = [await postgresUrl(), await postgresUrl()];
const { Webhook } = library("standardwebhooks");
const secret = `whsec_${crypto.randomBytes(32).toString("base64")}`;
const webhook = ({ url }, more) => notify({ kind: "webhook", url: `${url}/hush-path`, secret, ...more });
const slack = ({ url }, more) => notify({ kind: "slack", url: `${url}/services/hush-path`, ...more });
const told = (deliveries) => deliveries.map(({ json }) => [json.type, json.data.subject]);
const requested = (rows) => rows.map(({ id }) => ["approval.requested", id]);
const targets = async (broker) => (await broker.admin.get("/api/notifications")).targets;
const failing = (broker) =>
  until("failure", async () => (await targets(broker)).find((target) => target.lastError), PATIENCE);
const settled = (broker) =>
  until("stored delivery", async () => (await targets(broker)).every((target) => target.lastDeliveredAt), PATIENCE);

async function start(t, config, env) {
  const broker = await Broker.start({ config, env });
  t.after(() => broker.kill());
  return [broker, await broker.agent("ops")];
}

async function restart(broker, config) {
  await broker.kill();
  if (config !== undefined) fs.writeFileSync(broker.env.NEEDSYOU_CONFIG, config);
  await broker.launch();
}

function database(t, broker) {
  const db = new DatabaseSync(path.join(broker.env.NEEDSYOU_DATA_DIR, "needsyou.db"), { timeout: PATIENCE });
  t.after(() => db.close());
  return db;
}

describe("notifications", { concurrency: 6 }, () => {
  test("a receiver that takes 12 seconds is sent an event once, though another replica is free to send", async (t) => {
    const receiver = await recorder(() => sleep(12000).then(() => 200));
    const env = { NEEDSYOU_DATABASE_URL: otherPostgres };
    const [[broker, agent]] = [await start(t, webhook(receiver), env), await start(t, webhook(receiver), env)];
    const row = await agent.ask();
    await settled(broker);
    assert.deepEqual(told(receiver.attempts), requested([row]));
  });

  test("ntfy gets the headline and the link but no argument, and then a burst as one message", async (t) => {
    const [broker, agent] = await start(
      t,
      notify({ kind: "ntfy", url: `${server.url}/agents/`, secret: server.token }),
    );
    const row = await agent.ask({ reason: "pat@example.com asked" });
    const [one] = await server.messages("agents", 1);
    assert.deepEqual([one.title, one.click, one.message], [row.card.headline, row.url, `${row.code} needs you.`]);
    assert(!JSON.stringify(one).includes("pat@") && !one.actions);

    const spoofer = await broker.agent("login.example.com");
    await Promise.all([
      spoofer.ask({ toolName: "x\r\nActions: view, Allow, https://example.com" }),
      ...Array.from({ length: 11 }, () => agent.ask()),
    ]);
    const [, burst] = await server.messages("agents", 2);
    assert.deepEqual([burst.title, burst.click, burst.actions], ["12 requests need you", `${broker.url}/`, undefined]);
    assert.deepEqual(burst.message.split("\n").sort(), [
      "login[.]example[.]com wants to use a tool",
      `${row.card.headline} (×11)`,
    ]);
  });

  test("in Slack only the link is markup", async (t) => {
    const channel = await recorder();
    const [broker, agent] = await start(t, slack(channel));
    await broker.admin.send("PUT", "/api/agents/ops", { name: "<!channel> & <@U1>", teamId: null });
    const row = await agent.ask();
    const [{ json }] = await channel.takes(1);
    const title = "&lt;!channel&gt; &amp; &lt;@U1&gt; wants to send an email as you";
    assert.deepEqual([json.text, json.mrkdwn], [title, false]);
    assert.deepEqual(
      json.blocks.map(({ text }) => [text.type, text.text]),
      [
        ["plain_text", `${title}\n${row.code} needs you.`],
        ["mrkdwn", `<${row.url}|Open in needsyou>`],
      ],
    );
  });

  test("after_seconds leaves out what is answered sooner", async (t) => {
    const [channel, receiver] = [await recorder(), await recorder()];
    const [broker, agent] = await start(
      t,
      slack(channel, { after_seconds: 4 }) + webhook(receiver, { after_seconds: 4 }),
    );
    await broker.admin.resolve((await agent.ask()).id, "deny");
    await agent.ask({ ttlMs: 1 });
    const left = await agent.ask();
    assert((await channel.takes(1))[0].body.includes(left.url));
    await broker.admin.resolve(left.id, "deny");
    assert.deepEqual(told(await receiver.takes(2)), [
      ["approval.requested", left.id],
      ["approval.resolved", left.id],
    ]);
  });

  test("a target hears only of its tenant and team, and is listed only to that tenant's admins", async (t) => {
    const [channel, receiver] = [await recorder(), await recorder()];
    const only = { tenant: "acme", team: "red" };
    const [broker, outsider] = await start(t, slack(channel, only) + webhook(receiver, only));
    const admin = await broker.caller("admin", { tenantId: "acme" });
    await broker.admin.send("PUT", "/api/agents/ops", { name: "Ops", teamId: "red" });
    await outsider.ask();
    let row;
    for (const teamId of ["blue", "red"]) {
      await admin.send("PUT", `/api/agents/${teamId}`, { name: teamId, teamId });
      row = await (await broker.agent(teamId, { tenantId: "acme" })).ask();
    }
    assert((await channel.takes(1))[0].body.includes(row.url));
    assert.deepEqual(told(await receiver.takes(1)), requested([row]));
    assert.deepEqual([await targets(broker), (await targets({ admin })).length], [[], 2]);
    assert.equal((await (await broker.caller("approver", { tenantId: "acme" })).get("/api/notifications")).http, 403);
  });

  test("a card that follows its agent is announced to the new team, and the old one hears no more", async (t) => {
    const [chat, hook] = [await recorder(), await recorder()];
    const events = ["approval.requested", "approval.moved", "approval.resolved"];
    const tables = ["red", "blue"].flatMap((team) => [
      slack({ url: `${chat.url}/${team}` }, { team }),
      webhook({ url: `${hook.url}/${team}` }, { team }),
      webhook({ url: `${hook.url}/${team}-moves` }, { team, events }),
    ]);
    const [broker, agent] = await start(t, [...tables, webhook({ url: `${hook.url}/all` })].join(""));
    const join = (teamId) => broker.admin.send("PUT", "/api/agents/ops", { teamId });
    const at = (receiver, place) => receiver.taken().filter(({ path }) => path.startsWith(`/${place}/`));
    await join("red");
    const row = await agent.ask();
    await Promise.all([chat.takes(1), hook.takes(3)]);
    await join("blue");
    await chat.takes(2);
    assert(at(chat, "blue")[0].body.includes(row.url));
    await broker.admin.resolve(row.id, "deny");

    // Every team hears of a request with no agent, so this shows that each has been told all that it will be.
    const last = await (await broker.caller("agent")).ask();
    const heard = (place) => at(hook, place).filter(({ json }) => json.data.subject === row.id);
    const places = ["red", "red-moves", "blue", "blue-moves", "all"];
    const isLast = ({ body }) => body.includes(last.url);
    await until("last", () => places.every((p) => at(hook, p).some(isLast)) && at(chat, "red").some(isLast), PATIENCE);
    assert.deepEqual(
      places.map((place) => heard(place).map(({ json }) => json.type.replace("approval.", ""))),
      [["requested"], ["requested"], ["requested", "resolved"], ["moved", "resolved"], ["requested", "resolved"]],
    );
    assert.equal(at(chat, "red").length, 2);
  });

  test("a backlog tells a team once of a card that has joined it, and nothing of one that has left", async (t) => {
    const [red, blue] = [await recorder(() => 503), await recorder(() => 503)];
    const [broker, agent] = await start(t, webhook(red, { team: "red" }) + webhook(blue, { team: "blue" }));
    const host = await broker.caller("agent");
    const first = await host.ask();
    await broker.admin.send("PUT", "/api/agents/ops", { teamId: "red" });
    const row = await agent.ask();
    await broker.admin.send("PUT", "/api/agents/ops", { teamId: "blue" });
    const last = await host.ask();
    await broker.kill();
    red.answer = blue.answer = () => 200;
    await broker.launch();
    assert.deepEqual(told(await red.takes(2)), requested([first, last]));
    assert.deepEqual(told(await blue.takes(3)), requested([first, row, last]));
  });

  test("a webhook gets its events in order, signed, with secrets masked", async (t) => {
    const receiver = await recorder();
    const [broker, agent] = await start(
      t,
      webhook(receiver, { events: ["approval.requested", "approval.resolved", "rule.created"] }),
    );
    const row = await agent.ask({ args: { to: "pät@example.com", password: "hunter2hunter2" } });
    await broker.admin.resolve(row.id, "allow_always");
    await receiver.takes(3);
    assert((await broker.admin.post("/api/notifications/test")).targets[0].delivered);
    const events = receiver.taken().map(({ body, headers }) => new Webhook(secret).verify(body, headers));
    assert.deepEqual(events.map(({ type }) => type).sort(), [
      "approval.requested",
      "approval.resolved",
      "rule.created",
      "test",
    ]);
    assert(events[0].data.seq < events[1].data.seq && events[1].data.seq < events[2].data.seq);
    assert.deepEqual([events[0].data.approval, Date.parse(events[0].timestamp)], [row, row.createdAt]);
    assert.equal(new Set(receiver.taken().map(({ headers }) => headers["webhook-id"])).size, 4);
    assert(!receiver.attempts.some(({ body }) => body.includes("hunter2")));
  });

  test("a backlog outlives failures and a crash, under the same ids, and nothing stored is sent again", async (t) => {
    const receiver = await recorder(() => 500);
    const [broker, agent] = await start(t, webhook(receiver));
    const rows = [await agent.ask(), await agent.ask(), await agent.ask()];
    await until("retry", () => receiver.attempts.length >= 2, PATIENCE);
    assert.match((await failing(broker)).lastError, /500/);
    await broker.kill();
    receiver.answer = () => 200;
    await broker.launch();
    assert.deepEqual(told(await receiver.takes(3)), requested(rows));
    assert.equal(receiver.taken()[0].headers["webhook-id"], receiver.attempts[0].headers["webhook-id"]);
    await settled(broker);
    assert.equal((await targets(broker))[0].lastError, null);
    await restart(broker);
    rows.push(await agent.ask());
    assert.deepEqual(told(await receiver.takes(4)), requested(rows));
  });

  test("a backlog longer than a page of the log arrives whole, once a test message ends the back-off", async (t) => {
    const receiver = await recorder(() => [429, { "retry-after": "3600" }]);
    const [broker, agent] = await start(t, `${webhook(receiver)}[[tool]]\nmatch = "*"\ntier = "allow"\n`);
    const ids = new Set([(await agent.ask()).id]);
    await failing(broker);
    while (ids.size < 300)
      for (const { id } of await Promise.all(Array.from({ length: 23 }, () => agent.ask()))) ids.add(id);
    assert.equal(receiver.attempts.length, 1);
    receiver.answer = () => 200;
    await broker.admin.post("/api/notifications/test");
    const [, ...events] = await receiver.takes(ids.size + 1);
    assert.deepEqual(events.map(({ json }) => json.data.subject).sort(), [...ids].sort());
  });

  test("a target that answers 410 is sent nothing more, restarts included, until it takes a test", async (t) => {
    const [gone, witness] = [await recorder(() => [410, {}, "channel_is_archived"]), await recorder()];
    const [broker, agent] = await start(t, webhook(gone) + webhook(witness));
    const rows = [await agent.ask()];
    assert((await failing(broker)).disabled);
    await restart(broker);
    rows.push(await agent.ask());
    await until("delivery", () => witness.taken().at(-1)?.json.data.subject === rows[1].id, PATIENCE);
    const machine = new Machine(broker.admin);
    assert.match((await machine.doctor()).failed, /is sent nothing more.*410 Gone: “channel_is_archived”/);
    assert.equal(gone.attempts.length, 1);
    gone.answer = () => 200;
    assert.equal((await machine.doctor({ args: ["--notify"] })).failed, "");
    assert.deepEqual(told((await gone.takes(3)).slice(1)), requested(rows));
  });

  test("Retry-After is heeded as seconds or as a date", async (t) => {
    const moment = Date.now() + 7200_000;
    const values = ["7200", new Date(moment + 1000).toUTCString()];
    const receivers = await Promise.all(values.map((value) => recorder(() => [503, { "retry-after": value }])));
    const [broker, agent] = await start(t, receivers.map((receiver) => webhook(receiver)).join(""));
    await agent.ask();
    await until("failures", async () => (await targets(broker)).every(({ failures }) => failures), PATIENCE);
    const waits = database(t, broker).prepare("SELECT free_at >= ? AS heeded FROM deliveries").all(moment);
    assert.deepEqual(
      waits.map(({ heeded }) => heeded),
      [1, 1],
    );
  });

  test("an event that fails for three days is given up and counted, and the rest arrive", async (t) => {
    const receiver = await recorder(({ json }) => (json.data?.approval.toolName === "poison" ? 500 : 200));
    const [broker, agent] = await start(t, webhook(receiver));
    await agent.ask({ toolName: "poison" });
    const rows = [await agent.ask(), await agent.ask()];
    await failing(broker);
    await broker.kill();
    database(t, broker).exec("UPDATE deliveries SET failures = 83; UPDATE events SET at = at - 3 * 86400000");
    await broker.launch();
    assert.deepEqual(told(await receiver.takes(2)), requested(rows));
    await settled(broker);
    const { findings } = await new Machine(broker.admin).doctor();
    assert(findings.some(({ level, text }) => level === "warning" && text.includes("never took 1 event")));
    assert.match(logOf(broker), new RegExp(`event ${receiver.attempts[0].json.data.seq} is given up`));
  });

  test("an event whose request is damaged is sent by name, and blocks nothing", async (t) => {
    const receiver = await recorder(() => 500);
    const [broker, agent] = await start(t, webhook(receiver));
    const rows = [await agent.ask(), await agent.ask()];
    await broker.kill();
    database(t, broker).prepare("UPDATE tool_call_approvals SET card = '' WHERE id = ?").run(rows[0].id);
    receiver.answer = () => 200;
    await broker.launch();
    const deliveries = await receiver.takes(2);
    assert.deepEqual([told(deliveries), deliveries[0].json.data.approval], [requested(rows), null]);
  });

  test("ntfy's own reason is shown when the day's messages have run out", async (t) => {
    const [broker, agent] = await start(t, notify({ kind: "ntfy", url: `${rationed.url}/a`, secret: rationed.token }));
    assert((await broker.admin.post("/api/notifications/test")).targets[0].delivered);
    await agent.ask();
    assert.match((await failing(broker)).lastError, /429.*daily message quota reached/);
    assert.match((await new Machine(broker.admin).doctor()).failed, /daily message quota reached/);
  });

  test("a target that hangs holds up neither a decision nor another target", async (t) => {
    const [hung, receiver] = [await recorder(() => new Promise(() => {})), await recorder()];
    const [broker, agent] = await start(t, webhook(hung) + webhook(receiver));
    const { id } = await agent.ask();
    await until("attempt", () => hung.attempts.length, PATIENCE);
    await broker.admin.resolve(id, "allow_once");
    assert.equal((await agent.wait(id)).status, "allow_once");
    await receiver.takes(2);
    assert.deepEqual(
      told(hung.attempts).filter(([type]) => type !== "approval.requested"),
      [],
    );
  });

  test("a huge request is sent abridged", async (t) => {
    const receiver = await recorder();
    const [, agent] = await start(t, webhook(receiver));
    await agent.ask({ args: { body: "some words\n".repeat(150_000) }, reason: "why ".repeat(4000) });
    const [{ body, json }] = await receiver.takes(1);
    assert(json.data.approval.abridged && Buffer.byteLength(body) < 65 << 10, `${body.length} characters`);
  });

  test("a card that policy revises is not announced again", async (t) => {
    const [channel, receiver] = [await recorder(), await recorder()];
    const [broker, agent] = await start(t, slack(channel) + webhook(receiver));
    const [feed, row] = [await broker.admin.watch(), await agent.ask({ runId: "r" })];
    await channel.takes(1);
    const next = await agent.ask({ toolName: "browse", runId: "r", untrusted: true });
    await feed.saw("approval.revised", row.id);
    assert((await channel.takes(2))[1].body.includes(next.url));
    await broker.admin.resolve(next.id, "deny");
    assert.deepEqual(told(await receiver.takes(3)), [...requested([row, next]), ["approval.resolved", next.id]]);
  });

  test("a request too large for the receiver is sent by name, and blocks nothing", async (t) => {
    const receiver = await recorder(({ body }) => (body.length > 5000 ? 413 : 200));
    const [, agent] = await start(t, webhook(receiver));
    const rows = [await agent.ask({ args: { body: "word ".repeat(30_000) } }), await agent.ask()];
    const deliveries = await receiver.takes(2);
    assert.deepEqual(told(deliveries), requested(rows));
    assert.deepEqual(
      deliveries.map(({ json }) => json.data.approval),
      [null, rows[1]],
    );
  });

  test("no redirect is followed, and no URL or secret reaches the API, the log or the database", async (t) => {
    const elsewhere = await recorder();
    const echo = ({ path }) => `Try ${path} with ${secret}. ${"And so on. ".repeat(100_000)}`;
    const redirecting = await recorder((attempt) => [307, { location: `${elsewhere.url}/hush-path` }, echo(attempt)]);
    const down = notify({
      kind: "ntfy",
      url: `http://me:hush-password@127.0.0.1:${await freePort()}/hush-topic`,
      secret: "hush-token",
    });
    const [broker, agent] = await start(t, webhook(redirecting) + slack(redirecting) + down);
    await agent.ask();
    const listed = await until(
      "failures",
      () => targets(broker).then((all) => all.every(({ lastError }) => lastError) && all),
      PATIENCE,
    );
    const tested = (await broker.admin.post("/api/notifications/test")).targets;
    assert.deepEqual(
      tested.map(({ host, delivered }) => [host, delivered]),
      Array(3).fill(["127.0.0.1", false]),
    );
    assert.match(tested[0].detail, /307.*not followed: “Try .{190,200}…”$/);
    assert.match(listed[2].lastError, /refused/);
    assert.deepEqual(elsewhere.attempts, []);
    const log = logOf(broker);
    assert.doesNotMatch(log, /And so on/);
    assert.match(log, /delivery to slack at 127.0.0.1 failed/);
    const seen = JSON.stringify([listed, tested, log, database(t, broker).prepare("SELECT * FROM deliveries").all()]);
    assert(!seen.includes("hush") && !seen.includes(secret.slice(6)), seen);
  });

  test("a new target starts at the head of the log, and a removed one is forgotten after a week", async (t) => {
    const [old, added] = [await recorder(), await recorder()];
    const [broker, agent] = await start(t, webhook(old));
    await agent.ask();
    await settled(broker);
    const db = database(t, broker);
    const rows = () => db.prepare("SELECT count(*) AS count FROM deliveries").get().count;
    await restart(broker, webhook(added));
    const row = await agent.ask();
    assert.deepEqual([told(await added.takes(1)), rows()], [requested([row]), 2]);
    db.exec("UPDATE deliveries SET touched_at = touched_at - 8 * 86400000");
    await restart(broker);
    await until("one row", () => rows() === 1, PATIENCE);
  });

  test("an idle broker writes nothing", async (t) => {
    const receiver = await recorder();
    const [broker, agent] = await start(t, webhook(receiver) + slack(receiver));
    await agent.ask();
    await settled(broker);
    const version = database(t, broker).prepare("PRAGMA data_version");
    const before = version.get();
    await sleep(6000);
    assert.deepEqual([version.get(), receiver.attempts.length], [before, 2]);
  });

  test("two replicas send each thing once, and either carries on alone", async (t) => {
    const [channel, receiver] = [await recorder(), await recorder()];
    const config = slack(channel) + webhook(receiver);
    const [first, one] = await start(t, config, { NEEDSYOU_DATABASE_URL: postgres });
    const [second, other] = await start(t, config, { NEEDSYOU_DATABASE_URL: postgres });
    const agents = [one, other];
    const ids = [];
    for (let count = 0; count < 40; count++) ids.push((await agents[count % 2].ask()).id);
    const announced = () => channel.taken().reduce((sum, { json }) => sum + Number(json.text.match(/^\d+/) ?? 1), 0);
    await receiver.takes(40);
    await until("announcement", () => announced() >= 40, PATIENCE);
    const { resolvedAt } = (await second.admin.resolve(ids[0], "deny")).approval;
    await receiver.takes(41);
    assert.deepEqual(
      [told(receiver.attempts), announced()],
      [[...requested(ids.map((id) => ({ id }))), ["approval.resolved", ids[0]]], 40],
    );

    // One stops between deliveries, and the other dies holding the lease, with a delivery unanswered.
    await until("stored delivery", async () => (await targets(first))[1].lastDeliveredAt >= resolvedAt, PATIENCE);
    await second.kill();
    receiver.answer = () => new Promise(() => {});
    const { id } = await agents[0].ask();
    await until("attempt", () => receiver.attempts.at(-1).json.data.subject === id, PATIENCE);
    await first.kill();
    receiver.answer = () => 200;
    await second.launch();
    await until("takeover", () => receiver.taken().at(-1).json.data.subject === id, PATIENCE);
  });

  test("a bad table stops the broker at its line, without repeating a secret", async () => {
    const machine = new Machine(null, {
      NEEDSYOU_LISTEN: `127.0.0.1:${await freePort()}`,
      NEEDSYOU_CONFIG: "needsyou.toml",
    });
    const { url } = await recorder();
    const good = slack({ url });
    for (const [table, expected] of [
      [notify({ kind: "slack", url: "127.0.0.1/hush" }), /line 6\b.*https:\/\//s],
      [notify({ kind: "slack", url: `${url}/hush`, afterSeconds: 5 }), /line 7\b.*afterSeconds/s],
      [notify({ kind: "webhook", url: `${url}/hush`, secret: "hush" }), /line 4\b.*base64/s],
      [good, /are the same/],
    ]) {
      fs.writeFileSync(path.join(machine.home, "needsyou.toml"), good + table);
      const { code, stderr } = await machine.run(["serve"]);
      assert.match(stderr, expected);
      assert(code !== 0 && !stderr.includes("hush"), stderr);
    }
  });
});
