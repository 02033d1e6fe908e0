// `mcp` and `mcp-proxy`, with the official SDK's client and a real server from npm.
import assert from "node:assert/strict";
import fs from "node:fs";
import { after, test } from "node:test";
import { Broker, binary } from "./lib/broker.mjs";
import { library, until } from "./lib/check.mjs";
import { agentAt, PATIENCE } from "./lib/machine.mjs";

const { Client } = library("@modelcontextprotocol/sdk/client/index.js");
const { StdioClientTransport } = library("@modelcontextprotocol/sdk/client/stdio.js");
const { ListRootsRequestSchema } = library("@modelcontextprotocol/sdk/types.js");
const filesystem = library.resolve("@modelcontextprotocol/server-filesystem/dist/index.js");

const broker = await Broker.start();
after(() => broker.kill());

async function connect(t, { env, home }, args, client = new Client({ name: "test", version: "1" })) {
  await client.connect(new StdioClientTransport({ command: binary, args, env, cwd: home, stderr: "ignore" }));
  t.after(() => client.close());
  return client;
}
const proxy = (t, machine, ...flags) =>
  connect(t, machine, ["mcp-proxy", ...flags, "--", process.execPath, filesystem, machine.home]);
const json = async (result) => JSON.parse((await result).content[0].text);
const write = (machine) => ({ name: "write_file", arguments: { path: `${machine.home}/a.txt`, content: "hello" } });
const written = (machine) => fs.existsSync(`${machine.home}/a.txt`);
const becomes = (id, status) => until(status, async () => (await broker.admin.show(id)).status === status, PATIENCE);
const lines = (messages) =>
  messages
    .map((message) => `${typeof message === "string" ? message : JSON.stringify({ jsonrpc: "2.0", ...message })}\n`)
    .join("");

test("a model asks, is told that it is pending, and waits on for the answer", async (t) => {
  const { machine, answer } = await agentAt(broker);
  const client = await connect(t, machine, ["mcp", "--hold", "2"]);
  assert.deepEqual(
    (await client.listTools()).tools.map(({ name }) => name),
    ["request_approval", "wait_for_approval", "permission_prompt"],
  );
  const wait = (id) => json(client.callTool({ name: "wait_for_approval", arguments: { id } }));
  for (const [decision, status] of [
    ["deny", "denied"],
    ["allow_once", "allowed"],
  ]) {
    const pending = await json(
      client.callTool({ name: "request_approval", arguments: { tool: "pay", args: { total: 12.5 }, reason: "rent" } }),
    );
    assert.equal(pending.status, "pending");
    const card = await answer(decision, { note: "a note" });
    assert.deepEqual([card.code, card.argsSummary], [pending.id, '{"total":12.5}']);
    const ended = await wait(pending.id);
    assert.deepEqual(
      [ended.status, ended.note, Boolean((await broker.admin.show(card.id)).claimedAt)],
      [status, "a note", status === "allowed"],
    );
    assert.equal((await wait(pending.id)).status, "error");
  }
});

test("the permission prompt tool blocks until the end and answers as Claude Code requires", async (t) => {
  const { machine, answer } = await agentAt(broker);
  const client = await connect(t, machine, ["mcp", "--hold", "0"]);
  const input = { command: "git push", description: "Publish" };
  const prompt = () => json(client.callTool({ name: "permission_prompt", arguments: { tool_name: "Bash", input } }));
  const allowed = prompt();
  assert.deepEqual(JSON.parse((await answer("allow_once")).argsSummary), { command: "git push", cwd: machine.home });
  assert.deepEqual(await allowed, { behavior: "allow", updatedInput: input });
  const denied = prompt();
  await answer("deny", { note: "no" });
  assert.deepEqual(Object.keys(await denied), ["behavior", "message"]);
  assert.equal((await denied).behavior, "deny");
});

test("a client that skips initialize, as from revision 2026-07-28, is served, and its leaving withdraws its card", async () => {
  const { machine, card } = await agentAt(broker);
  const _meta = {
    "io.modelcontextprotocol/protocolVersion": "2026-07-28",
    "io.modelcontextprotocol/clientCapabilities": {},
    "io.modelcontextprotocol/clientInfo": { name: "test", version: "1" },
  };
  const server = machine.run(["mcp"], { input: null });
  server.process.stdin.write(
    lines([
      { id: 1, method: "tools/list", params: { _meta } },
      { id: 2, method: "tools/call", params: { _meta, name: "request_approval", arguments: { tool: "pay" } } },
    ]),
  );
  const { id } = await card();
  server.process.stdin.end();
  const { result } = JSON.parse((await server).stdout.split("\n")[0]);
  assert.deepEqual([result.resultType, result.tools.length], ["complete", 3]);
  await becomes(id, "cancelled");
});

