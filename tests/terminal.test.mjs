// The commands for people.
import assert from "node:assert/strict";
import fs from "node:fs";
import { after, test } from "node:test";
import { APPROVALS, Broker, Caller } from "./lib/broker.mjs";
import { freePort, sleep, until } from "./lib/check.mjs";
import { agentAt, Machine, PATIENCE } from "./lib/machine.mjs";

const broker = await Broker.start();
after(() => broker.kill());
const dana = new Machine(await broker.caller("approver", { name: "Dana" }));
const admin = new Machine(broker.admin);
const CONTROLS = /[\p{Cc}\p{Cf}]/u;
const shell = (command, more) => ({ toolName: "shell", args: { command, cwd: "/app" }, ...more });
const statusOf = async ({ id }) => (await broker.admin.show(id)).status;

test("a card shows the whole command, and an agent's escapes as text", async () => {
  const { id, agent } = await agentAt(broker);
  const middle = Array.from({ length: 500 }, (_, line) => `echo ${line}`);
  const card = await agent.ask(
    shell(["ls \x1b[2J\r\u202e", ...middle, "rm -rf ./data"].join("\n"), { reason: "\x1b]0;title\x07" }),
  );
  const shown = dana.terminal(["show", card.code], { env: { NO_COLOR: "1" } });
  const { stdout } = await shown;
  assert.doesNotMatch(stdout.replaceAll("\r\n", ""), CONTROLS);
  for (const text of [
    card.card.headline,
    ...card.card.command.split("\n"),
    "rm -rf ./data",
    card.card.warnings[0].text,
  ])
    assert(stdout.includes(text), text);
  assert((await dana.terminal(["show", card.code], { env: { TERM: "xterm" } })).stdout.includes("\x1b[1m"));
  const piped = await dana.run(["pending", "--agent", id]);
  assert.deepEqual([piped.stdout.split("\n").length, CONTROLS.test(piped.stdout.replaceAll("\n", ""))], [3, false]);
  assert.deepEqual(JSON.parse((await dana.run(["pending", "--agent", id, "--json"])).stdout).approvals, [
    await broker.admin.show(card.id),
  ]);
});

test("a request is found by whatever was printed for it, but not by a shared prefix", async () => {
  const { id, agent } = await agentAt(broker);
  const cards = await Promise.all(Array.from({ length: 33 }, (_, n) => agent.ask({ args: { n } })));
  const [card] = cards;
  for (const typed of [
    card.id,
    card.id.toUpperCase(),
    card.code.toLowerCase(),
    ` ${card.code} `,
    card.code.slice(2),
    card.code.slice(0, -1),
    card.url,
  ]) {
    assert.equal(JSON.parse((await dana.run(["show", typed, "--json"])).stdout).approval.id, card.id, typed);
  }
  const prefixes = cards.map(({ code }) => code.slice(0, 3));
  const shared = prefixes.find((prefix, place) => prefixes.indexOf(prefix) !== place);
  for (const [typed, why] of [
    [shared, /type more/],
    ["", /no request/],
    ["..", /no request/],
    ["P-", /no request/],
  ]) {
    const { code, stderr } = await dana.run(["allow", typed]);
    assert.deepEqual([code, why.test(stderr)], [1, true], stderr);
  }
  await broker.admin.resolve(card.id, "allow_once");
  assert.equal((await dana.run(["deny", "--all", "--agent", id])).stdout, "Denied 32 requests.\n");
  assert.deepEqual([await statusOf(card), await statusOf(cards[32])], ["allow_once", "deny"]);
});

