// Uses the web editor from disk, as someone with nothing installed would.
import assert from "node:assert/strict";
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";

import { BROWSERS } from "./browsers.js";
import { using } from "./hands.js";
import {
  PHONE,
  device,
  downloadedBy,
  folder,
  repository,
  seriousFaults,
  visit,
} from "./support.js";

/** @import { BrowserContext, Page } from "playwright-core" */

const EDITOR = join(repository, "editors/web/dist/puz.html");
/** It uses a whole statement's budget, which is over a minute. */
const ENDLESS = "check all(k^2 >= 0 for k in 1..10^7 for j in 1..4)";

/** @param {BrowserContext} context */
async function editor(context) {
  const page = await visit(EDITOR, context);
  await page.locator(".preview h1").waitFor();
  return page;
}

/** Opens some text as a file. @param {Page} page @param {string | Buffer} content */
async function load(page, content, name = "mine.puz") {
  writeFileSync(join(folder, name), content);
  await page.locator("input[type=file]").setInputFiles(join(folder, name));
  await page.waitForFunction((title) => document.title.startsWith(title), name);
}

/** @param {Page} page */
const saved = (page) => downloadedBy(page, () => using(page).click("Save"));
/** @param {Page} page @param {string} words */
const shows = (page, words) => page.locator(".cm-content").getByText(words).first().waitFor();
/** @param {Page} page @param {string} words */
const status = (page, words) => page.locator("footer").getByText(words, { exact: true }).waitFor();

/** @param {Page} page @param {string} text */
async function typeAtEnd(page, text) {
  await page.getByLabel("Notebook text").press("Control+End");
  await page.keyboard.type(text);
}

/** @param {Page} page */
async function sharedLink(page) {
  await using(page).click("Share");
  return page.getByRole("textbox", { name: "Link", exact: true }).inputValue();
}

for (const browser of BROWSERS) {
  void test(`${browser}: a notebook is written, solved, kept and shared`, async () => {
    const context = await device(browser);
    const page = await editor(context);
    await using(page).click("New");
    await typeAtEnd(
      page,
      "> # Zoë's 🟥 $x^2$\nmod 2\nboard b = [1 1 0; 1 0 0; 0 0 0]\nsolve b {\n}",
    );
    await page.locator(".preview h1 math").waitFor();
    await page.locator(".cm-content .keyword", { hasText: "solve" }).waitFor();

    await page.locator(".cm-content .name").hover();
    await page.locator(".cm-tooltip img[src^='data:image/svg']").first().waitFor();
    await using(page).click("Insert solution");
    await shows(page, "correct, 1 press");
    await using(page).click("Undo");
    await page.locator(".preview").getByRole("button", { name: "cell 1: 1" }).click();
    await page.locator(".preview .verdict.correct").waitFor();
    await using(page).click("Undo");
    await using(page).click("Redo");
    const text =
      "> # Zoë's 🟥 $x^2$\nmod 2\nboard b = [1 1 0; 1 0 0; 0 0 0]\nsolve b {\n  press 1\n}";
    await page.reload();
    await status(page, "No problems");
    assert.deepEqual(await saved(page), { name: "untitled.puz", text });

    // The friend has work of their own, under the same name.
    const link = await sharedLink(page);
    const friend = await editor(await device(browser));
    await load(friend, "> mine", "untitled.puz");
    await friend.evaluate((address) => (location.href = address), link);
    await friend.getByText("Someone shared this notebook").waitFor();
    await friend.reload();
    await shows(friend, "press");
    await typeAtEnd(friend, "\n> theirs");
    await friend.reload();
    await shows(friend, "theirs");
    assert.equal((await saved(friend)).text, `${text}\n> theirs`);
    await friend.getByLabel("Notebook", { exact: true }).selectOption({ index: 1 });
    assert.equal((await saved(friend)).text, "> mine");
  });

  void test(`${browser}: typing goes on during a search, which can be stopped`, async () => {
    const page = await editor(await device(browser));
    await load(page, `${ENDLESS}\n`);
    await status(page, "Working out a long calculation…");
    await typeAtEnd(page, "check 1 > 2");
    await status(page, "1 error so far");
    await using(page).click("Stop");
    await status(page, "A search was stopped.");
    await typeAtEnd(page, "\nshow count(k for k in 1..99999 if k % 7 == 0)");
    await shows(page, "14285");
    await using(page).click("Search again");
    await status(page, "Working out a long calculation…");
    // A search that the text no longer asks for ends by itself.
    await page.getByLabel("Notebook text").press("Control+Home");
    await page.keyboard.type("# ");
    await status(page, "1 error");
  });

  void test(`${browser}: after too much memory the engine restarts, with the text intact`, async () => {
    const page = await editor(await device(browser));
    const grids = ["a", "b", "c"].map((name, k) => `let ${name} = ones(10000, 999${String(k)})\n`);
    const text = `mod 1000003\n${grids.join("")}`;
    await load(page, text);
    await page.getByText("The engine has restarted, because it ran out of memory.").waitFor();
    assert.equal((await saved(page)).text, text);
    await page.getByLabel("Notebook text").press("Control+a");
    await page.keyboard.type("show 6 * 7");
    await shows(page, "42");
  });
}

