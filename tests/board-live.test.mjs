// The board keeps up with the broker, and says so when it cannot.
import assert from "node:assert/strict";
import { test } from "node:test";
import { APPROVALS } from "./lib/broker.mjs";
import {
  allClear,
  assertAccessible,
  button,
  card,
  cards,
  chromium,
  column,
  gone,
  press,
  rewriteFeed,
  see,
} from "./lib/browser.mjs";
import { until } from "./lib/check.mjs";

const setUp = await chromium();
const region = (page, name) => page.getByRole("region", { name });
const titled = (page, title) => page.waitForFunction((wanted) => document.title === wanted, title);

test("while the broker is down the board says so, and afterwards shows what happened meanwhile", async (t) => {
  const stage = await setUp(t);
  const page = await stage.board();
  await allClear(page).waitFor();
  await stage.broker.kill();
  await see(column(page).getByRole("alert"), "No connection to the broker");
  assert.equal(await allClear(page).count(), 0);
  await titled(page, "(!) needsyou");
  await assertAccessible(page);

  await stage.broker.launch();
  await stage.agent.ask();
  await card(page, "pat@example.com").waitFor();
  await gone(page.getByRole("alert"));
  await titled(page, "(1) needsyou");
  assert.match(await page.locator("link[rel=icon]").getAttribute("href"), /%3E1%3C%2Ftext/);
});

test("a socket that falls silent counts as lost, and a card that ended meanwhile leaves", async (t) => {
  const stage = await setUp(t);
  const { id } = await stage.agent.ask();
  let silent = false;
  const page = await stage.board({
    async prepare(fresh) {
      await fresh.clock.install();
      await rewriteFeed(fresh, (frame) => (silent ? null : frame));
    },
  });
  silent = true;
  await stage.broker.admin.resolve(id, "deny");
  await page.clock.fastForward(36_000);
  await see(page, "No connection to the broker");
  silent = false;
  await until(
    "a new socket",
    async () => {
      await page.clock.fastForward(10_000);
      return allClear(page).isVisible();
    },
    20_000,
  );
  await see(region(page, "Ended"), "Denied");
});

test("a Gateway that never asks, or that takes silence for yes, is called out with the fix", async (t) => {
  const stage = await setUp(t);
  const connected = { state: "connected", since: 0, detail: null, fix: null, missed: { count: 0, latest: null } };
  const gateways = [
    { ...connected, name: "stock", neverAsks: true, agents: [] },
    { ...connected, name: "lax", neverAsks: false, agents: [{ id: "main", asks: true, runsOnTimeout: true }] },
  ];
  const page = await stage.board({ prepare: (fresh) => rewriteFeed(fresh, (frame) => ({ ...frame, gateways })) });
  const banner = (hasText) => column(page).getByRole("alert").filter({ hasText });
  await see(
    banner("stock never asks"),
    "openclaw exec-policy set --security allowlist --ask on-miss --ask-fallback deny",
  );
  await see(banner("lax takes silence for yes"), "A command from main runs if no one answers in time.");
});

test("the countdown follows the broker's clock, and a card leaves at its deadline without the sweep", async (t) => {
  const stage = await setUp(t, { env: { NEEDSYOU_SWEEP_SECONDS: "3600" } });
  await stage.agent.ask({ ttlMs: 10 * 60_000 });
  const anHourFast = (fresh) => fresh.clock.install({ time: Date.now() + 3_600_000 });
  const page = await stage.board({ prepare: anHourFast });
  assert.match(await page.getByRole("timer").innerText(), /^[89]:\d\d left$/);
  await stage.agent.ask({ args: { to: "brief@example.com" }, ttlMs: 1000 });
  await see(region(page, "Ended"), "Expired");
  assert.equal(await cards(page).count(), 1);
});

test("a request is followed from allowed to its outcome, and an unused allow is called that", async (t) => {
  const stage = await setUp(t);
  const request = { toolName: "shell", args: { command: "make", cwd: "/srv" } };
  const { id, url } = await stage.agent.ask(request);
  const page = await stage.board();
  await press(page, "Run it");
  await see(region(page, "Just allowed"), "Not started yet");
  await stage.agent.post(`${APPROVALS}/${id}/claim`, { claimId: "claim-one", ...request });
  await see(region(page, "Just allowed"), "Running");
  await stage.agent.post(`${APPROVALS}/${id}/result`, { claimId: "claim-one", outcome: "failed", summary: "exit 2" });
  await see(region(page, "Ended"), "Failed");

  await stage.broker.admin.resolve((await stage.agent.ask({ claimWithinMs: 1000 })).id, "allow_once");
  await see(region(page, "Ended"), "Allowed, never claimed");

  await stage.agent.post(`${APPROVALS}/${(await stage.agent.ask()).id}/cancel`);
  await see(region(page, "Ended"), "Cancelled · the agent withdrew it");

  await page.goto(url);
  await see(page.getByRole("article"), "exit 2");
  await see(region(page, "Timeline"), "Failed");
  const steps = await region(page, "Timeline").locator("li > bdi").allTextContents();
  assert.match(steps.join("|"), /^Asked by ops\|Allowed by [^|]+\|Claimed by the agent\|Failed$/i);
  await page.getByRole("heading", { name: "ops asked to run a command" }).waitFor();
  assert.equal(await button(page, "Run it").count(), 0);
});

