// Renders notebooks with the real binary, and opens them in real browsers.
import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { mkdirSync, mkdtempSync, readFileSync, readdirSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";
import { after, afterEach } from "node:test";
import { setTimeout } from "node:timers/promises";
import { pathToFileURL } from "node:url";

import axe from "axe-core";

import { launch } from "./browsers.js";

/** @import { BrowserName } from "./browsers.js" */

export const repository = resolve(import.meta.dirname, "../..");
export const folder = mkdtempSync(join(tmpdir(), "puz-pages-"));
export const PHONE = { width: 360, height: 640 };
const downloadsPath = join(folder, "downloads");
export const binary = process.env.PUZ ?? join(repository, "target/release/puz");

/** @type {Map<string, Promise<import("playwright-core").Browser>>} */
const launched = new Map();
/** Errors, breaches of the page's policy, and attempts to load anything. @type {string[]} */
const faults = [];

/** A browser that has stored nothing yet, and is closed after the test.
 * @param {BrowserName} name @param {import("playwright-core").BrowserContextOptions} options */
export async function device(name, options = {}) {
  const isDark = name === "Firefox" && options.colorScheme === "dark";
  const key = `${name} ${String(isDark)}`;
  const browser = launched.get(key) ?? launch(name, { isDark, downloadsPath });
  launched.set(key, browser);
  const permissions = name === "Chromium" ? ["clipboard-read", "clipboard-write"] : undefined;
  const context = await (await browser).newContext({ permissions, ...options });
  context.setDefaultTimeout(20_000);
  context.on("weberror", (error) => faults.push(error.error().message));
  context.on("console", (message) => faults.push(message.text()));
  await context.route(/^https?:/, (route) => {
    faults.push(route.request().url());
    return route.abort();
  });
  return context;
}

afterEach(async () => {
  for (const browser of launched.values()) {
    for (const context of (await browser).contexts()) await context.close();
  }
  assert.deepEqual(faults.splice(0), []);
});
after(async () => {
  for (const browser of launched.values()) await (await browser).close();
  rmSync(folder, { recursive: true });
});

/** Runs puz in the folder, and returns what it prints. @param {string[]} args */
export function run(args, input = "") {
  const ended = spawnSync(binary, args, {
    input,
    encoding: "utf8",
    cwd: folder,
    maxBuffer: 1 << 28,
  });
  assert.equal(ended.status, 0, ended.stdout + ended.stderr);
  return ended.stdout;
}

/** @param {string} notebook @param {string[]} args */
const puz = (notebook, ...args) => run([...args, "-"], notebook);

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

/** @param {string} file @param {import("playwright-core").BrowserContext} [context] */
export async function visit(file, context) {
  const page = await (context ?? (await device("Chromium"))).newPage();
  await page.goto(pathToFileURL(resolve(folder, file)).href);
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

/** What axe-core finds that would keep someone from using a page. @param {import("playwright-core").Page} page */
export async function seriousFaults(page) {
  await page.evaluate(axe.source);
  // It would look for style sheets to fetch, which the page's policy forbids.
  const { violations } = await page.evaluate(() => axe.run({ preload: false }));
  return violations
    .filter(({ impact }) => impact === "serious" || impact === "critical")
    .flatMap(({ id, nodes }) => nodes.map(({ html }) => `${id}: ${html.slice(0, 200)}`));
}

/** The file that an action downloads. Firefox does not report one, so its folder is watched.
 * @param {import("playwright-core").Page} page @param {() => Promise<void>} action */
export async function downloadedBy(page, action) {
  if (page.context().browser()?.browserType().name() === "chromium") {
    const [file] = await Promise.all([page.waitForEvent("download"), action()]);
    return { name: file.suggestedFilename(), text: readFileSync(await file.path(), "utf8") };
  }
  rmSync(downloadsPath, { recursive: true, force: true });
  mkdirSync(downloadsPath);
  await action();
  for (let looks = 0; looks < 200; looks++) {
    await setTimeout(100);
    const names = readdirSync(downloadsPath);
    const isWhole = names.length === 1 && !names[0].endsWith(".part");
    const text = isWhole ? readFileSync(join(downloadsPath, names[0]), "utf8") : "";
    if (text) return { name: names[0], text };
  }
  throw new Error("nothing was downloaded");
}
