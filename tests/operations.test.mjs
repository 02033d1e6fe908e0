// The broker as a process that someone has to run.
import assert from "node:assert/strict";
import { once } from "node:events";
import fs from "node:fs";
import net from "node:net";
import path from "node:path";
import { describe, test } from "node:test";
import { APPROVALS, Caller } from "./lib/broker.mjs";
import { library, scratch, until } from "./lib/check.mjs";
import { everything, Load } from "./lib/load.mjs";
import { Machine, PATIENCE } from "./lib/machine.mjs";
import { logOf } from "./lib/mirror.mjs";
import { metric, parked, replicas } from "./lib/replicas.mjs";

const start = async (t, options) => (await replicas(t, [undefined], options))[0];
const modeOf = (file) => fs.statSync(file).mode & 0o777;
const head = (broker, secret, ...more) =>
  [
    `POST ${APPROVALS} HTTP/1.1`,
    `Host: 127.0.0.1:${broker.port}`,
    `Authorization: Bearer ${secret}`,
    ...more,
    "",
    "",
  ].join("\r\n");

/** Sends these bytes and no more, and gives all that came back once the broker has hung up. */
function stall(broker, bytes) {
  let heard = "";
  const socket = net.connect(broker.port, "127.0.0.1").on("error", () => {});
  socket.on("data", (data) => (heard += data)).write(bytes);
  return new Promise((done) => socket.on("close", () => done(heard)));
}

/** A socket that sends its token, if it has one, as a page does. */
function greet(broker, token) {
  const socket = new (library("ws"))(`ws://127.0.0.1:${broker.port}/ws`);
  return socket.on("open", () => token && socket.send(JSON.stringify({ type: "auth", token })));
}

