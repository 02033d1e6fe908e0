// The pages beyond the inbox.
import assert from "node:assert/strict";
import { exec } from "node:child_process";
import path from "node:path";
import { test } from "node:test";
import { promisify } from "node:util";
import { binary, Caller } from "./lib/broker.mjs";
import { assertAccessible, button, card, chromium, gone, PHONE, press, see, visit } from "./lib/browser.mjs";
import { config } from "./lib/scene.mjs";

const setUp = await chromium();
const row = (page, text) => page.getByRole("row").filter({ hasText: text });

test("the first visit's snippets work when pasted into a shell", async (t) => {
  const stage = await setUp(t);
  const page = await stage.board();
  await see(page, "No OpenClaw Gateway is configured.");
  await button(page, "Create a token and fill it in").click();
  await see(page, "now hold a new agent token");
  const snippet = (text) => page.locator("pre", { hasText: text }).textContent();
  const env = { HOME: stage.broker.dir, PATH: `${path.dirname(binary)}:/usr/bin:/bin` };
  const paste = (text) => promisify(exec)(text, { env, cwd: stage.broker.dir });
  const [curl, run] = [await snippet("curl"), await snippet("needsyou run")];

  await paste(curl);
  await card(page, "pat@example.com").waitFor();
  const running = paste(run);
  await press(card(page, "echo hello"), "Run it");
  assert.equal((await running).stdout, "hello\n");
});

test("Tools and Definitions follow their pages, and an admin deletes a tool without losing the place", async (t) => {
  const stage = await setUp(t);
  for (const name of ["a", "b", "c"]) {
    await stage.agent.send("PUT", `/api/tools/tool_${name}`, { description: "A tool.", available: true });
    await stage.agent.send("PUT", `/api/definitions/job_${name}`, { name });
  }
  const inPagesOfTwo = (fresh) =>
    fresh.route(/api\/(tools|definitions)(\?|$)/, (route) => {
      const url = new URL(route.request().url());
      url.searchParams.set("limit", "2");
      return route.continue({ url: url.href });
    });
  const page = await stage.board({ prepare: inPagesOfTwo });
  for (const [name, prefix] of [
    ["Definitions", "job_"],
    ["Tools", "tool_"],
  ]) {
    await visit(page, name);
    await row(page, prefix).nth(1).waitFor();
    await button(page, "Show more").click();
    await row(page, prefix).nth(2).waitFor();
    await gone(button(page, "Show more"));
  }
  await button(row(page, "tool_a"), "Delete").click();
  await button(page.getByRole("dialog"), "Delete").click();
  await gone(row(page, "tool_a"));
  assert.equal(await row(page, "tool_").count(), 2);

  const approver = await stage.board({ as: await stage.broker.caller("approver") });
  await visit(approver, "Tools");
  await row(approver, "tool_b").waitFor();
  assert.equal(await button(approver, "Delete").count(), 0);
});

test("the Policy page saves a tightening at once, and asks before every kind of loosening", async (t) => {
  const stage = await setUp(t, { config });
  const stored = async () => (await stage.broker.admin.get("/api/policy")).policy;
  const page = await stage.board();
  await visit(page, "Policy");
  await page.getByLabel("Tool pattern").fill("mail.*");
  await page.getByLabel("New tier").selectOption("blocked");
  await button(page, "Add").click();
  await button(page, "Save policy").click();
  await see(page, /^Saved$/);
  assert.deepEqual((await stored()).tiers, { "mail.*": "blocked" });

  const dialog = page.getByRole("dialog");
  async function amounts(under, daily) {
    await page.getByLabel("Allow amounts under").fill(under);
    await page.getByLabel("Times a day").fill(daily);
  }
  const loosenings = [
    [() => page.getByLabel("Tier of mail.*").selectOption("confirm"), "drops from Blocked to Confirm"],
    [() => button(page, "Remove mail.*").click(), "no longer be raised"],
    [() => amounts("19.99", "2"), "Amounts under 19.99"],
    [() => amounts("19.99", "5"), "daily limit on such allows goes from 2 to 5"],
    [() => page.getByRole("switch", { name: /ledger/ }).click(), "family ledger will run without asking"],
  ];
  for (const [change, warning] of loosenings) {
    const before = await stored();
    await change();
    await button(page, "Save policy").click();
    await see(dialog, warning);
    await page.keyboard.press("Enter");
    await gone(dialog);
    assert.deepEqual(await stored(), before);
    await button(page, "Save policy").click();
    await button(dialog, "Loosen the policy").click();
    await see(page, /^Saved$/);
  }
  const { families, tiers, autoApproveBelowCents, maxDailyAutoApprovals } = await stored();
  assert.deepEqual([families, tiers, autoApproveBelowCents, maxDailyAutoApprovals], [{ ledger: "off" }, {}, 1999, 5]);
});

