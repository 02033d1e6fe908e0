// The example chat page, served from an origin of its own under a strict Content-Security-Policy.
import { once } from "node:events";
import fs from "node:fs";
import http from "node:http";
import { button, see } from "./browser.mjs";

const FILES = {
  "/": ["index.html", "text/html"],
  "/chat.js": ["chat.js", "text/javascript"],
  "/chat.css": ["chat.css", "text/css"],
};
const POLICY =
  "default-src 'none'; script-src http://127.0.0.1:*; connect-src http://127.0.0.1:* ws://127.0.0.1:*; " +
  "style-src 'self'; img-src data:; require-trusted-types-for 'script'";

const site = http.createServer(({ url }, response) => {
  if (!FILES[url]) return response.writeHead(404).end();
  const [file, type] = FILES[url];
  response.writeHead(200, { "content-type": type, "content-security-policy": POLICY });
  response.end(fs.readFileSync(new URL(`../../docs/examples/chat/${file}`, import.meta.url)));
});
await once(site.listen(0, "127.0.0.1"), "listening");
site.unref();
export const origin = `http://127.0.0.1:${site.address().port}`;

/** Opens the page as a new approver with these `limits`, and waits until its link is in `state`. */
export async function chat(stage, { limits = { agentId: "ops" }, state = "live", prepare, ...options } = {}) {
  const person = await stage.broker.caller("approver", limits);
  const page = await stage.page(options);
  await prepare?.(page);
  await page.goto(origin);
  await page.getByLabel("Broker").fill(stage.broker.url);
  await page.getByLabel("Approver token").fill(person.secret);
  await page.getByLabel("Chat with").selectOption(limits.teamId ? "team-id" : "agent-id");
  await page.getByLabel("Its id").fill(limits.teamId ?? limits.agentId ?? "ops");
  await button(page, "Connect").click();
  await see(page, `The link to the broker is ${state}.`);
  return { page, person };
}

/** Both places where a card is answered, for a test that must hold in each. The broker must allow `origin`. */
export const SURFACES = {
  board: (stage, options) => stage.board(options),
  tray: async (stage, options) => (await chat(stage, { limits: {}, ...options })).page,
};