test("an answer that changed nothing fails and says who was first", async () => {
  const { id, agent } = await agentAt(broker);
  const [denied, cancelled] = [await agent.ask(shell("make")), await agent.ask()];
  assert.equal((await dana.run(["deny", denied.code, "--note", "later"])).code, 0);
  await agent.post(`${APPROVALS}/${cancelled.id}/cancel`);
  const late = await admin.run(["allow", denied.code]);
  assert.deepEqual([late.code, /denied by Dana: later/.test(late.stderr)], [1, true]);
  assert.equal((await dana.run(["deny", cancelled.code])).code, 1);
  assert.match((await dana.run(["history", "--agent", id])).stdout, /^WHEN.*\n.*deny +Dana +\$ make\n$/);
});

test("Always on a destructive card needs confirming, and its rule can be revoked", async () => {
  const { id, agent } = await agentAt(broker);
  const request = { toolName: "delete_branch", args: {} };
  const card = await agent.ask(request);
  assert.match((await dana.run(["allow", card.code, "--always"])).stderr, /--confirm/);
  assert.equal((await dana.run(["allow", card.code, "--always", "--confirm"])).code, 0);
  assert.equal((await agent.ask(request)).status, "allow_once");
  const [rule] = (await dana.run(["rules"])).stdout
    .split("\n")
    .find((row) => row.includes(id))
    .split(" ");
  assert.equal((await dana.run(["rules", "revoke", rule.toUpperCase()])).code, 0);
  assert.equal((await agent.ask(request)).status, "pending");
});

test("show lists each offer with its reach, and allow grants the one that is named", async () => {
  const { id, agent } = await agentAt(broker);
  const pack = (order, to = "Oslo") => agent.ask({ toolName: "pack", args: { order, to } });
  const [exact, varied, sibling, any] = [
    await pack("A1"),
    await pack("A2"),
    await pack("A3"),
    await pack("A4", "Rome"),
  ];
  const { stdout } = await dana.run(["show", exact.code]);
  for (const text of [
    ...exact.offers.map(({ label }) => label),
    "--vary /order",
    "--always tool --confirm",
    "clear 3 other",
  ])
    assert(stdout.includes(text), `${text} in ${stdout}`);
  for (const [args, why] of [
    [["--always", "tool"], /name the request/],
    [["--always", "tool", any.code], /--confirm/],
    [[any.code, "--always", "all"], /no offer `all`/],
    [[any.code, "--always", "--vary", "/colour"], /cannot vary/],
  ])
    assert.match((await dana.run(["allow", ...args])).stderr, why);

  assert((await dana.run(["allow", "--always", exact.code])).stdout.includes(exact.offers[0].label));
  assert.equal(await statusOf(varied), "pending");
  assert.match((await dana.run(["allow", varied.code, "--always", "--vary", "/order"])).stdout, /covers 1 other/);
  assert.deepEqual([await statusOf(sibling), await statusOf(any)], ["allow_once", "pending"]);
  assert.equal((await dana.run(["allow", "--always", "tool", any.code, "--confirm"])).code, 0);
  const rules = (await broker.admin.get("/api/rules")).rules.filter(({ agentId }) => agentId === id);
  assert.deepEqual(rules.map(({ offer }) => offer).sort(), ["same", "same", "tool"]);
  const listed = (await dana.run(["rules"])).stdout;
  for (const { label } of rules) assert(listed.includes(label), label);
});

test("a token is made, rotated and revoked, and only its secret is on standard output", async () => {
  const works = async ({ stdout }) => (await new Caller(broker.url, stdout.trim()).get("/api/session")).http === 200;
  const made = await admin.run(["token", "create", "ci bot", "--agent", "ci", "--expires-in", "7d"]);
  assert(await works(made));
  assert.match((await admin.run(["token", "list"])).stdout, /agent +agent ci .*ci bot/);
  const rotated = await admin.run(["token", "rotate", "ci bot"]);
  assert.deepEqual([await works(made), await works(rotated)], [false, true]);
  assert.equal((await admin.run(["token", "revoke", "ci bot"])).code, 0);
  assert.equal(await works(rotated), false);
});

