// Always: narrow unless the person widens it, and never more than the card showed.
import assert from "node:assert/strict";
import { test } from "node:test";
import { APPROVALS } from "./lib/broker.mjs";
import {
  allClear,
  answersFrom,
  assertAccessible,
  button,
  card,
  cards,
  chromium,
  freeze,
  gone,
  PHONE,
  press,
  see,
  settle,
  visit,
} from "./lib/browser.mjs";
import { origin, SURFACES } from "./lib/chat.mjs";
import { until } from "./lib/check.mjs";

const start = await chromium();
const setUp = (t) => start(t, { env: { NEEDSYOU_ALLOWED_ORIGINS: origin } });
const row = (page, text) => page.getByRole("row").filter({ hasText: text });
const restart = (service, env = "staging") => ({ toolName: "restart_service", args: { service, env } });
const tick = (within) => within.getByRole("checkbox").first();
const labelled = (within, name) => within.getByRole("checkbox", { name, exact: true });
const statusesOf = (stage, asked) => Promise.all(asked.map(async ({ id }) => (await stage.agent.show(id)).status));

async function widen(within, name) {
  await button(within, "Cover more").click();
  await labelled(within, name).check();
}

test("Always shows its reach, clears what it covers, and asks again once revoked", async (t) => {
  const stage = await setUp(t);
  const { admin } = stage.broker;
  const ask = (agent, to) => agent.ask({ args: { to }, projectId: "shop" });
  await admin.resolve((await ask(stage.agent, "refused@example.com")).id, "deny");
  await ask(stage.agent, "first@example.com");
  await ask(stage.agent, "second@example.com");
  await ask(await stage.broker.agent("books"), "third@example.com");
  const page = await stage.board();
  const first = card(page, "first@");
  await tick(first).check();
  await widen(first, "Any To");
  await see(first, /Also allows 1 waiting; would have matched \d in the last 30 days, 1 of which was denied/);
  await first.getByLabel("Scope").selectOption("project");
  await see(first, "Also allows 2 waiting");
  await press(first, "Always allow");
  await press(first, "Yes, always allow");
  await allClear(page).waitFor();

  await visit(page, "Rules");
  await see(row(page, "send_email"), "Project shop");
  await see(row(page, "send_email"), (await admin.get("/api/rules")).rules[0].label);
  await row(page, "send_email").getByRole("cell", { name: "2", exact: true }).waitFor();
  await button(page, "Revoke").click();
  await button(page.getByRole("dialog"), "Revoke").click();
  await see(page, "No rules.");
  assert.equal((await ask(stage.agent, "fourth@example.com")).status, "pending");
});

test("Always on a destructive card takes a second press, and a card without Always says why", async (t) => {
  const stage = await setUp(t);
  const { id } = await stage.agent.ask({ toolName: "delete_file", args: { name: "old.log" } });
  const tainted = await stage.agent.ask({ untrusted: true });
  const page = await stage.board();
  await see(card(page, "pat@"), tainted.card.always.why);
  await page.getByRole("checkbox").check();
  await see(page, "would have matched");
  await press(page, "Always allow");
  await see(page.getByRole("alert"), "can destroy data");
  assert.equal((await stage.agent.show(id)).status, "pending");
  await press(page, "Yes, always allow");
  assert.equal((await stage.agent.wait(id)).status, "allow_always");
});

