// What a browser kept, and a link that was shared, still open. Never edit `tests/frozen`.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";

import { graded, handIn, handOut, signIn } from "./student.js";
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

void test("the work that a student's page has saved", async () => {
  handOut(frozen("course/master.puz"));
  /** @type {unknown} */
  const saved = JSON.parse(frozen("course/saved.json"));
  const page = await signIn(await deviceWith(/** @type {Record<string, string>} */ (saved)), "s01");
  const then = {
    name: "s01.puz",
    text: frozen("course/submissions/onesample_101_501_hw-1-s01.puz"),
  };
  assert.deepEqual(graded(await handIn(page)).verdicts, graded(then).verdicts);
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
