// Renders notebooks with the real binary, and opens them in Chromium.
import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";
import { after, afterEach } from "node:test";
import { pathToFileURL } from "node:url";

import { chromium } from "playwright-core";

export const repository = resolve(import.meta.dirname, "../..");
const binary = process.env.PUZ ?? join(repository, "target/release/puz");
const folder = mkdtempSync(join(tmpdir(), "puz-pages-"));
const browser = await chromium.launch({
  executablePath: process.env.CHROMIUM ?? "/usr/bin/chromium",
});
const context = await browser.newContext({ permissions: ["clipboard-read", "clipboard-write"] });

/** Errors, breaches of the page's policy, and attempts to load anything. @type {string[]} */
const faults = [];
context.on("weberror", (error) => faults.push(error.error().message));
context.on("console", (message) => faults.push(message.text()));
await context.route(/^https?:/, (route) => {
  faults.push(route.request().url());
  return route.abort();
});

afterEach(() => {
  assert.deepEqual(faults.splice(0), []);
});
after(async () => {
  await browser.close();
  rmSync(folder, { recursive: true });
});

/** Runs puz on a notebook, and returns what it prints. @param {string} notebook @param {string[]} args */
function puz(notebook, ...args) {
  const ended = spawnSync(binary, [...args, "-"], { input: notebook, encoding: "utf8" });
  assert.equal(ended.status, 0, ended.stdout + ended.stderr);
  return ended.stdout;
}

/** @param {string} notebook @param {string[]} flags */
export async function open(notebook, ...flags) {
  const file = join(folder, "page.html");
  puz(notebook, "render", "-o", file, ...flags);
  return visit(file);
}

/** Opens some files of a host's own. @param {Record<string, string>} files */
export async function host(files) {
  for (const [name, text] of Object.entries(files)) writeFileSync(join(folder, name), text);
  return visit(join(folder, "index.html"));
}

/** @param {string} file */
async function visit(file) {
  const page = await context.newPage();
  await page.goto(pathToFileURL(file).href);
  return page;
}

/** What `puz check` says of the work that a page copies, put in the braces of the notebook's last task.
 * @param {import("playwright-core").Page} page @param {string} notebook */
export async function verdictOnCopiedWork(page, notebook) {
  await page.getByRole("button", { name: "Copy work" }).click();
  await page.getByText("Copied.").waitFor();
  const work = await page.evaluate(() => navigator.clipboard.readText());
  return puz(`${notebook} {\n${work}\n}\n`, "check").split("exercise 1: ")[1].trim();
}
