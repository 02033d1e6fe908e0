// A real Gateway that starts out never asking, in the hands of its operator. Each test builds on the one before.
import assert from "node:assert/strict";
import fs from "node:fs";
import path from "node:path";
import { after, test } from "node:test";
import { Broker } from "./lib/broker.mjs";
import { Gateway } from "./lib/gateway.mjs";
import { Machine } from "./lib/machine.mjs";
import { cardWith, endingOf, eventually, link } from "./lib/mirror.mjs";

const gateway = await Gateway.start({ exec: { host: "auto", grantExpiryDays: 1 } });
const broker = await Broker.start({ gateway });
const person = await broker.caller("approver", { name: "robin" });
after(() => Promise.all([broker.kill(), gateway.kill()]));

const read = (file) => fs.readFileSync(file, "utf8");

test("the command that we print turns asking on, and leaves the host alone", async () => {
  const [, command] = (await new Machine(person).run(["pending"])).stderr.match(/`(openclaw .*?)`/);
  for (const page of ["README.md", "docs/openclaw.md"])
    assert(read(new URL(`../${page}`, import.meta.url)).includes(command), page);
  await gateway.cli(command.split(" ").slice(1));
  assert.equal(JSON.parse(read(path.join(gateway.dir, "openclaw.json"))).tools.exec.host, "auto");
  const { agents } = await link(person, ({ neverAsks }) => !neverAsks);
  assert.deepEqual(agents, [{ id: "main", asks: true, runsOnTimeout: false }]);

  const file = path.join(gateway.dir, "asked");
  const run = await gateway.agentRuns(`touch ${file}`);
  await person.resolve((await cardWith(person, file)).id, "deny");
  await run.reply();
  assert(!fs.existsSync(file));
});

test("a scheduled job's grant lasts no longer than the operator allows", async () => {
  const file = path.join(gateway.dir, "nightly");
  await gateway.jobRuns("nightly", `touch ${file}`);
  const { id, card } = await cardWith(person, file);
  assert.equal(card.always.label, "Let this scheduled job run this command for 1 day");
  await person.resolve(id, "allow_always");
  await eventually("file", () => fs.existsSync(file));
  const [grant] = (await gateway.operator.call("exec.approval.grants.list")).grants;
  assert.equal(Math.round((grant.expiresAtMs - grant.createdAtMs) / 86400000), 1);
});

test("while the Gateway drains for a restart, the status says so and an answer goes through", async () => {
  const file = path.join(gateway.dir, "drained");
  await gateway.agentRuns(`touch ${file}`);
  const { id } = await cardWith(person, file);
  // As a service manager restarts it.
  gateway.process.kill("SIGTERM");
  assert.match((await link(person, "restarting")).detail, /restarting/);
  const { approval, alreadyResolved } = await person.resolve(id, "allow_once");
  assert.deepEqual([...endingOf(approval), alreadyResolved], ["allow_once", "person robin", false]);
  await eventually("file", () => fs.existsSync(file));
  await link(person, "unreachable");
});
