// Measures the web editor beside the command and its server, in one run.
// Usage: node tests/browser/editor.bench.js target/release/puz
import { execFileSync, spawnSync } from "node:child_process";
import { statSync } from "node:fs";
import { join } from "node:path";
import { pathToFileURL } from "node:url";

import { BROWSERS, launch } from "./browsers.js";

/** @import { Browser, Page } from "playwright-core" */

const repository = join(import.meta.dirname, "../..");
const [binary, file] = [process.argv[2], join(repository, "editors/web/dist/puz.html")];
const EDITS = 200;
const SEARCHES = {
  "fewest presses by parity classes": "mod 2\nsolve ones(79, 79)",
  "fewest presses by the transform": "mod 2\nsize 31x31 torus\nboard b = random_solvable\nsolve b",
  "fewest presses mod 3": "mod 3\nsize 29x59\nboard b = random_solvable\nsolve b",
  "a short search mod 3": "mod 3\nsize 26x26\nboard b = random_solvable\nsolve b",
  "fewest row operations": "mod 1009\nreduce [2 3 5; 7 11 13; 17 19 29]",
  "a loop over 65,536 boards": "mod 2\nsize 4x4\nshow count(b for b in boards if solvable(b))",
};

/** @param {number[]} times */
const percentile = (times, part = 0.5) =>
  times.sort((a, b) => a - b)[Math.floor(times.length * part)];

/** The notebook of `benches/server.py`, and what an edit of it takes the native server. */
function nativeEdits() {
  const script = `import json, server
with server.editor(${JSON.stringify(binary)}, 1000) as it:
    print(json.dumps([it.text, server.percentile_95(it.edit, ${String(EDITS)})]))`;
  const env = { ...process.env, PYTHONPATH: join(repository, "benches") };
  /** @type {unknown} */
  const result = JSON.parse(execFileSync("python3", ["-Bc", script], { env, encoding: "utf8" }));
  return /** @type {[string, number]} */ (result);
}

/** @param {string} input */
function nativeRun(input) {
  const [start, env] = [performance.now(), { ...process.env, RAYON_NUM_THREADS: "1" }];
  spawnSync(binary, ["run", "-"], { input, env });
  return performance.now() - start;
}

/** It runs in each Worker, and adds to the reply to an edit how long that took. */
function timeEdits() {
  if (!location.href.startsWith("blob:")) return;
  let start = 0;
  addEventListener("message", (/** @type {MessageEvent<{text?: string}>} */ { data }) => {
    start = data.text === undefined ? 0 : performance.now();
  });
  const post = postMessage;
  self.postMessage = (/** @type {object} */ reply) => {
    post({ ...reply, took: start && performance.now() - start });
  };
}

/** It runs in the page, and marks each key, each edit's time in the engine, and each whole check.
 * @param {string} timer */
function listen(timer) {
  const isWhole = () => !document.querySelector("footer")?.textContent.includes("so far");
  addEventListener("checked", () => isWhole() && performance.mark("whole"), true);
  addEventListener("keydown", () => performance.mark("key"), true);
  window.Blob = class extends Blob {
    /** @param {BlobPart[]} [parts] @param {BlobPropertyBag} [options] */
    constructor(parts = [], options) {
      super(options?.type?.includes("javascript") ? [`(${timer})();`, ...parts] : parts, options);
    }
  };
  window.Worker = class extends Worker {
    /** @param {string | URL} address */
    constructor(address) {
      super(address);
      this.addEventListener("message", (/** @type {MessageEvent<{took: number}>} */ { data }) => {
        if (data.took) performance.mark("engine", { startTime: data.took });
      });
    }
  };
}

/** When the text had been wholly checked. @param {Page} page */
async function checked(page) {
  const time = () => performance.getEntriesByName("whole").at(0)?.startTime;
  const found = await page.waitForFunction(time, null, { timeout: 120_000, polling: 50 });
  return Number(await found.jsonValue());
}

/** @param {Browser} browser */
async function opened(browser) {
  const page = await browser.newPage();
  await page.addInitScript(listen, String(timeEdits));
  await page.goto(pathToFileURL(file).href);
  return { page, time: await checked(page) };
}

/** Opens a text as a file, and gives the time until it is wholly checked. @param {Page} page @param {string} text */
async function timeToCheck(page, text) {
  const start = await page.locator("input[type=file]").evaluate((input, content) => {
    const chosen = new DataTransfer();
    chosen.items.add(new File([content], "timed.puz"));
    performance.clearMarks();
    Object.assign(input, { files: chosen.files }).dispatchEvent(new Event("change"));
    return performance.now();
  }, text);
  return (await checked(page)) - start;
}

/** What a change to a cell takes the engine, and from the key until it shows. @param {Page} page */
async function editTimes(page) {
  await page
    .locator(".cm-line", { hasText: /^[ 012]{9,}$/ })
    .first()
    .click();
  await page.keyboard.press("End");
  /** @type {number[][]} */
  const [inEngine, inAll] = [[], []];
  /** @param {string} name */
  const last = (name) =>
    page.evaluate((it) => performance.getEntriesByName(it).at(-1)?.startTime ?? NaN, name);
  for (let edit = 0; edit < EDITS; edit++) {
    await page.evaluate(() => {
      performance.clearMarks();
    });
    await page.keyboard.press("Shift+ArrowLeft");
    await page.keyboard.press(String(edit % 3));
    inAll.push((await checked(page)) - (await last("key")));
    inEngine.push(await last("engine"));
  }
  return [inEngine, inAll].map((times) => percentile(times, 0.95));
}

/** @param {string} work @param {number} web @param {number} native */
function report(work, web, native) {
  console.log(`  ${work}: ${web.toFixed(1)} ms, ${(web / native).toFixed(1)} times native`);
}

console.log(`puz.html has ${statSync(file).size.toLocaleString("en")} bytes`);
const [notebook, nativeEdit] = nativeEdits();
for (const name of BROWSERS) {
  const browser = await launch(name);
  const starts = [];
  for (let run = 0; run < 5; run++) {
    const { page, time } = await opened(browser);
    starts.push(time);
    await page.close();
  }
  console.log(`${name}\n  the tour is checked after ${percentile(starts).toFixed()} ms`);
  const { page } = await opened(browser);
  await timeToCheck(page, notebook);
  const [inEngine, inAll] = await editTimes(page);
  report("an edit at 1,000 lines, in the engine", inEngine, nativeEdit);
  report("the same from the key, with the browser's drawing", inAll, nativeEdit);
  for (const [work, text] of Object.entries(SEARCHES)) {
    report(work, await timeToCheck(page, text), nativeRun(text));
  }
  await browser.close();
}