test("a blocked request names the policy entry behind it, which the Policy page spells out", async (t) => {
  const stage = await setUp(t, { config });
  const { url, decidedBy } = await stage.agent.ask({ toolName: "ledger.delete_company" });
  const page = await stage.board();
  await page.goto(url);
  await see(page.getByRole("article"), "Blocked by policy");
  await see(page.getByRole("article").getByRole("definition"), decidedBy.name);
  await visit(page, "Policy");
  await see(row(page, "ledger.post_*"), "amount at /totalCents · rules pin /account");
});

test("saving the Policy page does not confirm a family that was switched off without confirmation", async (t) => {
  const stage = await setUp(t, { config: '[[tool]]\nmatch = "mail.*"\nfamily = "mail"' });
  assert((await stage.broker.admin.send("PUT", "/api/policy", { families: { mail: "off" } })).ok);
  const page = await stage.board();
  await visit(page, "Policy");
  await page.getByLabel("Tool pattern").fill("ledger.*");
  await button(page, "Add").click();
  await button(page, "Save policy").click();
  await see(page, /^Saved$/);
  assert.equal((await stage.agent.ask({ toolName: "mail.delete_all" })).status, "pending");
});

test("a token is created, rotated and revoked, and an agent named, from their pages", async (t) => {
  const stage = await setUp(t);
  const page = await stage.board();
  const answer = async (secret) => (await new Caller(stage.broker.url, secret).get("/api/session")).caller?.teamId;
  const shown = page.getByRole("status").locator("pre");
  await visit(page, "Tokens");
  await page.getByLabel("Name").fill("phone");
  await page.getByLabel("Role").selectOption("approver");
  await page.getByLabel("Only team").fill("platform");
  await button(page, "Create token").click();
  const first = await shown.textContent();
  assert.equal(await answer(first), "platform");

  await button(row(page, "phone"), "Rotate").click();
  await assertAccessible(page);
  await button(page.getByRole("dialog"), "Rotate").click();
  const second = await shown.filter({ hasNotText: first }).textContent();
  assert.deepEqual([await answer(first), await answer(second)], [undefined, "platform"]);

  await button(row(page, "phone"), "Revoke").click();
  await button(page.getByRole("dialog"), "Revoke").click();
  await gone(row(page, "phone"));
  assert.equal(await answer(second), undefined);

  await visit(page, "Agents");
  await page.getByLabel("Agent id").fill("ops");
  await page.getByLabel("Name", { exact: true }).fill("Operations");
  await button(page, "Save").click();
  await row(page, "Operations").waitFor();
  assert.equal((await stage.agent.ask()).card.actor, "Operations");
});

test("history, reached from a phone's menu, charts, pages and filters; a failed read says so", async (t) => {
  const stage = await setUp(t);
  const { admin } = stage.broker;
  const books = await stage.broker.agent("books");
  await admin.resolve((await books.ask({ toolName: "post_invoice", args: { memo: "oldest" } })).id, "deny");
  for (let n = 0; n < 50; n++) await admin.resolve((await stage.agent.ask()).id, "allow_once");
  const page = await stage.board({ viewport: PHONE });
  await button(page, "Menu").click();
  await visit(page, "History");
  await see(page, "50 allowed");
  await see(page, "1 denied");
  await button(page, "Show more").click();
  await see(page, "oldest");
  await books.ask({ toolName: "post_receipt", args: { memo: "newest" } });
  await see(page.getByRole("list", { name: "Requests" }).getByRole("listitem").first(), "newest");

  const filters = [
    () => page.getByLabel("Agent", { exact: true }).selectOption("books"),
    () => page.getByLabel("Status").selectOption("deny"),
    () =>
      page
        .getByLabel("Tool name")
        .fill("post_invoice")
        .then(() => page.keyboard.press("Enter")),
  ];
  for (const narrow of filters) {
    await page.goto(`${stage.broker.url}/#/history`);
    await see(page, "pat@example.com");
    await narrow();
    await see(page, "oldest");
    assert.equal(await page.getByText("pat@example.com").count(), 0);
  }

  await page.route("**/approvals?*", (route) => route.abort(), { times: 1 });
  await page.getByLabel("Status").selectOption("expired");
  await see(page.getByRole("alert"), "The broker did not answer.");
  await button(page, "Retry").click();
  await see(page, "No request matches.");
});