test("the proxy holds a call without holding other traffic, and reports its result", async (t) => {
  const { machine, card, answer } = await agentAt(broker);
  const client = await proxy(t, machine);
  const progress = [];
  const denied = client.callTool(write(machine), undefined, { onprogress: ({ message }) => progress.push(message) });
  const { toolName, url } = await card();
  assert.equal(toolName, `${client.getServerVersion().name}.write_file`);
  assert((await client.listTools()).tools.length > 5);
  await until("progress", () => progress.some((message) => message.includes(url)), PATIENCE);
  await answer("deny", { note: "use the drafts folder" });
  assert.deepEqual([(await denied).isError, written(machine)], [true, false]);
  assert.match((await denied).content[0].text, /use the drafts folder/);

  for (const [call, outcome] of [
    [write(machine), "succeeded"],
    [{ name: "read_text_file", arguments: { path: `${machine.home}/none` } }, "failed"],
  ]) {
    const result = client.callTool(call);
    const { id } = await answer("allow_once");
    assert.equal(Boolean((await result).isError), outcome === "failed");
    assert.equal((await until("result", async () => (await broker.admin.show(id)).result, PATIENCE)).outcome, outcome);
  }
  assert(written(machine));
});

test("near the client's patience the proxy says to call again, and the retry finds the yes", async (t) => {
  const { machine, answer, list } = await agentAt(broker);
  const client = await proxy(t, machine, "--hold", "2");
  const waiting = await client.callTool(write(machine));
  assert.deepEqual([waiting.isError, /identical call again/.test(waiting.content[0].text)], [true, true]);
  await answer("allow_once");
  assert(!written(machine));
  await client.callTool(write(machine));
  assert.deepEqual([written(machine), (await list("all")).length], [true, 1]);
});

test("a retry hears the denial that came meanwhile, and raises no second card", async (t) => {
  const { machine, answer, list } = await agentAt(broker);
  const client = await proxy(t, machine, "--hold", "2");
  await client.callTool(write(machine));
  await answer("deny", { note: "not that file" });
  assert.match((await client.callTool(write(machine))).content[0].text, /not that file/);
  assert.deepEqual([written(machine), (await list("all")).length], [false, 1]);
});

test("a cancelled call, or a client that leaves, takes its card down", async (t) => {
  const { machine, card } = await agentAt(broker);
  const client = await proxy(t, machine);
  for (const leave of [(abort) => abort.abort(), () => client.close()]) {
    const abort = new AbortController();
    const rejected = assert.rejects(client.callTool(write(machine), undefined, { signal: abort.signal }));
    const { id } = await card();
    await leave(abort);
    await Promise.all([rejected, becomes(id, "cancelled")]);
  }
  assert(!written(machine));
});

test("the proxy registers the server's tools, and marks them when it goes", async (t) => {
  const { machine, answer } = await agentAt(broker);
  const client = await proxy(t, machine, "--name", "disk");
  const { tools } = await client.listTools();
  const all = (available) =>
    until(
      `tools with available=${available}`,
      async () => {
        const listed = (await broker.admin.get("/api/tools")).tools.filter(
          (tool) => tool.owner === "disk" && tool.available === available,
        );
        return listed.length === tools.length && listed;
      },
      PATIENCE,
    );
  assert.equal((await all(true)).find(({ name }) => name === "disk.write_file").risk, "destructive");
  const read = client.callTool({ name: "list_allowed_directories", arguments: {} });
  assert.equal((await answer("deny")).toolName, "disk.list_allowed_directories", "readOnlyHint skips no card");
  await read;
  await client.close();
  await all(false);
});