test("a login is private, works only at a terminal, and never serves an agent's command", async () => {
  const [{ agent }, machine] = [await agentAt(broker), new Machine()];
  const login = async (pasted) => {
    const running = machine.terminal(["login", broker.url]);
    await running.sees("Paste a token");
    running.type(`${pasted}\r`);
    const { code, stdout } = await running;
    assert(!stdout.includes(pasted));
    return code;
  };
  const { url: link } = await broker.admin.post("/api/sign-in-links");
  assert.deepEqual([await login(agent.secret), await login(link), await login(dana.env.NEEDSYOU_TOKEN)], [1, 0, 0]);
  assert.equal(fs.statSync(fs.globSync(`${machine.home}/.local/**/login.json`)[0]).mode & 0o777, 0o600);
  const card = await agent.ask();
  assert.match((await machine.run(["allow", card.code])).stderr, /only at a terminal/);
  assert.equal((await machine.terminal(["ask", "deploy"], { env: { NEEDSYOU_URL: broker.url } })).code, 12);
  assert.match(
    (await machine.terminal(["allow", card.code], { env: { NEEDSYOU_URL: `http://127.0.0.1:${await freePort()}` } }))
      .stdout,
    /not logged in/,
  );
  assert.equal(await statusOf(card), "pending");
  assert.match((await machine.terminal(["allow", card.code])).stdout, /allowed by Dana/);
});

test("on the broker's machine a person at a terminal needs no token, and nobody else gets in", async () => {
  const machine = new Machine(null, { NEEDSYOU_DATA_DIR: broker.env.NEEDSYOU_DATA_DIR });
  for (const command of ["sign-in", "login", "pending"])
    assert.match((await machine.run([command])).stderr, /only at a terminal/);
  const { url } = JSON.parse((await machine.terminal(["sign-in", "--json"])).stdout);
  assert(url.startsWith(broker.url), url);
  assert.equal((await machine.terminal(["token", "list"])).code, 0);
  assert.equal(
    (await machine.terminal(["token", "list"], { env: { NEEDSYOU_URL: `http://localhost:${broker.port}/` } })).code,
    0,
  );
  const file = `${broker.env.NEEDSYOU_DATA_DIR}/login.json`;
  await new Caller(broker.url, JSON.parse(fs.readFileSync(file, "utf8")).token).send("DELETE", "/api/session");
  assert.match((await machine.terminal(["pending"])).stdout, /Run `needsyou login`/);
  assert.deepEqual([(await machine.terminal(["login"])).code, (await machine.terminal(["pending"])).code], [0, 0]);
});

test("behind a proxy, links name the public address and commands on the broker's machine do not need it", async (t) => {
  const publicUrl = `https://127.0.0.1:${await freePort()}/gate`;
  const proxied = await Broker.start({ env: { NEEDSYOU_PUBLIC_URL: publicUrl } });
  t.after(() => proxied.kill());
  const machine = new Machine(null, { NEEDSYOU_DATA_DIR: proxied.env.NEEDSYOU_DATA_DIR });
  assert((await machine.terminal(["sign-in"])).stdout.includes(`${publicUrl}/sign-in/`));
  const asking = machine.run(["ask", "deploy"]);
  const { code } = await until("card", async () => (await proxied.admin.pending())[0], PATIENCE);
  assert.equal((await machine.terminal(["allow", code])).code, 0);
  assert.deepEqual([(await asking).code, asking.stderr.includes(`${publicUrl}/#/`)], [0, true]);
});

test("with an agent's token, an empty list does not pass for an empty queue", async () => {
  const { stdout, stderr } = await (await agentAt(broker)).machine.run(["pending"]);
  assert.deepEqual([/Nothing needs you/.test(stdout), /only its own/.test(stderr)], [false, true]);
});

