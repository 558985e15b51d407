// Pages on a phone, in either theme, under forced colours and on paper.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { readFileSync, readdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";

import { PHONE, device, folder, open, repository, run, seriousFaults, visit } from "./support.js";

const SAMPLES = readdirSync(join(repository, "samples"))
  .filter((name) => name.endsWith(".puz"))
  .map((name) => readFileSync(join(repository, "samples", name), "utf8"));
const WIDE = `> $$${"a_1 + ".repeat(11)}b$$
>
> In a line, $${"x^2 + ".repeat(11)}1$ too.
mod 2\nsurvey 30x30\nsize 8x8\nsolve ones\nsize 20x20\nsolve ones
mod 1009\nsize 9x9\nsolve 1000 * ones\nover Q\nreduce [${"-123/7 ".repeat(9)}]`;

/** What sticks out of the screen, or is cut off inside it. */
function overflowing() {
  const all = [document.documentElement, ...document.querySelectorAll(".puz *")];
  const isCut = (/** @type {Element} */ box) =>
    box.scrollWidth > box.clientWidth + 1 &&
    (box === document.documentElement || getComputedStyle(box).overflowX === "auto");
  return all.filter(isCut).map((box) => box.outerHTML.slice(0, 120));
}

void test("every sample comes to life, fits a phone, and can be used in either theme", async () => {
  assert.ok(SAMPLES.length > 0);
  for (const notebook of [WIDE, ...SAMPLES]) {
    const page = await open(notebook, "--key");
    await page.setViewportSize(PHONE);
    await page.reload();
    assert.ok((await page.locator(".live").count()) > 0, notebook);
    assert.deepEqual(await page.evaluate(overflowing), []);
    for (const colorScheme of /** @type {const} */ (["light", "dark"])) {
      await page.emulateMedia({ colorScheme });
      assert.deepEqual(await seriousFaults(page), []);
    }
    await page.close();
  }
});

void test("Firefox fits wide things to a phone too", async () => {
  run(["render", "-", "-o", "wide.html"], WIDE);
  const page = await visit("wide.html", await device("Firefox", { viewport: PHONE }));
  assert.deepEqual(await page.evaluate(overflowing), []);
});

void test("under forced colours, cells of different values look different", async () => {
  const page = await open("mod 3\nexercise 1\nsolve [0 1 2]");
  await page.emulateMedia({ forcedColors: "active" });
  const colours = await page
    .locator(".cell")
    .evaluateAll((cells) => cells.map((cell) => getComputedStyle(cell).backgroundColor));
  assert.equal(new Set(colours).size, 3);
});

void test("a class is printed with the student's id on every sheet", async () => {
  const exercises = Array.from({ length: 9 }, (_, id) => `exercise ${String(id)}\nexplain\n`);
  writeFileSync(join(folder, "ids.txt"), "ada\nbob\n");
  run(["render", "-", "--roster", "ids.txt", "-o", "class.html"], exercises.join(""));
  const pdf = await (await visit("class.html")).pdf();
  const sheets = execFileSync("pdftotext", ["-", "-"], { input: pdf, encoding: "utf8" });
  const ids = sheets
    .split("\f")
    .slice(0, -1)
    .map((sheet) => /Student: (\w+)/.exec(sheet)?.[1]);
  assert.deepEqual(ids, ["ada", "ada", "ada", "bob", "bob", "bob"]);
});
