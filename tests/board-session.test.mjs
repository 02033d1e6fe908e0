// Signing in and out, and what a signed-in browser gives away.
import assert from "node:assert/strict";
import { once } from "node:events";
import http from "node:http";
import { test } from "node:test";
import { APPROVALS } from "./lib/broker.mjs";
import { allClear, button, card, cards, chromium, press, see } from "./lib/browser.mjs";
import { library } from "./lib/check.mjs";

const setUp = await chromium();
const PREFIX = "/team/approvals";
const CHAT = `<script type="module" src="${PREFIX}/tray.js"></script><needsyou-tray></needsyou-tray>`;
const signedOut = (page) => page.getByRole("heading", { name: "Sign in" }).waitFor();
const linkFor = async (person) => (await person.post("/api/sign-in-links")).url;

/** A broker under a path prefix of a site that has a chat page of its own. */
async function behindProxy(t) {
  let upstream;
  const forward = (request) =>
    http.request(upstream + request.url, { method: request.method, headers: request.headers });
  const proxy = http.createServer((request, response) =>
    request.url === "/chat"
      ? response.setHeader("content-type", "text/html").end(CHAT)
      : request
          .pipe(forward(request))
          .on("response", (reply) => reply.pipe(response.writeHead(reply.statusCode, reply.headers)))
          .on("error", () => response.destroy()),
  );
  proxy.on("upgrade", (request, socket) =>
    forward(request)
      .on("upgrade", ({ headers }, broker, head) => {
        socket.write(
          `HTTP/1.1 101 Switching Protocols\r\n${Object.entries(headers)
            .map((pair) => `${pair.join(": ")}\r\n`)
            .join("")}\r\n`,
        );
        socket.write(head);
        for (const [from, to] of [
          [socket, broker],
          [broker, socket],
        ])
          from.on("error", () => to.destroy()).pipe(to);
      })
      .end(),
  );
  await once(proxy.listen(0, "127.0.0.1"), "listening");
  t.after(() => proxy.close());
  const publicUrl = `http://127.0.0.1:${proxy.address().port}${PREFIX}`;
  const stage = await setUp(t, { env: { NEEDSYOU_PUBLIC_URL: publicUrl } });
  upstream = stage.broker.url;
  return { stage, publicUrl };
}

test("a used link says so; a pasted token signs in at the deep link; revoking it signs out", async (t) => {
  const stage = await setUp(t);
  const person = await stage.broker.caller("approver");
  const { url } = await person.post("/api/sign-in-links");
  await (await stage.page()).goto(url);
  const page = await stage.page();
  await page.goto(url);
  await see(page, "That link has been used or has expired.");

  await page.goto((await stage.agent.ask()).url);
  await page.getByLabel(/paste/).fill(stage.agent.secret);
  await button(page, "Sign in").click();
  await page.getByRole("alert").waitFor();
  await page.getByLabel(/paste/).fill(` ${person.secret} `);
  await button(page, "Sign in").click();
  await see(page.getByRole("article"), "pat@example.com");
  assert.equal(await page.getByRole("link", { name: /Tokens|Policy/ }).count(), 0);

  await stage.broker.admin.send("DELETE", `/api/tokens/${person.id}`);
  await page.getByRole("heading", { name: "Sign in" }).waitFor();
});

test("a session lasts through a reload and into a second tab, and each tab follows the other", async (t) => {
  const stage = await setUp(t);
  const first = await stage.board();
  assert.equal(first.url(), `${stage.broker.url}/`);
  await first.reload();
  await allClear(first).waitFor();
  const second = await first.context().newPage();
  await second.goto(stage.broker.url);
  await allClear(second).waitFor();

  const person = await stage.broker.caller("approver");
  await second.goto(await linkFor(person));
  await see(first.getByRole("button", { name: "Sign out" }), person.name);
  const { id } = await stage.agent.ask();
  await press(cards(first), "Allow");
  assert.equal((await stage.agent.wait(id)).decidedBy.name, person.name);

  await second.getByRole("button", { name: "Sign out" }).click();
  await Promise.all([first, second].map(signedOut));
  assert.deepEqual(await first.evaluate(() => Object.keys(localStorage)), []);
  await second.goto(await linkFor(person));
  await allClear(first).waitFor();
});

