// The database as something that an operator starts, copies, moves and upgrades.
import assert from "node:assert/strict";
import fs from "node:fs";
import path from "node:path";
import { DatabaseSync } from "node:sqlite";
import { describe, test } from "node:test";
import { APPROVALS, Caller } from "./lib/broker.mjs";
import { freePort, scratch, until } from "./lib/check.mjs";
import { Load } from "./lib/load.mjs";
import { Machine, PATIENCE } from "./lib/machine.mjs";
import { logOf } from "./lib/mirror.mjs";
import { Postgres } from "./lib/postgres.mjs";
import { replicas } from "./lib/replicas.mjs";

const postgres = await Postgres.start();
await postgres.addUser("dana", "hunter2");
const pooler = await postgres.pooler("dana", "hunter2");

const ids = (rows) => rows.map(({ id }) => id);
const filesOf = (file) => fs.readdirSync(path.dirname(file)).filter((name) => name.startsWith(path.basename(file)));
const signIn = (machine) => machine.terminal(["sign-in"]);

/** A broker on SQLite with one card waiting, and its operator's machine. */
async function start(t) {
  const [broker] = await replicas(t, [undefined]);
  const agent = await broker.agent("ops");
  const file = path.join(broker.env.NEEDSYOU_DATA_DIR, "needsyou.db");
  return { broker, agent, row: await agent.ask(), file, machine: new Machine(broker.admin, broker.env) };
}

/** The requests in this one file, with no journal beside it. */
function storedIn(file) {
  const copy = path.join(scratch(), "copy.db");
  fs.copyFileSync(file, copy);
  using db = new DatabaseSync(copy);
  assert.equal(db.prepare("PRAGMA integrity_check").get().integrity_check, "ok");
  return ids(db.prepare("SELECT id FROM tool_call_approvals ORDER BY num").all());
}

