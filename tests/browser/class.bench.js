// Measures the page of a class of 1,000, beside that of a class of one.
// Usage: node tests/browser/class.bench.js target/release/puz
import { execFileSync } from "node:child_process";
import { mkdtempSync, rmSync, statSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { pathToFileURL } from "node:url";

import { BROWSERS, launch } from "./browsers.js";

const RUNS = 5;
const master = join(import.meta.dirname, "../../samples/course/master.puz");
const folder = mkdtempSync(join(tmpdir(), "puz-class-"));

/** @param {number} students */
function pageFor(students) {
  const [roster, page] = ["txt", "html"].map((end) => join(folder, `${String(students)}.${end}`));
  writeFileSync(roster, Array.from({ length: students }, (_, id) => `s${String(id)}`).join("\n"));
  const start = performance.now();
  execFileSync(process.argv[2], ["handout", master, "--roster", roster, "-o", page], {
    stdio: "ignore",
  });
  const [size, time] = [statSync(page).size / 1000, performance.now() - start];
  console.log(`${String(students)} students: ${size.toFixed()} kB, made in ${time.toFixed()} ms`);
  return pathToFileURL(page).href;
}

/** It runs in the page, and types the id as soon as it is asked for. */
function signIn() {
  new MutationObserver(() => {
    const field = document.querySelector("input.id");
    if (!(field instanceof HTMLInputElement)) return;
    field.value = "s0";
    field.form?.querySelector("button")?.click();
    requestAnimationFrame(() => (document.body.dataset.shown = String(performance.now())));
  }).observe(document, { childList: true, subtree: true });
}

/** The median milliseconds from opening a page to seeing a version.
 * @param {import("playwright-core").Browser} browser @param {string} address */
async function timeToShow(browser, address) {
  const times = [];
  for (let run = 0; run < RUNS; run++) {
    const page = await browser.newPage();
    await page.addInitScript(signIn);
    await page.goto(address);
    times.push(
      Number(await page.locator("[data-shown]:has(.exercise)").getAttribute("data-shown")),
    );
    await page.close();
  }
  return times.sort((a, b) => a - b)[RUNS >> 1];
}

const [one, all] = [pageFor(1), pageFor(1000)];
for (const name of BROWSERS) {
  const browser = await launch(name);
  const [alone, among] = [await timeToShow(browser, one), await timeToShow(browser, all)];
  console.log(
    `${name}: shown in ${among.toFixed()} ms, ${(among / alone).toFixed(1)} times as long as for one`,
  );
  await browser.close();
}
rmSync(folder, { recursive: true });