test("a made-up link signs no one out, and a good one outlasts a failed first call", async (t) => {
  const stage = await setUp(t);
  const prepare = (fresh) => fresh.route("**/api/session", (route) => route.abort(), { times: 1 });
  const page = await stage.board({ prepare });
  await page.goto("about:blank");
  await page.goto(`${stage.broker.url}/#/signed-in/made-up`);
  await allClear(page).waitFor();
  await page.reload();
  await allClear(page).waitFor();
});

test("a server on another port of the same host gets nothing of use", async (t) => {
  const stage = await setUp(t);
  const { url } = stage.broker;
  const { id } = await stage.agent.ask();
  const heard = Promise.withResolvers();
  const other = http.createServer((request, response) => heard.resolve(request.headers) ?? response.end("hello"));
  await once(other.listen(0, "127.0.0.1"), "listening");
  t.after(() => other.close());
  const page = await stage.board();
  const [key] = await page.evaluate(() => Object.values(localStorage));
  await page.goto(`http://127.0.0.1:${other.address().port}/`);
  assert.deepEqual(await page.evaluate(() => [localStorage.length, document.referrer]), [0, ""]);
  const { cookie } = await heard.promise;
  const secret = cookie.slice(cookie.indexOf("=") + 1);

  const post = async (path, headers, body) => {
    const all = { ...headers, origin: url, "content-type": "application/json" };
    return (await fetch(url + path, { method: "POST", headers: all, body: JSON.stringify(body) })).status;
  };
  const allow = (headers) => post(`${APPROVALS}/${id}/resolve`, headers, { decision: "allow_once" });
  for (const half of [secret, key]) {
    assert.equal(await allow({ authorization: `Bearer ${half}` }), 401);
    assert.equal(await allow({ "x-session-key": half }), 401);
    assert.equal(await post("/api/session", {}, { token: half }), 401);
  }
  assert.equal(await allow({ cookie }), 401);
  assert.equal(await allow({ cookie, "x-session-key": secret }), 401);
  const socket = new (library("ws"))(`${url.replace("http", "ws")}/ws`, { headers: { cookie, origin: url } });
  socket.on("open", () => socket.send(JSON.stringify({ type: "auth", key: secret })));
  assert.equal((await Promise.race([once(socket, "close"), once(socket, "message")]))[0], 1008);

  await page.goto(url);
  await press(cards(page), "Deny");
  assert.equal((await stage.agent.wait(id)).status, "deny");
});

test("the board works behind a proxy, under a path prefix", async (t) => {
  const { stage, publicUrl } = await behindProxy(t);
  const page = await stage.board();
  assert.equal(page.url(), `${publicUrl}/`);
  const { id } = await stage.agent.ask();
  await press(cards(page), "Allow");
  assert.equal((await stage.agent.wait(id)).status, "allow_once");
});

test("a tray on the board's own origin, in a signed-in browser, goes by its token alone", async (t) => {
  const { stage, publicUrl } = await behindProxy(t);
  const books = await stage.broker.agent("books");
  await stage.agent.ask({ args: { to: "ops@example.com" } });
  const { id } = await books.ask({ args: { to: "books@example.com" } });
  const page = await stage.board({ as: await stage.broker.caller("approver", { agentId: "ops" }) });
  await page.goto(new URL("/chat", publicUrl).href);
  const use = (token) =>
    page.locator("needsyou-tray").evaluate((tray, value) => Reflect.set(tray, "token", value), token);
  await use("wrong");
  await see(page, "The broker refused this token");

  const person = await stage.broker.caller("approver", { agentId: "books" });
  await use(person.secret);
  await card(page, "books@").waitFor();
  assert.equal(await cards(page).count(), 1);
  await press(page, "Allow");
  assert.equal((await books.wait(id)).decidedBy.name, person.name);
  await stage.broker.admin.send("DELETE", `/api/tokens/${person.id}`);
  await see(page, "The broker refused this token");
});