for (const [name, open] of Object.entries(SURFACES)) {
  test(`${name}: Always covers the same call, until an argument is freed`, async (t) => {
    const stage = await setUp(t);
    const { offers } = await stage.agent.ask(restart("web"));
    const page = await open(stage, { viewport: PHONE });
    assert.equal(await button(page, "Cover more").count(), 0);
    await labelled(page, offers[0].label).check();
    await see(page, "Allows nothing else that is waiting");
    await press(page, "Always allow");
    await gone(cards(page));
    assert.notEqual((await stage.agent.ask(restart("web"))).status, "pending");

    const asked = [];
    for (const call of [restart("api"), restart("cron"), restart("web", "prod")])
      asked.push(await stage.agent.ask(call));
    const first = card(page, asked[0].code);
    await tick(first).check();
    await widen(first, "Any Service");
    const { label } = await stage.broker.admin.get(`${APPROVALS}/${asked[0].id}/reach?scope=agent&vary=/service`);
    await labelled(first, label).waitFor();
    await see(first, "Also allows 1 waiting");
    await assertAccessible(page);
    await press(first, "Always allow");
    await gone(first);
    assert.deepEqual(await statusesOf(stage, asked), ["allow_always", "allow_once", "pending"]);
  });

  test(`${name}: the whole tool takes a second press, which a change of mind takes back`, async (t) => {
    const stage = await setUp(t);
    const { id, offers } = await stage.agent.ask(restart("web"));
    const page = await open(stage);
    const sent = answersFrom(page);
    await tick(cards(page)).check();
    await widen(page, "Any arguments at all");
    await labelled(page, offers[1].label).waitFor();
    await press(page, "Always allow");
    await see(page.getByRole("alert"), "far more than the request above");
    await page.getByLabel("Scope").selectOption("everywhere");
    await press(page, "Always allow");
    assert.deepEqual(sent, []);
    await press(page, "Yes, always allow");
    assert.equal((await stage.agent.wait(id)).status, "allow_always");
    assert.notEqual((await stage.agent.ask(restart("db", "prod"))).status, "pending");
  });

  test(`${name}: reach follows the feed, and a click frees only what it had shown`, async (t) => {
    const stage = await setUp(t);
    const asked = [await stage.agent.ask()];
    const page = await open(stage, { prepare: (fresh) => fresh.clock.install() });
    await tick(cards(page)).check();
    await see(page, "Allows nothing else that is waiting");
    asked.push(await stage.agent.ask());
    await see(page, "Also allows 1 waiting");
    await settle(button(page, "Always allow"));

    // One is counted an instant before the click, and another has not been counted at all.
    await freeze(page);
    asked.push(await stage.agent.ask());
    await see(page, "3 identical");
    await until("a new reach", () => page.clock.runFor(100).then(() => page.getByText("Also allows 2").isVisible()));
    asked.push(await stage.agent.ask());
    await button(page, "Always allow").click();
    await stage.agent.wait(asked[0].id);
    assert.deepEqual(await statusesOf(stage, asked), ["allow_always", "allow_once", "pending", "pending"]);
  });

  test(`${name}: with its reach unknown, Always frees nothing else and cannot be widened blind`, async (t) => {
    const stage = await setUp(t);
    const asked = [await stage.agent.ask(), await stage.agent.ask()];
    const page = await open(stage, { prepare: (fresh) => fresh.route("**/reach?*", (route) => route.abort()) });
    await tick(cards(page)).check();
    await widen(page, "Any To");
    await see(page, "What this would cover is unknown");
    assert(await button(page, "Always allow").isDisabled());
    await labelled(page, "Any To").uncheck();
    await see(page, "Its reach is unknown");
    await press(page, "Always allow");
    await stage.agent.wait(asked[0].id);
    assert.deepEqual(await statusesOf(stage, asked), ["allow_always", "pending"]);
  });

  test(`${name}: a ticked Always follows a policy that tightens under it`, async (t) => {
    const stage = await setUp(t);
    const tighten = (tier) => stage.broker.admin.send("PUT", "/api/policy", { tiers: { send_email: tier } });
    const { id } = await stage.agent.ask();
    const page = await open(stage, { prepare: (fresh) => fresh.clock.install() });
    const sent = answersFrom(page);
    await tick(cards(page)).check();
    await see(page, "would have matched");
    await tighten("destructive");
    await see(cards(page), "Destructive");
    await press(page, "Always allow");
    await settle(button(page, "Yes, always allow"));

    await freeze(page);
    await tighten("always_ask");
    await see(page.getByRole("alert"), "no longer offered");
    await button(page, "Allow").click();
    await see(page, "This card just moved");
    assert.deepEqual(sent, []);
    await page.clock.resume();
    await press(page, "Allow");
    assert.equal((await stage.agent.wait(id)).status, "allow_once");
  });
}
