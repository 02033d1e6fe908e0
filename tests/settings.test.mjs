// Settings as people really write them, and one sentence for each that cannot work.
import assert from "node:assert/strict";
import fs from "node:fs";
import path from "node:path";
import { DatabaseSync } from "node:sqlite";
import { describe, test } from "node:test";
import { APPROVALS, Caller } from "./lib/broker.mjs";
import { freePort, until } from "./lib/check.mjs";
import { Machine, PATIENCE } from "./lib/machine.mjs";
import { Postgres } from "./lib/postgres.mjs";
import { replicas } from "./lib/replicas.mjs";

const postgres = await Postgres.start();
const TOKEN = "an-admin-token-for-tests";
const FILE = ".config/needsyou/needsyou.toml";

/** Runs bare `needsyou` in a new home that has these files. `env` and `args` may use the port that is free. */
async function serve(t, { files = {}, env = () => ({}), args = [] }) {
  const port = await freePort();
  const machine = new Machine(undefined, {
    NEEDSYOU_LISTEN: `127.0.0.1:${port}`,
    NEEDSYOU_ADMIN_TOKEN: TOKEN,
    ...env(port),
  });
  for (const [name, content] of Object.entries(files)) {
    fs.mkdirSync(path.dirname(path.join(machine.home, name)), { recursive: true });
    fs.writeFileSync(path.join(machine.home, name), content);
  }
  const running = machine.run(args);
  t.after(() => running.process.kill("SIGKILL"));
  await until(
    "start or failure",
    () => running.process.exitCode !== null || running.stderr.includes(" ready "),
    PATIENCE,
  );
  return { running, home: machine.home, admin: new Caller(`http://127.0.0.1:${port}`, TOKEN) };
}

async function fails(t, options, cause) {
  const { running } = await serve(t, options);
  assert.equal(running.process.exitCode, 1, `it started, despite ${cause}`);
  const { stderr, stdout } = await running;
  assert.match(stderr, cause);
  assert.match(stderr + stdout, /^[^\n]+\n$/, "one line");
  assert.doesNotMatch(stderr, /hunter2/);
}

async function agentOf(admin) {
  return new Caller(admin.url, (await admin.post("/api/tokens", { name: "ops", role: "agent" })).secret);
}