void test("a search can be stopped even if the browser's clock lags behind its timers", async () => {
  const context = await device("Chromium");
  // Firefox rounds this clock, and more coarsely when it guards against fingerprinting.
  await context.addInitScript(() => {
    const now = performance.now.bind(performance);
    performance.now = () => now() / 2;
  });
  const page = await editor(context);
  await load(page, `${ENDLESS}\n`);
  await using(page).click("Stop");
  await status(page, "A search was stopped.");
});

void test("a stopped search stays stopped for Actions, and a command that needed it says so", async () => {
  const page = await editor(await device("Chromium"));
  const text = `${ENDLESS}\nmod 2\nsolve [1 1] {}`;
  await load(page, text);
  await using(page).click("Write results");
  await using(page).click("Stop");
  await page.getByText("Nothing was written, because the search was stopped.").waitFor();
  assert.equal((await saved(page)).text, text);
  await page.getByLabel("Notebook text").press("Control+End");
  await page.keyboard.press("Control+.");
  await page.getByRole("dialog").getByRole("button").first().click();
  await shows(page, "correct, 1 press");
  await status(page, "A search was stopped.");
});

void test("it opens on the tour, offers the samples, and can be used by anyone", async () => {
  for (const colorScheme of /** @type {const} */ (["light", "dark"])) {
    const page = await editor(await device("Chromium", { colorScheme, viewport: PHONE }));
    await status(page, "No problems");
    assert.equal(
      (await saved(page)).text,
      readFileSync(join(repository, "samples/tour.puz"), "utf8"),
    );
    assert.deepEqual(await seriousFaults(page), []);
    assert.equal(await page.evaluate(() => document.documentElement.scrollWidth), PHONE.width);
    await page
      .getByLabel("Notebook", { exact: true })
      .selectOption({ label: "A gallery of boards" });
    await page.locator(".preview .scene.hexagon").first().waitFor();
    assert.equal(await page.locator("optgroup[label=Yours] option").count(), 0);
  }
});

void test("completion, fixes, actions, formatting and results", async () => {
  const page = await editor(await device("Chromium"));
  await load(page, Buffer.from("\uFEFF> é🟥\r\nmod   3\r\nslove [1 2]\r\n", "utf16le"));
  await page.locator(".cm-lintRange-error").first().hover();
  await page.locator(".cm-tooltip .cm-diagnosticAction").first().click();
  await typeAtEnd(page, "show transp");
  await page.getByRole("option", { name: "transpose" }).click();
  await page.keyboard.type("[1   2]");
  await using(page).click("Format");
  await using(page).click("Write results");
  await shows(page, "=> [");
  await typeAtEnd(page, "solve [2 2] {}");
  await page.keyboard.press("Control+.");
  await page.getByRole("dialog").getByRole("button").first().click();
  await shows(page, "correct, 1 press");
  const lines = (await saved(page)).text.split("\r\n");
  assert.deepEqual(lines.slice(0, 3), ["> é🟥", "mod 3", "solve [1 2]"]);
  assert.ok(lines[3].startsWith("=> impossible") && lines.includes("show transpose([1 2])"));
});