test("the rail rings a waiting agent and filters by agent and by team", async (t) => {
  const stage = await setUp(t);
  const { admin } = stage.broker;
  const teams = { ops: "platform", idle: "platform", books: "office" };
  for (const [id, teamId] of Object.entries(teams)) await admin.send("PUT", `/api/agents/${id}`, { name: id, teamId });
  await stage.agent.ask({ args: { to: "ops@example.com" } });
  await (await stage.broker.agent("books")).ask({ args: { to: "books@example.com" } });
  const page = await stage.board();
  const link = (name) => page.getByRole("navigation", { name: "Teams and agents" }).getByRole("link", { name });
  const ring = (name) =>
    link(name)
      .locator(".avatar")
      .evaluate((avatar) => [getComputedStyle(avatar).outlineStyle, avatar.getAnimations().length]);
  assert.deepEqual(
    [await ring("ops"), await ring("idle")],
    [
      ["solid", 1],
      ["none", 0],
    ],
  );
  await page.emulateMedia({ reducedMotion: "reduce" });
  assert.deepEqual(await ring("ops"), ["solid", 0]);

  await link("office").click();
  await gone(card(page, "ops@"));
  await card(page, "books@").waitFor();
  await link("idle").click();
  await see(column(page), "2 requests outside this filter");
  assert.equal(await allClear(page).count(), 0);
});

test("a board in the background notifies with the headline, and takes that back when the card ends", async (t) => {
  const stage = await setUp(t);
  // Headless Chromium shows no notifications, and its pages always have focus.
  const inBackground = () => {
    document.hasFocus = () => false;
    window.shown = new Set();
    window.Notification = class {
      static permission = "granted";
      static requestPermission = async () => "granted";
      constructor(title) {
        window.shown.add(title);
        this.close = () => window.shown.delete(title);
      }
    };
  };
  const page = await stage.board({ prepare: (fresh) => fresh.addInitScript(inBackground) });
  await stage.agent.ask({ toolName: "before_opting_in" });
  await cards(page).waitFor();
  await page.getByRole("switch", { name: "Notify me" }).click();
  await page.getByRole("switch", { checked: true }).waitFor();
  const asked = await stage.agent.ask();
  await titled(page, "(2) needsyou");
  assert.deepEqual(await page.evaluate(() => [...window.shown]), [asked.card.headline]);
  await stage.broker.admin.resolve(asked.id, "deny");
  await page.waitForFunction(() => window.shown.size === 0);
});

test("a browser that grants notifications and then refuses to show one says so", async (t) => {
  const stage = await setUp(t);
  const likeAndroid = () => {
    window.Notification = class {
      static permission = "granted";
      static requestPermission = async () => "granted";
      constructor() {
        throw new TypeError("Illegal constructor");
      }
    };
  };
  const page = await stage.board({ prepare: (fresh) => fresh.addInitScript(likeAndroid) });
  await page.getByRole("switch", { name: "Notify me" }).click();
  await see(page.getByRole("alert"), "does not let the board notify you");
  assert.equal(await page.getByRole("switch", { checked: true }).count(), 0);
});

test("with 500 waiting, only a batch is laid out, all can be reached, and a tick touches only clocks", async (t) => {
  const stage = await setUp(t, { env: { NEEDSYOU_MAX_PENDING_PER_AGENT: "500" } });
  await Promise.all(
    Array.from({ length: 10 }, async (_, lane) => {
      for (let n = 0; n < 50; n++) await stage.agent.ask({ args: { to: `${lane}-${n}@example.com` } });
    }),
  );
  const page = await stage.board();
  await titled(page, "(500) needsyou");
  assert.equal(await cards(page).count(), 25);

  // Every render of a card reads its link, so a re-render shows here even if it changes nothing.
  const { touched, renders } = await column(page).evaluate(async (list) => {
    const seen = { touched: new Set(), renders: 0 };
    const tick = () =>
      new Promise((done) => {
        const observer = new MutationObserver((changes) => {
          for (const { target } of changes)
            seen.touched.add((target.parentElement.closest("[role=timer], time") ?? target).nodeName);
          done(observer.disconnect());
        });
        observer.observe(list, { subtree: true, childList: true, characterData: true, attributes: true });
      });
    await tick();
    const { startsWith } = String.prototype;
    String.prototype.startsWith = function (...args) {
      if (startsWith.call(this, "#/approvals/")) seen.renders += 1;
      return startsWith.apply(this, args);
    };
    await tick();
    await tick();
    return { touched: [...seen.touched], renders: seen.renders };
  });
  assert.deepEqual([touched.filter((name) => name !== "TIME"), renders], [["SPAN"], 0]);

  await button(page, "Show more (475 waiting below)").click();
  await cards(page).nth(49).focus();
  await button(page, "Show more (425 waiting below)").waitFor();
});