test("--agent takes the name that cards show, unless two agents share it", async () => {
  const [{ id, agent }, twin] = [await agentAt(broker), await agentAt(broker)];
  const name = `The ${id}`;
  await broker.admin.send("PUT", `/api/agents/${id}`, { name });
  const card = await agent.ask(shell("make named"));
  for (const [command, shown] of [
    [["pending"], card.code],
    [["deny", "--all"], "Denied 1 request"],
    [["history"], "$ make named"],
  ])
    assert((await dana.run([...command, "--agent", name])).stdout.includes(shown), shown);
  assert.match((await dana.run(["history", "--agent", "nobody"])).stdout, /for the agent `nobody`/);
  assert.equal((await twin.machine.run(["pending", "--agent", twin.id])).code, 0);
  await broker.admin.send("PUT", `/api/agents/${twin.id}`, { name });
  assert.match((await dana.run(["pending", "--agent", name])).stderr, /more than one agent is named/);
});

test("a command that finds no broker says how to start one", async () => {
  const { stderr } = await dana.run(["pending"], { env: { NEEDSYOU_URL: `http://127.0.0.1:${await freePort()}` } });
  assert.match(stderr, /cannot reach the broker.*\nStart it with `needsyou serve`/);
});

/** `watch` on one agent's cards. `press` types a key that the screen answers with `text`. */
function watching(t, id, options) {
  const watch = dana.terminal(["watch", "--agent", id], options);
  t.after(() => watch.process.kill("SIGKILL"));
  watch.press = async (key, text) => {
    // A key that comes too soon after something new is ignored, and the screen says so.
    for (;;) {
      await sleep(1100);
      const from = watch.screen().length;
      watch.type(key);
      const since = () => watch.screen().slice(from);
      await until(text, () => since().includes(text) || since().includes("Ignored"), PATIENCE);
      if (since().includes(text)) return;
    }
  };
  return watch;
}

test("watch says what a card is about when its start has scrolled away", async (t) => {
  const { id, agent } = await agentAt(broker);
  await agent.ask(shell(`make tall${"\necho more".repeat(30)}`));
  const watch = watching(t, id, { rows: 24 });
  await watch.sees("Starts above the screen: $ make tall");
});

test("watch answers with single keys and follows a restart", async (t) => {
  const { id, agent } = await agentAt(broker);
  const first = await agent.ask(shell("make one"));
  const watch = watching(t, id);
  const { press } = watch;
  await watch.sees("make one");
  await press("y", `${first.code} was allowed by Dana`);
  await broker.kill();
  await watch.sees("Lost the broker");
  await broker.launch();
  const second = await agent.ask(shell("make two"));
  await watch.sees("make two");
  await press("m", "Deny, saying:");
  watch.type("not yet\r");
  await watch.sees(`${second.code} was denied by Dana: not yet`);
  const third = await agent.ask(shell("make three"));
  await agent.ask(shell("make three"));
  await watch.sees("1 more");
  await press("a", "It would clear 1 other waiting request");
  await press("y", `${third.code} was allowed always`);
  watch.type("q");
  assert.equal((await watch).code, 0);
});

test("in watch, text answers no card, and a note outlives its own", async (t) => {
  const { id, agent } = await agentAt(broker);
  const [first, second] = [await agent.ask(shell("make one")), await agent.ask(shell("make two"))];
  const watch = watching(t, id);
  await watch.sees("1 more");
  await watch.press("yes, go on\r", "│ yes, go on");
  await watch.press("m", "Deny, saying");
  watch.type("use ");
  await broker.admin.resolve(first.id, "allow_once");
  await watch.sees(`${first.code} has ended`);
  watch.type("\x1b[200~yarn\ry\rq\x1b[201~\r");
  await watch.sees(`${first.code} had ended, so nothing was sent`);
  await watch.sees("make two");
  assert.equal(await statusOf(second), "pending");
  await watch.press("m", "brings back your text");
  watch.type("\x1b[A\r");
  assert.equal((await broker.admin.wait(second.id, 15000)).note, "use yarn\ny\nq");
});