describe("a SQLite file", { concurrency: 3 }, () => {
  for (const signal of ["SIGTERM", "SIGINT"]) {
    test(`is whole and alone after ${signal}, and after each command that opens it`, async (t) => {
      const { broker, agent, row, file, machine } = await start(t);
      await Promise.all(Array.from({ length: 8 }, () => agent.show(row.id)));
      assert.equal(await broker.stop(signal), 0);
      const commands = [() => {}, signIn, () => machine.doctor(), () => machine.run(["backup", "copy.db"])];
      for (const command of commands) {
        await command(machine);
        assert.deepEqual([filesOf(file), storedIn(file)], [["needsyou.db"], [row.id]]);
      }
    });
  }

  test("is whole after a stop even if another program has it open", async (t) => {
    const { broker, row, file } = await start(t);
    using db = new DatabaseSync(file, { timeout: PATIENCE });
    db.exec("SELECT 1 FROM events");
    await broker.stop();
    assert.deepEqual(storedIn(file), [row.id]);
  });

  const move = (from, to) => {
    fs.renameSync(from, to);
    return to;
  };
  const remove = (suffix) => (file) => {
    fs.rmSync(file + suffix);
    return suffix && file;
  };
  // Each gives the file that should still have every acknowledged request, if there can be one.
  const mishaps = [
    ["is deleted", remove(""), /needsyou.db was deleted/],
    ["loses its journal", remove("-wal"), /needsyou.db-wal was deleted/],
    ["loses its journal's index", remove("-shm"), /needsyou.db-shm was deleted/],
    ["is moved", (file) => move(file, `${file}.moved`), /needsyou.db was deleted or moved/],
    ["moves with its folder", (file) => `${move(path.dirname(file), `${path.dirname(file)}2`)}/needsyou.db`, /moved/],
  ];
  for (const [what, mishap, cause] of mishaps) {
    test(`that ${what} takes no more writes, and the broker says why`, async (t) => {
      const { broker, agent, row, file } = await start(t);
      const kept = mishap(file);
      const replies = [
        await broker.admin.resolve(row.id, "allow_once"),
        await agent.post(APPROVALS, { toolName: "pay", args: {} }),
        await agent.get("/readyz"),
        await agent.get(`${APPROVALS}/${row.id}`),
      ];
      for (const { http, error } of replies) assert(http === 503 && cause.test(error), `${http} ${error}`);
      assert.match(logOf(broker), cause);
      await broker.kill();
      if (kept) assert.deepEqual(storedIn(kept), [row.id]);
    });
  }

  for (const replace of [fs.renameSync, fs.copyFileSync]) {
    test(`that is replaced by ${replace.name} is noticed, and its replacement is not harmed`, async (t) => {
      const { broker, agent, row, file } = await start(t);
      const earlier = path.join(broker.dir, "earlier.db");
      await broker.stop();
      fs.copyFileSync(file, earlier);
      await broker.launch();
      await agent.ask();
      replace(earlier, file);
      assert.match((await agent.post(APPROVALS, { toolName: "pay", args: {} })).error, /replaced|overwritten/);
      assert.equal((await agent.get("/readyz")).http, 503);
      await broker.stop();
      await broker.launch();
      assert.deepEqual(await broker.admin.pending(), [row]);
    });
  }

  test("has one broker, by whatever path, and the operator's commands work beside it", async (t) => {
    const { broker, row, file, machine } = await start(t);
    const [symbolic, hard] = ["symbolic.db", "hard.db"].map((name) => path.join(scratch(), name));
    fs.symlinkSync(file, symbolic);
    fs.linkSync(file, hard);
    assert.match((await signIn(machine)).stdout, /\/sign-in\//);
    assert.equal((await machine.run(["backup", "copy.db"])).code, 0);
    assert.equal((await machine.doctor()).failed, "");
    const second = async (path) => {
      const env = { NEEDSYOU_LISTEN: `127.0.0.1:${await freePort()}`, NEEDSYOU_DATABASE_URL: `sqlite://${path}` };
      const { code, stderr } = await new Machine(undefined, env).run(["serve"]);
      assert(code === 1 && /another needsyou is serving it/.test(stderr), stderr);
    };
    await Promise.all([file, symbolic, hard].map(second));
    assert((await broker.admin.resolve(row.id, "deny")).ok);
  });

  test("with a damaged row is served, and the log names the row once", async (t) => {
    const { broker, agent, row, file } = await start(t);
    const sound = await agent.ask();
    await broker.stop();
    using db = new DatabaseSync(file, { timeout: PATIENCE });
    const { num } = db.prepare("UPDATE tool_call_approvals SET card = x'ff' WHERE id = ? RETURNING num").get(row.id);
    await broker.launch();
    assert.deepEqual((await broker.admin.get(`${APPROVALS}?status=all`)).approvals, [sound]);
    assert.deepEqual(logOf(broker).match(/tool_call_approvals with num = \d+ is damaged/g), [
      `tool_call_approvals with num = ${num} is damaged`,
    ]);
  });

  test("of an older format is migrated by no command, nor by a broker while another program has it open", async () => {
    const env = { NEEDSYOU_DATA_DIR: scratch(), NEEDSYOU_LISTEN: `127.0.0.1:${await freePort()}` };
    const [file, machine] = [path.join(env.NEEDSYOU_DATA_DIR, "needsyou.db"), new Machine(undefined, env)];
    using older = new DatabaseSync(file, { timeout: PATIENCE });
    older.exec("PRAGMA journal_mode = WAL; CREATE TABLE _sqlx_migrations (version BIGINT)");
    const changes = older.prepare("PRAGMA data_version");
    const before = changes.get();

    assert.equal((await machine.run(["backup", "copy.db"])).code, 0);
    const { findings } = await machine.doctor({ env: { NEEDSYOU_URL: `http://${env.NEEDSYOU_LISTEN}` } });
    assert.match(findings[0].text, /older format/);
    assert.match((await signIn(machine)).stdout, /older format; restart the broker/);
    assert.match((await machine.run(["serve"])).stderr, /another program has it open/);
    assert.deepEqual(changes.get(), before);
  });
});

describe("PostgreSQL", () => {
  const asDana = (url, port, password = "hunter2") =>
    Object.assign(new URL(url), { username: "dana", password, port }).href;

  async function serve(t, url) {
    const [listen, token] = [`127.0.0.1:${await freePort()}`, crypto.randomUUID()];
    const env = { NEEDSYOU_DATABASE_URL: url, NEEDSYOU_LISTEN: listen, NEEDSYOU_ADMIN_TOKEN: token };
    const running = new Machine(undefined, env).run(["serve"]);
    t.after(() => running.process.kill("SIGKILL"));
    const says = async (words) => {
      await until(`${words} in the log`, () => words.test(running.stderr) || running.process.exitCode, PATIENCE);
      assert.match(running.stderr, words);
    };
    return { running, says, admin: new Caller(`http://${listen}`, token) };
  }

  test("is waited for, with or without a pooler, and a signal ends the wait", async (t) => {
    const url = postgres.database();
    await postgres.kill();
    const ports = [postgres.port, postgres.port, pooler];
    const [impatient, ...patient] = await Promise.all(ports.map((port) => serve(t, asDana(url, port))));
    await impatient.says(/waiting for PostgreSQL at 127.0.0.1.*refused/);
    impatient.running.process.kill("SIGTERM");
    const { code, stderr } = await impatient.running;
    assert(code === 0 && !stderr.includes("hunter2"), stderr);

    postgres.launchHalfway();
    for (const { says } of patient) await says(/waiting for PostgreSQL.*the database system is/);
    await postgres.kill();
    await postgres.launch();
    for (const { says, admin } of patient) {
      await says(/ ready /);
      assert((await admin.get("/readyz")).ok);
    }
  });

  test("is not waited for when the password is wrong", async (t) => {
    for (const port of [postgres.port, pooler]) {
      const { code, stderr } = await (await serve(t, asDana(postgres.url(), port, "hunter3"))).running;
      assert(code === 1 && /^[^\n]*authentication failed[^\n]*\n$/.test(stderr), stderr);
    }
  });

  test("serves replicas through PgBouncer, and again on the connections that they leave", async (t) => {
    const brokers = await replicas(t, Array(2).fill(asDana(postgres.database(), pooler)));
    await brokers[0].stop();
    await brokers[0].launch();
    const load = (await Load.on(t, brokers)).start();
    await load.advance(20);
    assert.deepEqual(await load.finish(t), []);
    for (const broker of brokers) assert.doesNotMatch(logOf(broker), /ERROR/);
  });

  test("in an older format is not migrated by a command", async (t) => {
    const url = postgres.database();
    const [broker] = await replicas(t, [url]);
    postgres.sql(url, "DELETE FROM _sqlx_migrations");
    const machine = new Machine(broker.admin, broker.env);
    assert.match((await machine.doctor()).findings[0].text, /older format/);
    assert.match((await signIn(machine)).stdout, /older format/);
    assert.equal(postgres.sql(url, "SELECT count(*) FROM _sqlx_migrations"), "0");
  });
});