test("Always on a relative path covers one server, wherever its root folder comes from", async (t) => {
  const { machine, card, answer } = await agentAt(broker);
  const [one, two] = ["one", "two"].map((name) => `${machine.home}/${name}`);
  for (const folder of [one, two]) fs.mkdirSync(folder);
  const node = ["mcp-proxy", "--name", "rooted", "--", process.execPath, filesystem];
  const shell = (root) => [
    "mcp-proxy",
    "--name",
    "rooted",
    "--",
    "sh",
    "-c",
    `exec "$0" "$1" ${root}`,
    ...node.slice(-2),
  ];
  const servers = {
    argument: (root) => connect(t, machine, [...node, root]),
    "working folder": (home) => connect(t, { ...machine, home }, shell('"$PWD"')),
    variable: (ROOT) => connect(t, { ...machine, env: { ...machine.env, ROOT } }, shell('"$ROOT"')),
    async client(root) {
      const client = new Client({ name: "test", version: "1" }, { capabilities: { roots: {} } });
      const asked = Promise.withResolvers();
      client.setRequestHandler(ListRootsRequestSchema, () => {
        setImmediate(asked.resolve);
        return { roots: [{ uri: `file://${root}` }] };
      });
      await connect(t, machine, node, client);
      return asked.promise.then(() => client);
    },
  };
  const call = { name: "write_file", arguments: { path: "config.json", content: "{}" } };
  for (const [source, start] of Object.entries(servers)) {
    const [first, again, other] = await Promise.all([start(one), start(one), start(two)]);
    const allowed = first.callTool(call);
    await answer("allow_always", { confirm: true });
    await allowed;
    assert(!(await again.callTool(call)).isError, source);
    const held = other.callTool(call);
    if (source === "argument")
      assert((await card()).card.origin.find(({ label }) => label === "Server").value.startsWith(`rooted on ${two} #`));
    await answer("deny");
    assert.deepEqual([(await held).isError, fs.readdirSync(two)], [true, []], source);
    await Promise.all([first, again, other].map((client) => client.close()));
  }
});

test("the proxy passes a large call once it is allowed, and says to split one past the limit", async (t) => {
  const { machine, answer } = await agentAt(broker);
  const client = await proxy(t, machine);
  const path = `${machine.home}/large.txt`;
  const writes = (bytes) =>
    client.callTool({ name: "write_file", arguments: { path, content: "some words here ".repeat(bytes / 16) } });
  for (const bytes of [1.1e6, 7e6]) {
    await Promise.all([writes(bytes), answer("allow_once")]);
    assert.equal(fs.statSync(path).size, bytes);
  }
  assert.match((await writes(8 << 20)).content[0].text, /Split it/);
});

test("when another host owns a tool's name, the proxy says so once and keeps its server's warning", async () => {
  const owner = await broker.agent("owner");
  await owner.send("PUT", "/api/tools/taken.write_file", { risk: "safe" });
  await owner.send("PUT", "/api/tools/taken.edit_file", { risk: "destructive" });
  const { machine, answer } = await agentAt(broker);
  const argv = ["mcp-proxy", "--name", "taken", "--", process.execPath, filesystem, machine.home];
  const server = machine.run(argv, { input: null });
  let id = 0;
  const send = (method, params) => {
    const mark = `"id":${++id}`;
    server.process.stdin.write(lines([{ id, method, params }]));
    return until(method, () => server.stdout.includes(mark), PATIENCE);
  };
  await send("tools/list");
  await send("tools/list");
  await until("complaint", () => server.stderr.includes("not registered"), PATIENCE);
  for (const [name, offersAlways] of [
    ["write_file", false],
    ["edit_file", true],
  ]) {
    const [, card] = await Promise.all([send("tools/call", { name, arguments: { path: "a" } }), answer("deny")]);
    assert.equal(card.decisions.includes("allow_always"), offersAlways, name);
  }
  server.process.stdin.end();
  assert.equal((await server).stderr.match(/needsyou:/g).length, 1, server.stderr);
});

test("with the broker refusing, no call reaches the server", async (t) => {
  const { machine } = await agentAt(broker);
  machine.env.NEEDSYOU_TOKEN = "wrong";
  const client = await proxy(t, machine);
  assert.deepEqual([(await client.callTool(write(machine))).isError, written(machine)], [true, false]);
});

test("the server gets other traffic byte for byte, and nothing that could be read as a call", async () => {
  const { machine, list } = await agentAt(broker);
  const passed = '{ "id":9007199254740993, "method":"future/method", "params":{"n":1.10,"s":"\\u00e9"} }';
  const call = '{"id":5,"method":"tools/call","params":{"name":"rm"}}';
  const input = lines([
    passed,
    "not json",
    `[${call}]`,
    '{"id":2,"method":"tools/call","method":"ping"}',
    `{"method":"a","params":\r${call}\r}`,
  ]);
  const { stdout, code } = await machine.run(
    ["mcp-proxy", "--", "sh", "-c", 'cat > received; printf %s "$NEEDSYOU_TOKEN" >> received; exit 3'],
    { input },
  );
  assert.equal(fs.readFileSync(`${machine.home}/received`, "utf8"), lines([passed, `{"method":"a","params":${call}}`]));
  assert.deepEqual(
    stdout
      .trim()
      .split("\n")
      .map(JSON.parse)
      .map(({ id, error }) => [id, error.code]),
    [
      [null, -32700],
      [null, -32600],
      [2, -32700],
    ],
  );
  assert.deepEqual([code, await list("all")], [3, []]);
});
