// What a browser kept, and a link that was shared, still open. Never edit `tests/frozen`.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";

import { using } from "./hands.js";
import { exercise, graded, handIn, handOut, signIn } from "./student.js";
import { device, repository, visit } from "./support.js";

/** @param {string} name */
const frozen = (name) =>
  readFileSync(join(repository, "tests/frozen/format-1-algebra", name), "utf8");

/** @param {Record<string, string>} saved */
async function deviceWith(saved) {
  const context = await device("Chromium");
  await context.addInitScript((all) => {
    // A new tab is first a blank page, which has no storage.
    if (location.protocol === "file:") Object.assign(localStorage, all);
  }, saved);
  return context;
}

/** The frozen course's page, in a browser that has kept what this file holds. @param {string} name */
async function pageWith(name) {
  handOut(frozen("course/master.puz"));
  /** @type {unknown} */
  const saved = JSON.parse(frozen(name));
  return signIn(await deviceWith(/** @type {Record<string, string>} */ (saved)), "s01");
}

void test("the work that a student's page has saved", async () => {
  const page = await pageWith("course/saved.json");
  const then = {
    name: "s01.puz",
    text: frozen("course/submissions/onesample_101_501_hw-1-s01.puz"),
  };
  assert.deepEqual(graded(await handIn(page)).verdicts, graded(then).verdicts);
});

void test("the work that a student has set aside for another form of answer", async () => {
  const page = await pageWith("course/drafts.json");
  await using(exercise(page, "presses")).choose("Presses");
  await using(exercise(page, "witness")).choose("It cannot be done");
  await using(exercise(page, "own")).choose("A number");
  const { verdicts } = graded(await handIn(page));
  assert.deepEqual([verdicts.presses, verdicts.witness, verdicts.own], Array(3).fill("correct"));
});

void test("a notebook that the web editor has kept, and a link to it", async () => {
  /** @type {unknown} */
  const json = JSON.parse(frozen("editor.json"));
  const { saved, fragment } = /** @type {{saved: Record<string, string>, fragment: string}} */ (
    json
  );
  const editor = join(repository, "editors/web/dist/puz.html");
  const [own, other] = [await visit(editor, await deviceWith(saved)), await visit(editor)];
  await other.evaluate((hash) => (location.hash = hash), fragment);
  for (const page of [own, other]) await page.getByRole("heading", { name: "Kept 🟥" }).waitFor();
});
