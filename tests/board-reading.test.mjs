// What a card shows: all of the truth, and only ever as text.
import assert from "node:assert/strict";
import { test } from "node:test";
import { APPROVALS } from "./lib/broker.mjs";
import { assertAccessible, button, cards, chromium, DESKTOP, gone, PHONE, press, see, visit } from "./lib/browser.mjs";
import { origin, SURFACES } from "./lib/chat.mjs";
import { config, setScene } from "./lib/scene.mjs";

const setUp = await chromium();
const shell = (command) => ({ toolName: "shell", args: { command, cwd: "/srv/app" } });

async function assertOnFirstScreen(locator) {
  const { x, y, width, height } = await locator.boundingBox();
  assert(x >= 0 && y >= 0 && x + width <= PHONE.width && y + height <= PHONE.height, `${locator} is off screen`);
}

test("on a phone, both ends of a long command and the buttons are in view, and the rest is counted", async (t) => {
  const stage = await setUp(t);
  const page = await stage.board({ viewport: PHONE });
  const shapes = [
    [`echo first\n${"echo filler\n".repeat(498)}rm -rf ./data`, /493 lines hidden/],
    [`echo first ${"filler ".repeat(3000)}; rm -rf ./data`, /20,\d\d\d characters hidden/],
    [`${"\n".repeat(40)}echo first\n${"echo filler\n".repeat(20)}rm -rf ./data${"\n".repeat(40)}`, /15 lines hidden/],
    [`echo first${" ".repeat(2000)}; rm -rf ./data`, /characters hidden/],
  ];
  for (const [command, counted] of shapes) {
    const { id } = await stage.agent.ask({ ...shell(command), reason: "Routine cleanup." });
    const block = cards(page).locator("pre");
    assert.match(await block.innerText(), /^echo first[\s\S]*rm -rf \.\/data$/);
    await assertOnFirstScreen(block);
    await assertOnFirstScreen(button(page, "Don’t allow"));
    await page.getByRole("button", { name: counted }).click();
    assert.equal(await block.textContent(), `Show less${command}`);
    await stage.agent.post(`${APPROVALS}/${id}/cancel`);
    await gone(cards(page));
  }
});

for (const [name, open] of Object.entries(SURFACES)) {
  test(`${name}: a large request says that it is abridged, is told from its double, and is whole in one press`, async (t) => {
    const stage = await setUp(t, { env: { NEEDSYOU_ALLOWED_ORIGINS: origin } });
    const filler = "some words here\n".repeat(10_000);
    const write = (middle) => ({ toolName: "write_file", args: { path: "/srv/a", content: filler + middle + filler } });
    for (const middle of ["keep the data", "drop the data"]) await stage.agent.ask(write(middle));
    const page = await open(stage, { viewport: PHONE });
    const [first, second] = [cards(page).first(), cards(page).last()];
    await cards(page).nth(1).waitFor();
    const notices = await page.locator(".abridged").allInnerTexts();
    assert.equal(new Set(notices).size, 2);
    for (const notice of notices) assert.match(notice, /Only part of this request is shown/);
    await assertAccessible(page);

    await page.route(/approvals\/[^/]+$/, (route) => route.abort(), { times: 1 });
    await button(first, "Show it whole").click();
    await see(first.getByRole("alert"), "The broker did not answer.");
    await button(first, "Show it whole").click();
    await second.getByRole("button", { name: /^319,9\d\d characters hidden/ }).click();
    await gone(page.locator(".abridged"));
    assert((await first.textContent()).includes(write("keep the data").args.content));
    assert((await second.textContent()).includes(write("drop the data").args.content));
    assert((await first.boundingBox()).height < 2 * PHONE.height);
    await assertAccessible(page);
  });
}

test("large requests whose old values may differ out of sight are not stacked", async (t) => {
  const stage = await setUp(t);
  const filler = "some words here\n".repeat(10_000);
  for (const middle of ["one", "two"])
    await stage.agent.ask({ args: { text: "new" }, before: { text: filler + middle + filler } });
  const page = await stage.board();
  assert.equal(await cards(page).count(), 2);
});

test("a request made of invisible characters is shown whole without hanging the page", async (t) => {
  const stage = await setUp(t);
  await stage.agent.ask({ args: { text: "a\u202e".repeat(50_000) } });
  const page = await stage.board();
  await button(page, "Show it whole").click();
  await button(page, "Show less").waitFor();
  assert.equal((await cards(page).locator("dd").textContent()).split("⟨U+202E⟩").length - 1, 50_000);
  assert((await cards(page).locator("mark").count()) < 10_000);
});

