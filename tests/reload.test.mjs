// SIGHUP: a reload, unless the broker's terminal has closed.
import assert from "node:assert/strict";
import fs from "node:fs";
import path from "node:path";
import { describe, test } from "node:test";
import { binary } from "./lib/broker.mjs";
import { freePort, until } from "./lib/check.mjs";
import { Machine, PATIENCE } from "./lib/machine.mjs";
import { brokerFor, logOf } from "./lib/mirror.mjs";
import { notify, recorder } from "./lib/receivers.mjs";

const tool = (match, tier) => `[[tool]]\nmatch = "${match}"\ntier = "${tier}"\n`;
const webhook = ({ url }, more) => notify({ kind: "webhook", url, events: ["approval.requested"], ...more });
const subjects = ({ attempts }) => attempts.map(({ json }) => json.data.subject);

/** Changes the settings, and gives what the broker logs of that. */
async function reload(broker, config) {
  const before = logOf(broker).length;
  fs.writeFileSync(broker.env.NEEDSYOU_CONFIG, config);
  broker.process.kill("SIGHUP");
  await until("reload", () => logOf(broker).slice(before).includes("reloaded"), PATIENCE);
  return logOf(broker).slice(before);
}

describe("SIGHUP", { concurrency: 3 }, () => {
  test("replaces policy and targets, and leaves alone a delivery to a target that stays", async (t) => {
    const answer = Promise.withResolvers();
    const [removed, kept, added] = [await recorder(), await recorder(() => answer.promise), await recorder()];
    const broker = await brokerFor(t, { config: tool("read", "allow") + webhook(removed) + webhook(kept) });
    const agent = await broker.agent("ops");
    const first = await agent.ask();
    await until("attempts", () => removed.attempts.length && kept.attempts.length, PATIENCE);

    const said = await reload(broker, tool("send_email", "destructive") + webhook(kept) + webhook(added));
    assert.doesNotMatch(said, /restart|not reloaded/);
    answer.resolve(200);
    const second = await agent.ask({ toolName: "read" });
    assert.deepEqual([second.status, (await agent.show(first.id)).tier], ["pending", "destructive"]);
    await Promise.all([kept.takes(2), added.takes(1)]);
    assert.deepEqual([removed, kept, added].map(subjects), [[first.id], [first.id, second.id], [second.id]]);
  });

  test("takes up a target's new secret and events, and sends what it had yet to take", async (t) => {
    const receiver = await recorder(({ headers }) => (headers["webhook-signature"] ? 200 : 401));
    const broker = await brokerFor(t, { config: webhook(receiver) });
    const { id } = await (await broker.agent("ops")).ask();
    await until("attempt", () => receiver.attempts.length, PATIENCE);
    await reload(broker, webhook(receiver, { secret: "a".repeat(32), events: ["approval.requested", "rule.created"] }));
    assert.equal((await receiver.takes(1))[0].json.data.subject, id);
  });

  test("keeps both if either is wrong, and says why", async (t) => {
    const [old, added] = [await recorder(), await recorder()];
    const broker = await brokerFor(t, { config: tool("nuke", "blocked") + webhook(old) });
    const agent = await broker.agent("ops");
    for (const [config, cause] of [
      [tool("nuke", "alow") + webhook(added), /not reloaded.*line 3.*alow/],
      [tool("nuke", "allow") + webhook(added) + webhook(added), /not reloaded.*are the same/],
    ]) {
      assert.match(await reload(broker, config), cause);
      assert.equal((await agent.ask({ toolName: "nuke" })).status, "blocked");
    }
    await agent.ask();
    await old.takes(1);
    assert.deepEqual(added.attempts, []);
  });

  test("names the other changed settings, and none of their values", async (t) => {
    const broker = await brokerFor(t, { config: "max_pending = 5\nretain_days = 9\n" });
    const said = await reload(broker, 'max_pending = 6\nretain_days = 9\ngateway_token = "hunter2"\n');
    assert.match(said, /take a restart: max_pending, gateway_token\n/);
    assert.doesNotMatch(said, /hunter2/);
  });

  /** A broker that a shell started on a terminal of its own, by way of `wrapper` if there is one. */
  async function onTerminal(t, wrapper = "") {
    const url = `127.0.0.1:${await freePort()}`;
    const machine = new Machine(undefined, { NEEDSYOU_LISTEN: url, NEEDSYOU_DATA_DIR: "data" });
    const command = `echo $$ >pid; exec ${wrapper} '${binary}' serve`;
    const terminal = machine.start("script", ["-qefc", command, "/dev/null"], { input: null });
    const file = (name) => path.join(machine.home, name);
    const isReady = () =>
      fetch(`http://${url}/readyz`).then(
        ({ ok }) => ok,
        () => false,
      );
    await until("broker", isReady, PATIENCE);
    const pid = Number(fs.readFileSync(file("pid"), "utf8"));
    t.after(async () => (await isReady()) && process.kill(pid, "SIGKILL"));
    return { terminal, file, isReady, pid };
  }

  test("reloads a broker on a terminal, and stops it in good order once that closes", async (t) => {
    const { terminal, file, isReady, pid } = await onTerminal(t);
    process.kill(pid, "SIGHUP");
    await until("reload", () => terminal.stdout.includes("reloaded"), PATIENCE);
    terminal.process.kill("SIGKILL");
    await until("whole database", () => !fs.existsSync(file("data/needsyou.db-wal")), PATIENCE);
    assert(!(await isReady()));
  });

  test("does not stop a broker under nohup when its terminal closes", async (t) => {
    const { terminal, file, isReady } = await onTerminal(t, "nohup");
    terminal.process.kill("SIGKILL");
    await until("reload", () => fs.readFileSync(file("nohup.out"), "utf8").includes("reloaded"), PATIENCE);
    assert(await isReady());
  });
});
