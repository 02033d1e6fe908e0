// Real Chromium in front of a real broker. Any script error or CSP violation fails the test that caused it.
import assert from "node:assert/strict";
import { execSync } from "node:child_process";
import fs from "node:fs";
import { after } from "node:test";
import { Broker } from "./broker.mjs";
import { library } from "./check.mjs";

export const PHONE = { width: 360, height: 740 };
export const DESKTOP = { width: 1440, height: 900 };
const PATIENCE_MS = 20_000;
/** Longer than the guard that makes a card ignore input after it moves. */
const STILL_MS = 650;

export function launch() {
  const executablePath = process.env.CHROMIUM ?? execSync("command -v chromium").toString().trim();
  return library("playwright-core").chromium.launch({ executablePath });
}

/** Call once in a test file. The function that it returns sets the stage for one test. */
export async function chromium() {
  const browser = await launch();
  after(() => browser.close());
  return async (t, settings) => {
    const stage = new Stage(browser, await Broker.start(settings));
    t.after(() => stage.close());
    stage.agent = await stage.broker.agent("ops");
    return stage;
  };
}

export class Stage {
  #contexts = [];
  #faults = [];

  constructor(browser, broker) {
    Object.assign(this, { browser, broker });
  }

  /** A blank page in a browser profile of its own. */
  async page(options = {}) {
    const context = await this.browser.newContext({ viewport: DESKTOP, locale: "en-GB", ...options });
    context.setDefaultTimeout(PATIENCE_MS);
    this.#contexts.push(context);
    const page = await context.newPage();
    page.on("pageerror", (error) => this.#faults.push(error.message));
    await page.exposeFunction("reportViolation", (text) => this.#faults.push(text));
    await page.addInitScript(() =>
      addEventListener("securitypolicyviolation", (event) =>
        window.reportViolation(`CSP: ${event.violatedDirective} ${event.blockedURI}`),
      ),
    );
    return page;
  }

  /** The board, signed in `as` a caller (the admin by default). `prepare` runs before it loads. */
  async board({ as = this.broker.admin, prepare, ...options } = {}) {
    const page = await this.page(options);
    await prepare?.(page);
    await page.goto((await as.post("/api/sign-in-links")).url);
    await column(page).waitFor();
    await column(page).getByText("Connecting…").waitFor({ state: "hidden" });
    return page;
  }

  async close() {
    await Promise.all(this.#contexts.map((context) => context.close()));
    await this.broker.kill();
    assert.deepEqual(this.#faults, []);
  }
}

export const column = (page) => page.getByRole("region", { name: "Needs you" });
export const cards = (page) => column(page).getByRole("article");
export const card = (page, text) => cards(page).filter({ hasText: text });
export const button = (within, name) => within.getByRole("button", { name, exact: true });
export const allClear = (page) => column(page).getByText("Nothing needs you right now");
export const see = (within, text) => within.getByText(text).first().waitFor();
export const gone = (locator) => locator.first().waitFor({ state: "detached" });
export const visit = (page, name) =>
  page.getByRole("navigation", { name: "Pages" }).getByRole("link", { name }).click();

/** Waits, as a person would, until something has stopped moving. */
export function settle(locator) {
  return locator.evaluate(async (element, stillMs) => {
    let [place, since] = ["", 0];
    do {
      await new Promise((done) => setTimeout(done, 25));
      const now = JSON.stringify(element.getBoundingClientRect());
      if (now !== place) [place, since] = [now, performance.now()];
    } while (performance.now() - since < stillMs);
  }, STILL_MS);
}

export async function press(within, name) {
  await settle(button(within, name));
  await button(within, name).click();
}

/** The answers that a page sends from now on. */
export function answersFrom(page) {
  const sent = [];
  page.on("request", (request) => request.url().endsWith("/resolve") && sent.push(request.postDataJSON()));
  return sent;
}

export const failNextAnswer = (page) => page.route("**/resolve", (route) => route.abort(), { times: 1 });

/** Stops the page's clock, so that "just now" lasts however slow the machine is. Needs `page.clock.install()`. */
export async function freeze(page) {
  await page.clock.pauseAt((await page.evaluate(() => Date.now())) + 5000);
}

/** Passes the page's feed through `rewrite`, for states that a test cannot get a real broker into. */
export function rewriteFeed(page, rewrite) {
  return page.routeWebSocket(/\/ws/, (socket) => {
    socket.connectToServer().onMessage((data) => {
      const frame = rewrite(JSON.parse(data));
      if (frame) socket.send(JSON.stringify(frame));
    });
  });
}

/** Runs axe-core in the light and the dark scheme, and checks that the page does not scroll sideways. */
export async function assertAccessible(page) {
  if (!(await page.evaluate(() => "axe" in window)))
    await page.evaluate(fs.readFileSync(library.resolve("axe-core/axe.min.js"), "utf8"));
  for (const colorScheme of ["light", "dark"]) {
    await page.emulateMedia({ colorScheme });
    const { violations, passes } = await page.evaluate(() =>
      window.axe.run({ preload: false, rules: { "target-size": { enabled: true } } }),
    );
    const found = violations.flatMap(({ id, nodes }) =>
      nodes.map((node) => `${id}: ${node.html} ${node.failureSummary}`),
    );
    assert.deepEqual(found, [], `${page.url()} in ${colorScheme}`);
    assert(passes.some(({ id }) => id === "color-contrast"));
  }
  assert(await page.evaluate(() => document.documentElement.scrollWidth <= innerWidth), `${page.url()} is too wide`);
}