void test("`assist` holds back the answers", async () => {
  const page = await editor(await device("Chromium"));
  await load(page, "assist check\nmod 2\nshow 6 * 7\nsolve [1 1 1] { press 1 }\n");
  await shows(page, "wrong");
  await using(page).click("Write results");
  await page.getByText("because `assist check` hides results").waitFor();
  assert.doesNotMatch(await page.locator("main").innerText(), /42|Insert|press 2/);
});

void test("a shared notebook is only data, and sharing a master warns", async () => {
  const page = await editor(await device("Chromium"));
  const markup = "<img src=x onerror=alert(1)><script>alert(2)</script>";
  await load(
    page,
    `assignment "a"\nseed "s"\n> ${markup} [a](javascript:alert(3))\nexercise 1 "${markup}"\nfind 1 + 1`,
  );
  await page.getByLabel("Name").fill(markup);
  await using(page).click("Share");
  await page.getByRole("dialog").getByText("Its seed, its secrets and its answers go").waitFor();
  await using(page).click("Share it all the same");
  const link = await page.getByRole("textbox", { name: "Link", exact: true }).inputValue();
  const other = await (await device("Chromium")).newPage();
  await other.goto(link);
  await other.locator(".preview .title", { hasText: markup }).waitFor();
  assert.equal(await other.locator("body img[src=x], body script, a[href^=javascript]").count(), 0);
  await other.goto(link.slice(0, -9));
  await other.getByText("The link may have been cut short.").waitFor();
});

void test("two tabs follow each other, and a browser that keeps nothing says so", async () => {
  const context = await device("Chromium");
  const first = await editor(context);
  await load(first, "> # One\n");
  const second = await editor(context);
  await typeAtEnd(second, "> two");
  await shows(first, "two");
  await first.evaluate(() => {
    Storage.prototype.setItem = () => {
      throw new DOMException("full", "QuotaExceededError");
    };
  });
  await typeAtEnd(first, " three");
  await first.getByText("This browser is not keeping your work.").waitFor();
  await first.getByLabel("Notebook", { exact: true }).selectOption("tour.puz");
  await first.getByLabel("Notebook", { exact: true }).selectOption({ label: "mine.puz" });
  await first.getByText("This browser is not keeping your work.").waitFor();
  assert.equal((await saved(first)).text, "> # One\n> two three");
});

void test("another tab's edit spares the cursor and the history, and its deleting is told", async () => {
  const context = await device("Chromium");
  const first = await editor(context);
  await load(first, "> # One\n> a");
  await typeAtEnd(first, "b");
  const second = await editor(context);
  await second.getByLabel("Notebook text").press("Control+Home");
  await second.keyboard.type("> top\n");
  await shows(first, "top");
  await using(first).click("Undo");
  await first.keyboard.type(" c");
  assert.equal((await saved(first)).text, "> top\n> # One\n> a c");
  await using(second).click("Delete");
  await using(second).click("Delete it");
  await first.getByText("This notebook was deleted in another tab.").waitFor();
});

void test("a new notebook takes the keys, namesakes are told apart, and a link may end a sentence", async () => {
  const page = await editor(await device("Chromium"));
  for (const text of ["> # One", "> # Two"]) {
    await using(page).click("New");
    await page.keyboard.type(text);
  }
  const names = await page.locator("optgroup[label=Yours] option").allTextContents();
  assert.deepEqual(names, ["untitled.puz (2)", "untitled.puz"]);
  const other = await (await device("Chromium")).newPage();
  await other.goto(`${await sharedLink(page)}).`);
  await other.getByRole("heading", { name: "Two" }).waitFor();
});