describe("a broker", { concurrency: 3, timeout: 4 * PATIENCE }, () => {
  test("lets go of connections that stall or never sign in, and keeps those that wait for a person", async (t) => {
    const broker = await start(t);
    const [agent, feed] = [await broker.agent("ops"), await broker.admin.watch()];
    const { id } = await agent.ask();
    const frames = [];
    feed.socket.on("message", (data) => frames.push(JSON.parse(data).type));
    const headers = { authorization: `Bearer ${agent.secret}` };
    const waiting = fetch(`${broker.url}${APPROVALS}/${id}/wait?timeoutMs=600000`, { headers });
    await parked(broker);

    const [silent, halfHeaders, halfBody, [code]] = await Promise.all([
      stall(broker, ""),
      stall(broker, "GET /healthz HTTP/1.1\r\nHost: 127"),
      stall(broker, `${head(broker, agent.secret, "Content-Length: 100")}{"toolName":`),
      once(greet(broker), "close"),
    ]);
    assert.deepEqual([silent, halfHeaders, code], ["", "", 1008]);
    assert.match(halfBody, /^HTTP\/1.1 408/);
    assert(frames.includes("status"), "a quiet feed shows that it is alive");
    await broker.admin.resolve(id, "deny");
    assert.equal((await (await waiting).json()).approval.status, "deny");
    await feed.saw("approval.resolved", id);
  });

  test("refuses what is far too large without waiting for the rest of it", async (t) => {
    const broker = await start(t);
    const { secret } = await broker.agent("ops");
    assert.match(await stall(broker, head(broker, secret, `Content-Length: ${2 ** 40}`)), /^HTTP\/1.1 413/);
    assert.match(await stall(broker, head(broker, "wrong", "Content-Length: 1000000")), /^HTTP\/1.1 401/);
    const endless = `${head(broker, secret, "Transfer-Encoding: chunked")}${(2 ** 40).toString(16)}\r\n`;
    assert.doesNotMatch(await stall(broker, endless + " ".repeat(100 << 20)), /^HTTP\/1.1 (2|408)/);
    assert.doesNotMatch(await stall(broker, head(broker, secret, `Padding: ${"x".repeat(1 << 20)}`)), /^HTTP\/1.1 2/);
    assert.deepEqual(await broker.admin.pending(), []);
  });

  test("drops a viewer that never reads, and the others miss nothing", async (t) => {
    const broker = await start(t);
    const [agent, stuck, reading] = [await broker.agent("ops"), await broker.admin.watch(), await broker.admin.watch()];
    stuck.socket.pause();
    t.after(() => stuck.socket.terminate());
    let [asked, sent] = [0, 0];
    reading.socket.on("message", (frame) => (sent += frame.length));
    for (; (await metric(broker, "sockets")) === 2; asked++) {
      assert(sent < 64 << 20, "its backlog has no limit");
      const { id } = await agent.ask({ args: { text: " ".repeat(25000) } });
      await agent.post(`${APPROVALS}/${id}/cancel`);
      await reading.saw("approval.resolved", id);
    }
    assert.equal(reading.events.length, 2 * asked);
    assert.equal(reading.socket.readyState, WebSocket.OPEN);
  });

  test("answers a viewer's pings between its frames, and its goodbye, and drops one that talks too much", async (t) => {
    const broker = await start(t);
    const [agent, feed, talker] = [await broker.agent("ops"), await broker.admin.watch(), await broker.admin.watch()];
    for (const length of [0, 70000, 300000]) {
      const pong = once(feed.socket, "pong");
      const asking = agent.ask({ args: { text: " ".repeat(length) } });
      feed.socket.ping(`${length}`);
      assert.equal(`${await pong}`, `${length}`);
      const row = await asking;
      assert.deepEqual((await feed.saw("approval.requested", row.id)).approval, row);
    }
    const closes = [feed, talker].map(({ socket }) => once(socket, "close"));
    feed.socket.close(1000);
    talker.socket.send("x".repeat(5000));
    assert.equal((await Promise.all(closes))[0][0], 1000);
    await until("no viewers", async () => (await metric(broker, "sockets")) === 0);
  });

  for (const signal of ["SIGTERM", "SIGINT"]) {
    test(`on ${signal} answers waiters pending, tells sockets to return, and keeps its cards`, async (t) => {
      const broker = await start(t);
      const [agent, { socket }] = [await broker.agent("ops"), await broker.admin.watch()];
      const row = await agent.ask();
      const ends = [agent.wait(row.id, PATIENCE), once(socket, "close"), once(broker.process, "exit")];
      const delegating = agent.post("/api/governance/delegation-approval", { leaderAgentId: "ops" });
      await parked(broker, 2);
      broker.process.kill(signal);
      const [told, [closeCode], [exitCode]] = await Promise.all(ends);
      assert.deepEqual([told, closeCode, exitCode, (await delegating).resolution], [row, 1013, 0, "timeout"]);
      await broker.launch();
      assert.deepEqual(await broker.admin.pending(), [row]);
    });
  }

  test("is backed up under load, and the copy serves all that was acknowledged before it", async (t) => {
    const broker = await start(t);
    const [machine, restored] = [new Machine(undefined, broker.env), scratch()];
    const file = path.join(restored, "needsyou.db");
    const load = (await Load.on(t, [broker])).start();
    await load.advance(20);
    const acknowledged = load.calls.flatMap(({ reply }) => reply?.approval ?? []);
    assert.equal((await machine.run(["backup", file])).code, 0);
    await load.advance(10);
    assert.deepEqual(await load.finish(t), []);
    assert.equal(modeOf(file), 0o600);
    assert.match((await machine.run(["backup", file])).stderr, /exists already/);

    const copy = await start(t, { env: { NEEDSYOU_DATA_DIR: restored } });
    const person = new Caller(copy.url, load.people[0].secret);
    const rows = new Map(
      (await everything(person, `${APPROVALS}?status=all`, "approvals")).map((row) => [row.id, row]),
    );
    for (const { id, status, argsHash } of acknowledged) {
      assert.equal(rows.get(id).argsHash, argsHash);
      assert([rows.get(id).status, "pending"].includes(status));
    }
    const again = await new Caller(copy.url, load.agent.secret).ask({ toolName: "deploy", args: { key: "0-0" } });
    assert(
      acknowledged.some(({ argsHash }) => argsHash === again.argsHash),
      "the fingerprint key came too",
    );
  });

  test("logs one JSON object a line, with no secret in it at any level", async (t) => {
    const broker = await start(t, { env: { NEEDSYOU_LOG_FORMAT: "json", NEEDSYOU_LOG: "trace" } });
    const [agent, person] = [await broker.agent("ops"), await broker.caller("approver")];
    const socket = greet(broker, person.secret);
    await once(socket, "message");
    const { id } = await agent.ask({ args: { password: "hunter2hunter2", body: "a private letter" } });
    await person.resolve(id, "deny");
    const { url } = await person.post("/api/sign-in-links");
    await fetch(url, { redirect: "manual" });
    broker.process.kill("SIGTERM");
    await once(broker.process, "exit");

    const lines = logOf(broker).trim().split("\n").map(JSON.parse);
    assert(lines.every(({ timestamp, level }) => Date.parse(timestamp) && level));
    assert.equal(lines.find(({ message }) => message === "ready").url, broker.url);
    const secrets = [
      agent.secret,
      person.secret,
      broker.admin.secret,
      url.split("/").at(-1),
      "hunter2",
      "private letter",
    ];
    assert.deepEqual(
      secrets.filter((secret) => logOf(broker).includes(secret)),
      [],
    );
  });

  test("at its first start prints a link that works once, and keeps its files private under any umask", async (t) => {
    const under = ["sh", "-c", 'umask 0 && exec "$@"', "sh"];
    const broker = await start(t, { env: { NEEDSYOU_ADMIN_TOKEN: undefined, NEEDSYOU_DATA_DIR: undefined }, under });
    const links = () => logOf(broker).match(/http\S+\/sign-in\/\S+/g);
    const [link] = await until("link", links);
    const follow = async () => (await fetch(link, { redirect: "manual" })).headers;
    const [first, second] = [await follow(), await follow()];
    assert.equal(second.get("set-cookie"), null);
    const browser = {
      cookie: first.get("set-cookie").split(";")[0],
      "x-session-key": first.get("location").split("/").at(-1),
    };
    const role = async (headers) => (await (await fetch(`${broker.url}/api/session`, { headers })).json()).caller?.role;
    assert.equal(await role(browser), "admin");

    const data = path.join(broker.dir, ".local/share/needsyou");
    const files = fs.readdirSync(data);
    assert.equal(modeOf(data), 0o700);
    assert(files.includes("needsyou.db-wal"));
    for (const file of files) assert.equal(modeOf(path.join(data, file)), 0o600, file);
    const agentToken = fs.readFileSync(path.join(data, "agent-token"), "utf8").trim();
    assert.equal(await role({ authorization: `Bearer ${agentToken}` }), "agent");

    await broker.kill();
    await broker.launch();
    assert.deepEqual([await role(browser), await role({ authorization: `Bearer ${agentToken}` })], ["admin", "agent"]);
    assert.deepEqual(links(), [link], "no link is printed once someone has signed in");
  });

  test("raises its limit on open files as far as it may", async (t) => {
    const broker = await start(t, { under: ["prlimit", "--nofile=64:1000"] });
    assert.match(fs.readFileSync(`/proc/${broker.process.pid}/limits`, "utf8"), /Max open files +1000 +1000/);
  });

  test("that runs out of open files serves again when connections close", async (t) => {
    const broker = await start(t, { under: ["prlimit", "--nofile=64:64"] });
    const crowd = Array.from({ length: 100 }, () => net.connect(broker.port, "127.0.0.1").on("error", () => {}));
    await until("complaint", () => logOf(broker).includes("cannot accept"), PATIENCE);
    for (const socket of crowd) socket.destroy();
    await until(
      "answer",
      async () => (await stall(broker, "GET /readyz HTTP/1.0\r\n\r\n")).includes(" 200 "),
      PATIENCE,
    );
    assert.equal((await (await broker.agent("ops")).ask()).status, "pending");
  });
});