test("masks and escapes stand out, and the raw JSON keeps every digit", async (t) => {
  const stage = await setUp(t);
  const args = '{"account":9007199254740993,"memo":"a\\u202eb {x,y}","password":"hunter2hunter2"}';
  await stage.agent.post(APPROVALS, `{"toolName":"pay","args":${args}}`);
  const page = await stage.board();
  await cards(page).waitFor();
  assert.deepEqual((await cards(page).locator("dd mark").allTextContents()).sort(), ["⟨U+202E⟩", "⟨masked⟩"]);
  await page.getByRole("button", { name: /raw JSON/i }).click();
  const raw = await cards(page).locator("pre").textContent();
  assert.match(raw, /^ {2}"account": 9007199254740993,$/m);
  assert.match(raw, /b \{x,y\}"/);
  assert.doesNotMatch(raw, /hunter2|\u202e/);
});

test("a card names its origin and warns of a lookalike; a shortened run id is whole behind the disclosure", async (t) => {
  const stage = await setUp(t);
  const runId = "3f2b8c1e-77aa-4c0b-9d51-0c2f6a1e9b44";
  const { code } = await stage.agent.ask({ ...shell("\u0441url example.com"), projectId: "shop", runId });
  const page = await stage.board();
  for (const text of ["Project shop", "Run 3f2b8c1e…", code]) await see(cards(page), text);
  await see(page.getByRole("list", { name: "Warnings" }), "U+0441");
  await button(page, "Raw JSON").click();
  await see(cards(page), runId);
});

test("markup in every field stays text on every page", async (t) => {
  const stage = await setUp(t);
  const { admin } = stage.broker;
  const tag = (where) => `<img src=x id=injected>${where}`;
  const agentId = tag("agent");
  await admin.send("PUT", `/api/agents/${encodeURIComponent(agentId)}`, { name: tag("name"), teamId: tag("team") });
  const agent = await stage.broker.agent(agentId, { name: tag("token") });
  const request = { toolName: tag("tool"), args: { [tag("key")]: tag("value"), id: "7" } };
  const { id } = await agent.ask({
    ...request,
    before: { [tag("key")]: tag("old"), id: "7" },
    labels: { 7: tag("label") },
    reason: tag("reason"),
    projectId: tag("project"),
    runId: tag("run"),
  });
  await agent.send("PUT", "/api/definitions/job", { name: tag("definition"), steps: [tag("step")] });
  await admin.send("PUT", "/api/tools/probe", {
    description: `${tag("about")}\u202e`,
    available: false,
    diagnostics: [tag("why")],
  });
  const page = await stage.board();
  async function assertText(...places) {
    for (const where of places) await see(page, tag(where));
    assert.equal(await page.locator("#injected").count(), 0);
    assert.doesNotMatch(await page.locator("body").innerText(), /\u202e/);
  }
  await assertText("name", "team", "value", "old", "reason", "project", "run", "step");

  await admin.resolve(id, "allow_always", { note: tag("note") });
  await agent.post(`${APPROVALS}/${id}/claim`, { claimId: "claim-one", ...request });
  await agent.post(`${APPROVALS}/${id}/result`, {
    claimId: "claim-one",
    outcome: "succeeded",
    summary: tag("summary"),
  });
  await page.goto((await agent.show(id)).url);
  await page.getByRole("button", { name: /raw JSON/i }).click();
  await assertText("note", "summary", "label", "key", "tool");
  const pages = {
    Rules: ["tool"],
    Tools: ["about⟨U+202E⟩", "why"],
    Definitions: ["definition"],
    Agents: ["agent"],
    Tokens: ["token"],
  };
  for (const [name, places] of Object.entries(pages)) {
    await visit(page, name);
    await page.getByRole("heading", { name, exact: true }).waitFor();
    await assertText(...places);
  }
});

test("a changed definition shows only what differs from the approved one", async (t) => {
  const stage = await setUp(t);
  const save = (job) => stage.agent.send("PUT", "/api/definitions/backup", { name: "Backup", keepDays: 30, ...job });
  await stage.broker.admin.resolve((await save({ target: "vault" })).definition.approvalId, "allow_once");
  const { definition } = await save({ target: "elsewhere" });
  const page = await stage.board();
  await visit(page, "Definitions");
  await page.getByRole("link", { name: "Review" }).click();
  await see(page, "1 change, 1 unchanged · against the approved revision");
  assert.deepEqual(await page.locator("del, ins").allTextContents(), ["vault", "elsewhere"]);
  await press(page, "Allow");
  await see(page, "Approved");
  assert.equal((await stage.agent.wait(definition.approvalId)).status, "allow_once");
});

test("axe finds no violation on any page, light or dark, wide or narrow", async (t) => {
  const stage = await setUp(t, { config });
  const person = await setScene(stage.broker);
  await stage.agent.ask(shell(`echo \u202e\n${"true\n".repeat(30)}`));
  const [{ code }] = (await person.get(`${APPROVALS}?status=deny`)).approvals;
  const page = await stage.board({ as: person });
  await cards(page).getByRole("checkbox").first().check();
  await button(page, "Add a note").first().click();
  await see(page, "would have matched");
  const landmarks = {
    "": "Succeeded",
    history: "cargo test",
    [`approvals/${code}`]: "Asked by Ops",
    rules: "Revoke",
    tools: "Unavailable",
    definitions: "nightly-backup",
    policy: "The policy file",
    agents: "reviewer",
    tokens: "tool-host",
    connect: "Your own program",
  };
  for (const [route, text] of Object.entries(landmarks)) {
    await page.goto(`${stage.broker.url}/#/${route}`);
    await see(page.getByRole("main"), text);
    for (const viewport of [PHONE, DESKTOP]) {
      await page.setViewportSize(viewport);
      await assertAccessible(page);
    }
  }
  await page.getByRole("button", { name: "Sign out" }).click();
  await page.getByRole("heading", { name: "Sign in" }).waitFor();
  await assertAccessible(page);
});
