// Answering a card: buttons, keys, failures and races.
import assert from "node:assert/strict";
import { test } from "node:test";
import {
  allClear,
  answersFrom,
  button,
  card,
  cards,
  chromium,
  column,
  freeze,
  gone,
  press,
  see,
  settle,
} from "./lib/browser.mjs";

const setUp = await chromium();
const RESOLVE = "**/resolve";
const email = (to) => ({ args: { to } });
const withClock = { prepare: (page) => page.clock.install() };

test("a denial carries its note to the agent, and typing the note presses no shortcut", async (t) => {
  const stage = await setUp(t);
  const { id } = await stage.agent.ask();
  const page = await stage.board();
  await button(page, "Add a note").click();
  const note = page.getByLabel("Note to send with a denial");
  await settle(note);
  await note.pressSequentially("just ask next week");
  await note.press("Enter");
  await press(page, "Deny");
  const ended = await stage.agent.wait(id);
  assert.deepEqual([ended.status, ended.note], ["deny", "just ask next week"]);
});

test("the loser of a race is told who decided what", async (t) => {
  const stage = await setUp(t);
  const rival = await stage.broker.caller("approver");
  const { id } = await stage.agent.ask();
  const page = await stage.board();
  await page.route(RESOLVE, async (route) => {
    await rival.resolve(id, "deny");
    await route.continue();
  });
  await press(page, "Allow");
  await see(page, `Denied by ${rival.name}. Your answer changed nothing.`);
  await allClear(page).waitFor();
  assert.equal((await stage.agent.show(id)).status, "deny");
});

test("buttons are disabled in flight; a failure leaves the card, and Retry sends the same answer", async (t) => {
  const stage = await setUp(t);
  const { id } = await stage.agent.ask();
  const page = await stage.board();
  const held = Promise.withResolvers();
  await page.route(RESOLVE, held.resolve, { times: 1 });
  await press(page, "Deny");
  const route = await held.promise;
  assert(await button(page, "Allow").isDisabled());
  assert(await button(page, "Deny").isDisabled());
  await route.fulfill({ status: 503, json: { ok: false, code: "gateway_unavailable", error: "The Gateway is away." } });
  await see(cards(page), "The Gateway is away.");

  // A captive portal's page is not a success, whatever its status.
  await page.route(RESOLVE, (portal) => portal.fulfill({ body: "<h1>Welcome</h1>" }), { times: 1 });
  await press(page, "Retry denying");
  await see(cards(page), "could not be read");
  assert.equal((await stage.agent.show(id)).status, "pending");

  await press(page, "Retry denying");
  assert.equal((await stage.agent.wait(id)).status, "deny");
});

test("a click aimed at one card does not land on the card that slides into its place", async (t) => {
  const stage = await setUp(t);
  const first = await stage.agent.ask(email("first@example.com"));
  const second = await stage.agent.ask(email("other@example.com"));
  const page = await stage.board(withClock);
  const sent = answersFrom(page);
  const aimedAt = button(card(page, "first@"), "Allow");
  await settle(aimedAt);
  const { x, y } = await aimedAt.boundingBox();

  await freeze(page);
  await stage.broker.admin.resolve(first.id, "deny");
  await gone(card(page, "first@"));
  await page.mouse.click(x + 10, y + 10);
  await see(card(page, "other@"), "This card just moved");
  assert.deepEqual(sent, []);

  await page.clock.runFor(500);
  await page.mouse.click(x + 10, y + 10);
  assert.equal((await stage.agent.wait(second.id)).status, "allow_once");
});

test("scrolling to a card does not count as the card moving", async (t) => {
  const stage = await setUp(t);
  const asked = [];
  for (let n = 0; n < 8; n++) asked.push(await stage.agent.ask(email(`${n}@example.com`)));
  const page = await stage.board(withClock);
  await settle(card(page, "7@"));
  await freeze(page);
  for (const _ of asked) await page.keyboard.press("j");
  await page.keyboard.press("Enter");
  assert.equal((await stage.agent.wait(asked[7].id)).status, "allow_once");
});

test("a held Enter allows one card, and focus does not pass to the next", async (t) => {
  const stage = await setUp(t);
  const first = await stage.agent.ask(email("first@example.com"));
  const second = await stage.agent.ask(email("other@example.com"));
  const page = await stage.board();
  const sent = answersFrom(page);
  await settle(card(page, "first@"));
  await page.keyboard.press("Enter");
  await page.keyboard.press("j");
  await page.keyboard.down("Enter");
  assert.equal((await stage.agent.wait(first.id)).status, "allow_once");
  await gone(card(page, "first@"));
  assert.equal(await page.locator("article:focus-within").count(), 0);

  // Still held, it does nothing to a card or a button that the person then focuses.
  await settle(card(page, "other@"));
  for (const target of [card(page, "other@"), button(page, "Allow")]) {
    await target.focus();
    await page.keyboard.down("Enter");
  }
  await page.keyboard.up("Enter");
  await page.keyboard.press("Control+x");
  await page.keyboard.press("x");
  assert.equal((await stage.agent.wait(second.id)).status, "deny");
  assert.deepEqual(
    sent.map(({ decision }) => decision),
    ["allow_once", "deny"],
  );
});

test("J and K move and carry on from a card that has left; Esc closes and then lets go", async (t) => {
  const stage = await setUp(t);
  for (const name of ["one", "two", "three"]) await stage.agent.ask(email(`${name}@example.com`));
  const page = await stage.board();
  const focused = page.locator("article:focus-within");
  await settle(card(page, "two@"));
  for (const key of "jjjkx") await page.keyboard.press(key);
  await gone(card(page, "two@"));
  await page.keyboard.press("j");
  await see(focused, "three@");

  await button(focused, "Raw JSON").click();
  await see(focused, '"to": "three@example.com"');
  await page.keyboard.press("Escape");
  await gone(page.getByText('"to"'));
  await page.keyboard.press("Escape");
  await gone(focused);
});

test("identical requests stack: a double click frees one, and Deny all takes the rest", async (t) => {
  const stage = await setUp(t);
  const asked = [await stage.agent.ask(), await stage.agent.ask(), await stage.agent.ask()];
  const fromAnother = await (await stage.broker.agent("books")).ask();
  const page = await stage.board(withClock);
  const allow = button(card(page, "identical"), "Allow");
  await see(page, "3 identical");
  assert.equal(await cards(page).count(), 2);
  await settle(allow);
  const { x, y } = await allow.boundingBox();

  await freeze(page);
  await page.mouse.click(x + 10, y + 10);
  await see(page, "2 identical");
  await page.mouse.click(x + 10, y + 10);
  await see(page, "This card just moved");
  await page.clock.resume();

  await press(page, "Deny all 2");
  const statuses = await Promise.all(asked.map(async ({ id }) => (await stage.agent.wait(id)).status));
  assert.deepEqual(statuses, ["allow_once", "deny", "deny"]);
  assert.equal((await stage.broker.admin.show(fromAnother.id)).status, "pending");
});

test("notices wait below approvals, however much older they are", async (t) => {
  const stage = await setUp(t);
  const notice = await stage.agent.ask({ kind: "notice", toolName: "task_failed", args: { task: "Nightly import" } });
  await stage.agent.ask();
  const page = await stage.board();
  await see(cards(page).first(), "pat@example.com");
  await button(cards(page).last(), "Dismiss").waitFor();
  await press(column(page), "Acknowledge");
  await see(page.getByRole("region", { name: "Ended" }), "Acknowledged");
  assert.equal((await stage.agent.show(notice.id)).status, "allow_once");
});
