// Measures how soon the board paints and can be used, empty and with 500 small or large cards waiting, and how large
// its files are.
// Every load is in a fresh browser profile, so nothing is cached. Times count from the start of the navigation.
import { gzipSync } from "node:zlib";
import { Broker } from "./lib/broker.mjs";
import { button, cards, gone, launch, Stage, settle } from "./lib/browser.mjs";

const LOADS = 9;
const WAITING = 500;

/** Runs in the page. The column is usable once a frame has been drawn with its count and buttons, or its all-clear. */
function timeTheLoad() {
  window.usable = new Promise((done) => {
    const observer = new MutationObserver(() => {
      if (!document.querySelector("article .primary, .all-clear")) return;
      observer.disconnect();
      requestAnimationFrame(() => setTimeout(() => done(performance.now())));
    });
    observer.observe(document, { childList: true, subtree: true });
  });
  window.painted = new Promise((done) =>
    new PerformanceObserver((list) => {
      for (const { startTime } of list.getEntriesByName("first-contentful-paint")) done(startTime);
    }).observe({ type: "paint", buffered: true }),
  );
}

async function open(stage, slowdown = 1) {
  const page = await stage.page();
  const signedIn = await page.request.post(`${stage.broker.url}/api/session`, {
    data: { token: stage.broker.admin.secret },
    headers: { origin: stage.broker.url },
    failOnStatusCode: true,
  });
  await page.addInitScript((key) => localStorage.setItem("needsyou.key:/", key), (await signedIn.json()).key);
  const devtools = await page.context().newCDPSession(page);
  await devtools.send("Emulation.setCPUThrottlingRate", { rate: slowdown });
  await page.addInitScript(timeTheLoad);
  await page.goto(stage.broker.url);
  return { page, devtools };
}

async function load(stage, slowdown) {
  const { page } = await open(stage, slowdown);
  const [painted, usable] = await page.evaluate(() => Promise.all([window.painted, window.usable]));
  await page.context().close();
  return { painted, usable };
}

async function measure(stage, name, slowdown = 1) {
  const loads = [];
  for (let n = 0; n < LOADS; n++) loads.push(await load(stage, slowdown));
  const spread = (key) => {
    const times = loads.map((each) => Math.round(each[key])).sort((a, b) => a - b);
    return `${times[LOADS >> 1]} ms (${times[0]} to ${times.at(-1)})`;
  };
  console.log(`${name}: first paint ${spread("painted")}, usable ${spread("usable")}`);
}

/** From a click until its effect is in the page, which includes the broker's part and the driver's. */
async function timeAClick(target, done) {
  await settle(target);
  const start = performance.now();
  await target.click();
  await done();
  return `${Math.round(performance.now() - start)} ms`;
}

async function measureUse(stage) {
  const { page, devtools } = await open(stage);
  const first = cards(page).filter({ hasText: "/srv/app/0.txt" });
  await first.waitFor();
  await devtools.send("HeapProfiler.collectGarbage");
  const heap = Math.round((await devtools.send("Runtime.getHeapUsage")).usedSize / 2 ** 20);
  const allowed = await timeAClick(button(first, "Allow"), () => gone(first));
  const next = cards(page).first();
  const whole = await timeAClick(button(next, "Show it whole"), () => button(next, "Show less").waitFor());
  console.log(`  script heap ${heap} MiB; a card leaves ${allowed} after Allow, and is whole ${whole} after the press`);
}

async function fill(stage, request) {
  const agent = await stage.broker.agent("ops");
  for (let n = 0; n < WAITING; n++) await agent.ask({ ...request(n), ttlMs: 3_600_000 });
}

const browser = await launch();
const setUp = async () =>
  new Stage(browser, await Broker.start({ env: { NEEDSYOU_MAX_PENDING_PER_AGENT: String(WAITING) } }));
console.log(`Chromium ${browser.version()}; the median of ${LOADS} loads, and their range`);

const stage = await setUp();
await measure(stage, "Nothing waiting");
await fill(stage, (n) => ({ toolName: "shell", args: { command: `git push origin topic-${n}`, cwd: "/srv/app" } }));
await measure(stage, `${WAITING} waiting`);
await measure(stage, `${WAITING} waiting, processor slowed four times`, 4);

const large = await setUp();
const content = "some words here\n".repeat(1_000_000 / 16);
await fill(large, (n) => ({ toolName: "write_file", args: { path: `/srv/app/${n}.txt`, content } }));
await measure(large, `${WAITING} of 1 MB waiting`);
await measureUse(large);
await large.close();

for (const file of ["tray.js", "board.js", "board.css"]) {
  const body = Buffer.from(await (await fetch(`${stage.broker.url}/${file}`)).arrayBuffer());
  console.log(`${file}: ${body.length} bytes, ${gzipSync(body).length} gzipped`);
}
await stage.close();
await browser.close();