test("watch widens an offer, follows its reach, and shows a card again when policy revises it", async (t) => {
  const { id, agent } = await agentAt(broker);
  const ship = (order) => agent.ask({ toolName: "ship", args: { order, to: "Oslo" } });
  const [first, second] = [await ship("A1"), await ship("A2")];
  const watch = watching(t, id);
  await watch.sees("1 more");
  await watch.press("a", "It would clear 0 other waiting requests");
  await watch.press("1", "It would clear 1 other waiting request");
  const third = await ship("A3");
  await watch.sees("It would clear 2 other waiting requests");
  await broker.admin.send("PUT", "/api/tools/ship", { risk: "destructive" });
  await watch.sees(`${first.code} has changed`);
  await watch.press("a", "If you remember it");
  await watch.press("o", "It would clear 2 other waiting requests");
  await watch.press("y", "y again");
  assert.equal(await statusOf(first), "pending");
  await watch.press("y", "It covers 2 other waiting requests too");
  assert.deepEqual(await Promise.all([first, second, third].map(statusOf)), [
    "allow_always",
    "allow_once",
    "allow_once",
  ]);
});

test("a large request is whole in show, and watch says what it leaves out", async (t) => {
  const { id, agent } = await agentAt(broker);
  const filler = "some words here\n".repeat(5000);
  const { code } = await agent.ask({ toolName: "write_file", args: { content: `${filler}the middle\n${filler}` } });
  for (const typed of [code, code.slice(0, -1)]) {
    const { stdout } = await dana.run(["show", typed]);
    assert.deepEqual([stdout.includes("the middle"), stdout.includes("left out")], [true, false]);
  }
  const watch = watching(t, id);
  await watch.sees(`left out above. \`needsyou show ${code}\``);
  assert(!watch.screen().includes("the middle"));
  await watch.press("w", "the middle");
});

test("lists follow pages that end early", async (t) => {
  const crowded = await Broker.start();
  t.after(() => crowded.kill());
  const [agents, machine, cards] = [
    [await crowded.agent("one"), await crowded.agent("two")],
    new Machine(crowded.admin),
    [],
  ];
  const content = "some words here ".repeat(1900);
  for (let n = 0; n < 150; n++) cards.push(await agents[n % 2].ask({ toolName: "write_file", args: { n, content } }));
  assert((await crowded.admin.get(APPROVALS)).nextCursor);
  const lines = async (...args) => (await machine.run(args)).stdout.trim().split("\n").slice(1);
  const listed = await lines("pending");
  assert.deepEqual([listed.length, listed.every((row) => row.length < 1100)], [150, true]);
  assert.equal((await machine.run(["deny", cards.at(-1).code.slice(0, -1)])).code, 0);
  assert.equal((await machine.run(["deny", "--all"])).stdout, "Denied 149 requests.\n");
  assert.match((await machine.run(["allow", cards[0].code.slice(0, -1)])).stderr, /changed nothing/);
  assert.equal((await lines("history", "--limit", "140")).length, 140);
});

test("watch into a pipe prints each event, and ends when its token is revoked", async () => {
  const [{ id, agent }, watcher] = [await agentAt(broker), await broker.caller("approver")];
  const card = await agent.ask();
  const watch = new Machine(watcher).run(["watch", "--agent", id, "--json"]);
  await until("snapshot", () => watch.stdout, PATIENCE);
  await broker.admin.resolve(card.id, "deny");
  await until("ending", () => watch.stdout.includes("approval.resolved"), PATIENCE);
  await broker.admin.send("DELETE", `/api/tokens/${watcher.id}`);
  const { code, stdout } = await watch;
  assert.deepEqual(
    [
      code,
      stdout
        .trim()
        .split("\n")
        .map((line) => JSON.parse(line).approval.status),
    ],
    [1, ["pending", "deny"]],
  );
});

test("completions load in the shell", async () => {
  const { stdout } = await dana.run(["completions", "bash"]);
  assert.match((await dana.start("bash", [], { input: `${stdout}\ncomplete -p needsyou` })).stdout, /-F _needsyou/);
});
