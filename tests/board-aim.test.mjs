// A key or click decides only what the person aimed at, on the board and in the tray alike.
import assert from "node:assert/strict";
import { test } from "node:test";
import {
  answersFrom,
  assertAccessible,
  button,
  card,
  cards,
  chromium,
  failNextAnswer,
  freeze,
  gone,
  press,
  see,
  settle,
} from "./lib/browser.mjs";
import { chat, origin, SURFACES } from "./lib/chat.mjs";

const start = await chromium();
const setUp = (t, env) => start(t, { env: { NEEDSYOU_ALLOWED_ORIGINS: origin, ...env } });
const email = (name, more) => ({ args: { to: `${name}@example.com` }, ...more });
const noteOf = (page) => page.getByLabel("Note to send with a denial");
const focused = (page) => page.locator("article:focus-within");
const PROSE = ["ok thanks", "k", "kk", "just a sec", "next, fix it", "jk lol", "k ", "ок"];

async function beginNote(page, within = cards(page).first()) {
  await button(within, "Add a note").click();
  await page.keyboard.type("Not now, ");
}

/** Types on, once the next card has settled and would take a key. */
async function finishNote(page, fate) {
  await see(page.getByRole("alert"), fate);
  await see(page.getByRole("alert"), "Your note was not sent.");
  await settle(noteOf(page));
  await page.keyboard.type("just fix the check\n");
  assert.equal(await noteOf(page).inputValue(), "Not now, just fix the check");
}

for (const [name, open] of Object.entries(SURFACES)) {
  test(`${name}: a note outlives its card, however that ends, and answers no other`, async (t) => {
    const stage = await setUp(t);
    const { admin } = stage.broker;
    const page = await open(stage, { prepare: (fresh) => fresh.clock.install() });
    const sent = answersFrom(page);
    await stage.agent.ask(email("bystander"));
    const endings = [
      ["Denied by admin", ({ id }) => admin.resolve(id, "deny")],
      ["Cancelled: the agent withdrew it", ({ id }) => stage.agent.post(`/api/tools/approvals/${id}/cancel`)],
      ["Its deadline has passed", () => page.clock.fastForward(31_000), { ttlMs: 30_000 }],
    ];
    for (const [index, [fate, end, more]] of endings.entries()) {
      const asked = await stage.agent.ask(email(`mine${index}`, more));
      await beginNote(page, card(page, `mine${index}@`));
      await end(asked);
      await finishNote(page, fate);
      assert.equal(await cards(page).count(), 1);
      if (index === 0) await assertAccessible(page);
      await button(page, "Close").click();
      await gone(noteOf(page));
    }
    assert.deepEqual(sent, []);
  });

  test(`${name}: a note stays with its request when the stack changes, and through an outage`, async (t) => {
    const stage = await setUp(t);
    const [first, second] = [await stage.agent.ask(), await stage.agent.ask()];
    let away = false;
    const prepare = (fresh) => fresh.routeWebSocket(/\/ws/, (ws) => (away ? ws.close() : ws.connectToServer()));
    const page = await open(stage, { prepare });
    const sent = answersFrom(page);
    await beginNote(page);
    await stage.broker.admin.resolve(first.id, "allow_once");
    await finishNote(page, "Allowed by admin");
    await button(page, "Close").click();

    await beginNote(page);
    away = true;
    await stage.broker.kill();
    await see(page, "No connection to the broker");
    await stage.broker.launch();
    await stage.broker.admin.resolve(second.id, "deny");
    await stage.agent.ask(email("bystander"));
    away = false;
    await finishNote(page, "Denied by admin");
    assert.deepEqual(sent, []);
  });

  test(`${name}: a note that lost a race is kept, and one that was sent leaves with its card`, async (t) => {
    const stage = await setUp(t);
    const { id } = await stage.agent.ask();
    const page = await open(stage);
    await beginNote(page);
    const loseTheRace = (route) => stage.broker.admin.resolve(id, "allow_once").then(() => route.continue());
    await page.route("**/resolve", loseTheRace, { times: 1 });
    await press(page, "Deny");
    await see(page, "Your note was not sent.");
    await noteOf(page).press("Escape");

    await stage.agent.ask();
    await beginNote(page);
    await press(page, "Deny");
    await gone(noteOf(page));
  });

  test(`${name}: an input method's Esc and Enter stay in the note`, async (t) => {
    const stage = await setUp(t);
    const { id } = await stage.agent.ask();
    await stage.agent.ask(email("bystander"));
    const page = await open(stage);
    const sent = answersFrom(page);
    const devtools = await page.context().newCDPSession(page);
    await beginNote(page);
    await devtools.send("Input.imeSetComposition", { text: "だめ", selectionStart: 2, selectionEnd: 2 });
    await stage.broker.admin.resolve(id, "deny");
    await see(page, "Your note was not sent.");
    await devtools.send("Input.dispatchKeyEvent", { type: "rawKeyDown", key: "Escape", windowsVirtualKeyCode: 229 });
    await devtools.send("Input.insertText", { text: "駄目" });
    await page.keyboard.press("Enter");
    assert.equal(await noteOf(page).inputValue(), "Not now, 駄目");
    assert.deepEqual(sent, []);
  });

  test(`${name}: text takes the focus off a card or its button, so its Space and Enter press nothing`, async (t) => {
    const stage = await setUp(t);
    await stage.agent.ask();
    const page = await open(stage);
    const sent = answersFrom(page);
    await settle(cards(page));
    for (const [target, texts] of [
      [cards(page), ["ok thanks\n", "just a sec\n", "Xavier\n", "kind of\n"]],
      [button(page, "Allow"), ["ok thanks\n", "k \n", "next\n"]],
    ]) {
      for (const text of texts) {
        await target.focus();
        for (const key of text) await page.keyboard.press(/[A-Z]/.test(key) ? `Shift+${key}` : key);
        assert.equal(await focused(page).count(), 0, text);
      }
    }
    for (const keys of [["Control+v", "Enter"], ["Shift+Enter"]]) {
      await cards(page).focus();
      for (const key of keys) await page.keyboard.press(key);
    }
    assert.deepEqual(sent, []);
  });

  test(`${name}: Retry sends what the card shows now`, async (t) => {
    const stage = await setUp(t);
    const first = await stage.agent.ask();
    const page = await open(stage);
    await cards(page).getByRole("checkbox").check();
    await see(page, "would have matched");
    await failNextAnswer(page);
    await press(page, "Always allow");
    await button(page, "Retry always allowing").waitFor();
    await cards(page).getByRole("checkbox").uncheck();
    await press(page, "Retry allowing");
    assert.equal((await stage.agent.wait(first.id)).status, "allow_once");
    assert.deepEqual((await stage.broker.admin.get("/api/rules")).rules, []);
    await gone(cards(page));

    const second = await stage.agent.ask();
    await beginNote(page);
    await failNextAnswer(page);
    await press(page, "Deny");
    await button(page, "Retry denying").waitFor();
    await noteOf(page).fill("Ask on Monday.");
    await press(page, "Retry denying");
    assert.equal((await stage.agent.wait(second.id)).note, "Ask on Monday.");
  });

  test(`${name}: Deny all leaves a request that joined the stack just before the click`, async (t) => {
    const stage = await setUp(t);
    const asked = [await stage.agent.ask(), await stage.agent.ask()];
    const page = await open(stage, { prepare: (fresh) => fresh.clock.install() });
    await settle(button(page, "Deny all 2"));
    await freeze(page);
    const late = await stage.agent.ask();
    await button(page, "Deny all 3").click();
    for (const { id } of asked) assert.equal((await stage.agent.wait(id)).status, "deny");
    assert.equal((await stage.agent.show(late.id)).status, "pending");
  });
}

