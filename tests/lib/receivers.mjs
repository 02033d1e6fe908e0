// Places for the broker to notify, all on loopback: a real ntfy server, and a recorder for Slack and webhooks.
import assert from "node:assert/strict";
import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import fs from "node:fs";
import http from "node:http";
import path from "node:path";
import { atExit, freePort, scratch, tools, until } from "./check.mjs";
import { PATIENCE } from "./machine.mjs";

/** A `[[notify]]` table. */
export const notify = (table) =>
  `[[notify]]\n${Object.entries(table)
    .map(([key, value]) => `${key} = ${JSON.stringify(value)}\n`)
    .join("")}`;

/** Records each request as `{path, headers, body, json, status}`. `answer` gives a status, or `[status, headers, body]`. */
export async function recorder(answer = () => 200) {
  const self = { answer, attempts: [] };
  const server = http.createServer(async (request, response) => {
    const body = Buffer.concat(await request.toArray()).toString();
    const attempt = { path: request.url, headers: request.headers, body, json: JSON.parse(body) };
    self.attempts.push(attempt);
    const [status, headers, text = request.url] = [await self.answer(attempt)].flat();
    attempt.status = status;
    response.writeHead(status, headers).end(text);
  });
  await once(server.listen(0, "127.0.0.1").unref(), "listening");
  self.url = `http://127.0.0.1:${server.address().port}`;
  self.taken = () => self.attempts.filter(({ status }) => status === 200);
  /** Waits until `count` requests have been answered 200, and returns all that have. */
  self.takes = (count) => until(`${count} deliveries`, () => self.taken().length >= count && self.taken(), PATIENCE);
  return self;
}

/** An ntfy server that admits only `token`. `settings` are more lines for its file. */
export async function ntfy(settings = "") {
  const [program, dir, port] = [path.join(tools, "node/bin/ntfy"), scratch(), await freePort()];
  assert(fs.existsSync(program), `no ${program}: run tests/install`);
  const config = path.join(dir, "server.yml");
  fs.writeFileSync(
    config,
    `listen-http: 127.0.0.1:${port}\nauth-file: ${dir}/auth.db\nauth-default-access: deny-all\nvisitor-request-limit-burst: 100000\n${settings}`,
  );
  const env = { HOME: dir, NTFY_CONFIG_FILE: config, NTFY_PASSWORD: "password" };
  const server = spawn(program, ["serve"], { env, stdio: "ignore" });
  server.unref();
  atExit(() => server.kill("SIGKILL"));
  const url = `http://127.0.0.1:${port}`;
  await until(
    "ntfy",
    () =>
      fetch(`${url}/v1/health`).then(
        ({ ok }) => ok,
        () => false,
      ),
    PATIENCE,
  );
  const run = (command) => execFileSync("sh", ["-c", `"$0" ${command} 2>&1`, program], { env, encoding: "utf8" });
  run("user add --role=admin broker");
  const [token] = run("token add broker").match(/tk_\w+/);
  const read = async (topic) => {
    const response = await fetch(`${url}/${topic}/json?poll=1`, { headers: { authorization: `Bearer ${token}` } });
    return (await response.text())
      .split("\n")
      .filter(Boolean)
      .map((line) => JSON.parse(line));
  };
  /** Waits until a topic has `count` messages, and returns all that it has. */
  const messages = (topic, count) =>
    until(`${count} ntfy messages`, () => read(topic).then((all) => all.length >= count && all), PATIENCE);
  return { url, token, messages };
}