describe("settings", { concurrency: 2 }, () => {
  test("a flag beats the environment, which beats the file, and the working folder is never read", async (t) => {
    const site = (name) => `https://${name}.example.com`;
    const [files, env] = [{ [FILE]: `public_url = "${site("file")}"` }, () => ({ NEEDSYOU_PUBLIC_URL: site("env") })];
    const cases = [
      [{ files, env, args: ["serve", "--public-url", site("flag")] }, site("flag")],
      [{ files, env }, site("env")],
      [{ files, env: () => ({ NEEDSYOU_PUBLIC_URL: "" }) }, site("file")],
      [{ files: { "needsyou.toml": files[FILE] } }],
    ];
    for (const [options, expected] of cases) {
      const { admin } = await serve(t, options);
      assert.equal((await admin.get("/api/session")).publicUrl, expected ?? admin.url);
    }
  });

  test("a file from a Windows editor is read, and its relative folder starts beside it", async (t) => {
    const lines = [
      "\uFEFF# Ours",
      "data_dir = 'kept here'",
      "max_pending = 1 # for now",
      "",
      "[[tool]]",
      "\tmatch = 'nuke'",
      "\ttier = 'blocked'",
    ];
    const { admin, home } = await serve(t, {
      files: { "My Settings/needsyou.toml": lines.join("\r\n") },
      env: () => ({ NEEDSYOU_CONFIG: "~/My Settings/needsyou.toml" }),
    });
    const agent = await agentOf(admin);
    assert.equal((await agent.ask({ toolName: "nuke" })).status, "blocked");
    await agent.ask();
    assert.equal((await agent.post(APPROVALS, { toolName: "t", args: {} })).code, "queue_full");
    assert(fs.existsSync(path.join(home, "My Settings/kept here/needsyou.db")));
  });

  test("values keep working with the spaces, line ends, slashes and capitals that pasting leaves", async (t) => {
    const env = (port) => ({
      NEEDSYOU_LISTEN: ` localhost:${port}\r`,
      NEEDSYOU_ADMIN_TOKEN: `${TOKEN}\n`,
      NEEDSYOU_PUBLIC_URL: "HTTPS://Approvals.Example.com:443/",
      NEEDSYOU_ALLOWED_ORIGINS: "https://a.example.com/, https://B.example.com,\r\n",
      NEEDSYOU_DATA_DIR: "~/data/",
      NEEDSYOU_DATABASE_URL: "sqlite://~/queue.db",
      NEEDSYOU_RATE_PER_MINUTE: "1\r",
      NEEDSYOU_RETAIN_DAYS: "",
      NEEDSYOU_LOG_FORMAT: "Text",
    });
    const { admin, home } = await serve(t, { env });
    const session = await admin.send("GET", "/api/session", undefined, { origin: "https://b.example.com" });
    assert.equal(session.publicUrl, "https://approvals.example.com");
    const agent = await agentOf(admin);
    await agent.ask();
    assert.equal((await agent.post(APPROVALS, { toolName: "t", args: {} })).http, 429);
    assert.deepEqual(
      ["data/agent-token", "queue.db"].filter((file) => !fs.existsSync(path.join(home, file))),
      [],
    );
  });

  test("a bad variable is named, with what it should be", async (t) => {
    const cases = [
      ["LISTEN", "7411", /look like 127/],
      ["PUBLIC_URL", "approvals.example.com", /look like https/],
      ["PUBLIC_URL", "https://example.com/api", /path prefix/],
      ["ALLOWED_ORIGINS", "*", /wildcard/],
      ["ALLOWED_ORIGINS", "https://example.com/chat", /has a path/],
      ["ADMIN_TOKEN", "hunter2", /16 or more/],
      ["DATABASE_URL", "mysql://root:hunter2@127.0.0.1/x", /postgres:/],
      ["DATABASE_URL", "sqlite::memory:", /sqlite:\/\/FILE/],
      ["SWEEP_SECONDS", "30s", /whole number/],
      ["MAX_PENDING", "1,000", /whole number/],
      ["RETAIN_DAYS", "0", /1 or more/],
      ["LOG_FORMAT", "pretty", /text or json/],
    ];
    for (const [name, value, cause] of cases) {
      await fails(
        t,
        { env: () => ({ [`NEEDSYOU_${name}`]: value }) },
        new RegExp(`NEEDSYOU_${name} .*${cause.source}`),
      );
    }
  });

  test("a mistake in the file is given with its line, and the line itself is not repeated", async (t) => {
    const entry = (line) => `# Policy\r\n\r\n[[tool]]\r\nmatch = "pay"\r\n${line}\r\n`;
    const cases = [
      [entry('tier = "block"'), /line 5: .*block.*always_ask/],
      [entry('teir = "blocked"'), /line 5: .*teir/],
      [entry('amount_cents = "total"'), /line 5: .*"\/total"/],
      [entry('agents = ["{a,b}"]'), /line 5: .*one entry for each/],
      [entry('agents = ["intern\u00a0"]'), /line 5: .*white space/],
      ['max_pending = "5"', /line 1: .*whole number/],
      [entry("max_pending = 5"), /line 5: .*max_pending/],
      [entry("tier = “blocked”"), /line 5: .*quote/],
      ['\n[[tool]]\ntier = "allow"', /line 2: .*match/],
      ['[tool]\nmatch = "pay"', /line 1: .*\[\[tool\]\]/],
      ["max_pendng = 5", /line 1: .*max_pendng/],
      ['\nadmin_token = "hunter2hunter2hunter2', /line 2/],
      ["max_pending = 0", /max_pending in the settings file .*1 or more/],
      [Buffer.from("\uFEFFmax_pending = 5", "utf16le"), /needsyou.toml.*UTF-8/],
    ];
    for (const [content, cause] of cases) await fails(t, { files: { [FILE]: content } }, cause);
    await fails(t, { args: ["--config", "missing.toml"] }, /cannot read missing.toml/);
  });

  test("a port that is taken, or a folder or database that cannot be used, is named", async (t) => {
    const { admin } = await serve(t, {});
    await fails(t, { args: ["--listen", new URL(admin.url).host] }, /in use.*NEEDSYOU_LISTEN/);
    await fails(t, { files: { taken: "" }, args: ["--data-dir", "taken/data"] }, /cannot make the data folder/);
    const notes = { "data/needsyou.db": "These are somebody's notes.\n".repeat(100) };
    await fails(t, { files: notes, args: ["--data-dir", "data"] }, /needsyou.db.*not a database/);
    await fails(t, { args: ["--database-url", postgres.url("missing")] }, /"missing" does not exist/);
  });

  test("a database from a newer version is refused, on both engines", async (t) => {
    const url = postgres.database();
    const brokers = await replicas(t, [undefined, url]);
    await Promise.all(brokers.map((broker) => broker.kill()));
    const upgrade = `INSERT INTO _sqlx_migrations (version, description, success, checksum, execution_time)
                     VALUES (9999, 'from the future', TRUE, '', 0)`;
    const file = path.join(brokers[0].env.NEEDSYOU_DATA_DIR, "needsyou.db");
    using db = new DatabaseSync(file);
    db.exec(upgrade.replace("''", "x''"));
    postgres.sql(url, upgrade);
    for (const database of [`sqlite://${file}`, url]) {
      await fails(t, { args: ["--database-url", database] }, /newer version of needsyou \(format 9999\)/);
    }
  });
});