test("prose typed at the board with nothing focused answers nothing, and Esc brings the keys back", async (t) => {
  const stage = await setUp(t);
  const { id } = await stage.agent.ask();
  const page = await stage.board();
  const sent = answersFrom(page);
  await settle(cards(page));
  for (const text of PROSE) {
    await page.keyboard.type(`${text}\n`);
    await page.keyboard.press("Escape");
  }
  await page.keyboard.type("hi\nj\njx");
  await see(page, "Keys are off while you type.");
  assert.deepEqual(sent, []);
  await page.keyboard.press("Escape");
  await page.keyboard.type("j\n");
  assert.equal((await stage.agent.wait(id)).status, "allow_once");
});

test("after a keyboard allow in the tray, what is typed goes to the chat", async (t) => {
  const stage = await setUp(t);
  const { page } = await chat(stage);
  const sent = answersFrom(page);
  const bystander = await stage.agent.ask(email("bystander"));
  const texts = ["ok thanks", "k", "jk", "x"];
  for (const text of texts) {
    await stage.agent.ask(email("mine"));
    await page.getByLabel("Message", { exact: true }).click();
    await card(page, "mine@").getByRole("heading").click();
    await settle(button(card(page, "mine@"), "Allow"));
    await page.keyboard.press("Enter");
    await gone(card(page, "mine@"));
    await settle(cards(page));
    await page.keyboard.type(`${text}\n`);
  }
  assert.deepEqual(await page.locator(".mine").allTextContents(), texts);
  assert.equal(sent.length, texts.length);
  assert.equal((await stage.agent.show(bystander.id)).status, "pending");
});

test("Tab and Enter after a note deny, and do not allow", async (t) => {
  const stage = await setUp(t);
  const { id } = await stage.agent.ask();
  const page = await stage.board();
  await beginNote(page);
  await settle(noteOf(page));
  await page.keyboard.press("Tab");
  await page.keyboard.press("Enter");
  assert.equal((await stage.agent.wait(id)).status, "deny");
});

test("a note in the tray survives a new token", async (t) => {
  const stage = await setUp(t);
  const { id } = await stage.agent.ask();
  const { page } = await chat(stage);
  await beginNote(page);
  const { secret } = await stage.broker.caller("approver");
  const renew = page.locator("needsyou-tray").evaluate((tray, token) => Object.assign(tray, { token }).id, secret);
  await Promise.all([page.waitForEvent("websocket"), renew]);
  await page.keyboard.type("thanks");
  await press(page, "Deny");
  assert.equal((await stage.agent.wait(id)).note, "Not now, thanks");
});

test("a note on a request's own page survives an outage and the request's end", async (t) => {
  const stage = await setUp(t);
  const { id, url } = await stage.agent.ask();
  const page = await stage.board();
  await page.goto(url);
  await see(page, "Timeline");
  await beginNote(page, page);
  await stage.broker.kill();
  await see(page, "No connection to the broker");
  await stage.broker.launch();
  await stage.broker.admin.resolve(id, "deny");
  await finishNote(page, "Denied by admin");
});

test("the same call with another reason, run or old value is not called identical", async (t) => {
  const stage = await setUp(t);
  for (const more of [{}, { reason: "Urgent" }, { runId: "run-2" }, { before: { to: "sam@example.com" } }])
    await stage.agent.ask(more);
  const page = await stage.board();
  assert.equal(await cards(page).count(), 4);
});
