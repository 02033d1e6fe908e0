// Lost events, races and crashes, on the cue that only a scripted Gateway gives.
import assert from "node:assert/strict";
import fs from "node:fs";
import path from "node:path";
import { DatabaseSync } from "node:sqlite";
import { describe, test } from "node:test";
import { APPROVALS } from "./lib/broker.mjs";
import { refusal, silence } from "./lib/fake-gateway.mjs";
import { cardWith, ending, endingOf, eventsOf, eventually, fakeScene, link, rowOf } from "./lib/mirror.mjs";

describe("the mirror", { concurrency: 3 }, () => {
  test("loses nothing while the database is locked", async (t) => {
    const { gateway, broker, person } = await fakeScene(t);
    const data = broker.env.NEEDSYOU_DATA_DIR;
    const database = new DatabaseSync(
      path.join(
        data,
        fs.readdirSync(data).find((name) => /\.(db|sqlite)$/.test(name)),
      ),
      { timeout: 5000 },
    );
    database.exec("BEGIN IMMEDIATE");
    const [waiting, brief] = [gateway.raise(), gateway.raise({ command: "ls", cwd: "/kept" })];
    gateway.end(brief, "allow-once", { resolvedBy: "phone" });
    assert.match((await link(person, "blind")).detail, /database/);
    database.close();
    await link(person, "connected");
    assert.deepEqual(
      (await person.pending()).map(({ id }) => id),
      [waiting],
    );
    assert.deepEqual(await ending(person, brief), ["allow_once", "gateway phone"]);
    assert.equal(JSON.parse((await person.show(brief)).argsSummary).cwd, "/kept");
  });

  test("keeps what an event said, though a listing, a lost race or the history tells of the ending first", async (t) => {
    const { gateway, person } = await fakeScene(t);
    const [listed, raced, stuck] = [gateway.raise(), gateway.raise(), gateway.raise()];
    await rowOf(person, stuck);
    // While the record of `stuck` is held back, the broker handles no later event.
    const [asked, release] = [Promise.withResolvers(), Promise.withResolvers()];
    gateway.overrides["approval.get"] = ({ id }, usual) => {
      if (id !== stuck) return usual();
      delete gateway.overrides["approval.get"];
      asked.resolve();
      return release.promise.then(usual);
    };
    let brief;
    gateway.overrides["exec.approval.list"] = async (_, usual) => {
      delete gateway.overrides["exec.approval.list"];
      gateway.end(stuck, "deny");
      await asked.promise;
      brief = gateway.raise({ command: "ls", cwd: "/kept" });
      for (const id of [listed, raced, brief]) gateway.end(id, "allow-once", { resolvedBy: "phone" });
      await person.resolve(raced, "deny");
      return usual();
    };
    gateway.overrides["approval.history"] = (_, usual) => {
      if (brief) person.resolve(stuck, "deny").then(release.resolve);
      return usual();
    };
    gateway.gap();
    await release.promise;
    for (const id of [listed, raced, brief])
      assert.deepEqual(await ending(person, id), ["allow_once", "gateway phone"]);
    assert.equal(JSON.parse((await person.show(brief)).argsSummary).cwd, "/kept");
  });

  for (const [reason, state] of [
    ["gateway-restarting", "restarting"],
    ["gateway-suspending", "unreachable"],
  ]) {
    test(`while ${reason}, sends an answer only if it is sure of the request`, async (t) => {
      const { gateway, person } = await fakeScene(t);
      const [plain, ended] = [gateway.raise(), gateway.raise()];
      const picky = gateway.raise({ title: "Send", allowedDecisions: ["deny"] }, { kind: "plugin" });
      await rowOf(person, gateway.raise({ command: "ls" }, { id: "reused", createdAtMs: 1 }));
      gateway.drain(reason);
      gateway.raise({ command: "rm -r work" }, { id: "reused" });
      gateway.end(ended, "deny");
      assert.match((await link(person, state)).detail, /restarting|suspended/);
      const refusals = await Promise.all([ended, "reused", picky].map((id) => person.resolve(id, "allow_once")));
      assert.deepEqual(
        refusals.map(({ code }) => code),
        ["gateway_unavailable", "gateway_unavailable", "decision_not_offered"],
      );
      assert.deepEqual(endingOf((await person.resolve(plain, "allow_once")).approval), ["allow_once", "person robin"]);
      assert.equal(gateway.called("approval.resolve").length, 1);
    });
  }

  test("finds a request whose event was lost without a trace", async (t) => {
    const { gateway, person } = await fakeScene(t);
    assert.equal((await rowOf(person, gateway.raise(undefined, { quietly: true }))).status, "pending");
  });

  test("keeps the name and the note through a crash between relaying and storing", async (t) => {
    const { gateway, broker, person } = await fakeScene(t);
    const [taken, lost] = [gateway.raise(), gateway.raise()];
    await rowOf(person, lost);
    gateway.overrides["approval.resolve"] = async ({ id }, usual) => {
      await broker.kill();
      if (id === taken) usual();
      else gateway.end(id, "allow-once");
    };
    for (const id of [taken, lost]) {
      await assert.rejects(person.resolve(id, "allow_once", { note: "checked" }));
      await eventually("ending", () => gateway.record(id).status === "allowed");
      await broker.launch();
      await broker.linked();
    }
    const rows = [await person.show(taken), await person.show(lost)];
    assert.deepEqual(
      rows.map((row) => [...endingOf(row), row.note]),
      [
        ["allow_once", "person robin", "checked"],
        ["allow_once", "gateway another client", null],
      ],
    );
  });

  test("finishes relaying for a client that has hung up", async (t) => {
    const { gateway, broker, person } = await fakeScene(t);
    const { id } = await rowOf(person, gateway.raise());
    const [client, gone] = [new AbortController(), Promise.withResolvers()];
    gateway.overrides["approval.get"] = (_, usual) => {
      client.abort();
      return gone.promise.then(usual);
    };
    const headers = { authorization: `Bearer ${person.secret}`, "content-type": "application/json" };
    const request = { method: "POST", headers, body: '{"decision":"deny"}', signal: client.signal };
    await assert.rejects(fetch(`${broker.url}${APPROVALS}/${id}/resolve`, request));
    await person.pending();
    gone.resolve();
    assert.deepEqual(await ending(person, id), ["deny", "person robin"]);
  });

  test("records what the Gateway did with an answer, not what was sent", async (t) => {
    const { gateway, person } = await fakeScene(t);
    const [malformed, cutOff] = [gateway.raise(), gateway.raise()];
    await rowOf(person, cutOff);
    gateway.overrides["approval.resolve"] = ({ id }) => {
      if (id === cutOff) return silence(gateway.hangUp());
      gateway.requests.get(id).ending = { status: "denied", decision: "deny", reason: "malformed-verdict" };
      return { applied: true, approval: gateway.record(id) };
    };
    const { approval, alreadyResolved } = await person.resolve(malformed, "allow_once");
    assert.deepEqual([...endingOf(approval), alreadyResolved], ["cancelled", "malformed-verdict", true]);
    assert.match((await person.resolve(cutOff, "allow_once")).error, /did not confirm/);
    await eventually("new connection", () => gateway.called("connect").length === 2);
    await link(person, "connected");
    assert.deepEqual([(await person.show(cutOff)).status, gateway.called("approval.resolve").length], ["pending", 2]);
  });

  test("neither loses nor revives a request that changes during a listing", async (t) => {
    const { gateway, person } = await fakeScene(t);
    const ends = gateway.raise(undefined, { quietly: true });
    const witness = gateway.raise(undefined, { quietly: true });
    let begins;
    gateway.overrides["exec.approval.list"] = async (_, usual) => {
      delete gateway.overrides["exec.approval.list"];
      const stale = usual();
      begins = gateway.raise();
      gateway.end(ends, "deny");
      await ending(person, ends);
      return stale;
    };
    gateway.gap();
    await rowOf(person, witness);
    assert.deepEqual(
      (await person.pending()).map(({ id }) => id),
      [begins, witness],
    );
    assert.deepEqual(await eventsOf(person, ends), ["approval.resolved"]);
  });

  test("retires nothing on a failed list, and says that it cannot see", async (t) => {
    const { gateway, person } = await fakeScene(t);
    const { id } = await rowOf(person, gateway.raise());
    gateway.requests.clear();
    gateway.overrides["exec.approval.list"] = () => Promise.reject(refusal("STORAGE"));
    gateway.gap();
    assert.match((await link(person, "blind")).detail, /cannot be listed/);
    assert.equal((await person.show(id)).status, "pending");
    gateway.overrides = {};
    assert.deepEqual(await ending(person, id), ["cancelled", "not-found"]);
  });

  test("corrects an expiry that it had guessed, and nothing else", async (t) => {
    const { gateway, person } = await fakeScene(t);
    const { id } = await rowOf(person, gateway.raise(undefined, { expiresAtMs: Date.now() + 500 }));
    assert.deepEqual(endingOf(await person.wait(id)), ["expired", "unconfirmed"]);
    gateway.end(id, "allow-once", { quietly: true });
    gateway.gap();
    assert.deepEqual(await ending(person, id), ["allow_once", "gateway another client"]);
    gateway.requests.get(id).ending = null;
    gateway.end(id, "deny");
    const witness = gateway.raise();
    gateway.end(witness, "deny");
    await ending(person, witness);
    assert.deepEqual(await eventsOf(person, id), ["approval.requested", "approval.resolved", "approval.corrected"]);
    assert.equal((await person.show(id)).status, "allow_once");
  });

  test("keeps a redelivery on its row, and gives a reused id a row that inherits nothing", async (t) => {
    const { gateway, person } = await fakeScene(t);
    for (const _ of [1, 2]) gateway.raise({ command: "ls" }, { id: "same", createdAtMs: 1 });
    await rowOf(person, gateway.raise({ command: "pwd" }, { id: "witness" }));
    gateway.raise({ command: "rm -r work" }, { id: "same", quietly: true });
    assert.deepEqual(endingOf((await person.resolve("same", "allow_once")).approval), ["cancelled", "not-found"]);
    assert.deepEqual(gateway.called("approval.resolve"), []);
    gateway.gap();
    const { id } = await cardWith(person, "rm -r work");
    assert.match(id, /^same~\d+$/);
    assert.deepEqual(
      (await person.pending()).map((row) => row.id),
      ["witness", id],
    );
    await person.resolve(id, "deny");
    assert.deepEqual(gateway.called("approval.resolve"), [{ id: "same", kind: "exec", decision: "deny" }]);
  });

  test("imports many pages of missed endings, each once and oldest first", async (t) => {
    const { gateway, broker, person } = await fakeScene(t);
    await broker.kill();
    const ids = Array.from({ length: 230 }, () => gateway.raise());
    for (const id of ids) gateway.end(id, "deny");
    await broker.launch();
    await broker.linked();
    await broker.kill();
    await broker.launch();
    await broker.linked();
    assert.deepEqual((await person.get(`${APPROVALS}?status=all`)).approvals.map(({ id }) => id).reverse(), ids);
  });

  test("says so when the Gateway's clock is so far behind that its cards expire unseen", async (t) => {
    const { gateway, person } = await fakeScene(t);
    gateway.raise(undefined, { createdAtMs: Date.now() - 600000, expiresAtMs: Date.now() - 480000 });
    gateway.gap();
    assert.match((await link(person, "blind")).fix, /clocks/);
  });
});
