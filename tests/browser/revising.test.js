// Students change their minds, and teachers their masters. Neither may cost work or marks.
import assert from "node:assert/strict";
import { test } from "node:test";

import { using } from "./hands.js";
import { exercise, graded, handIn, handOut, openFile, signIn } from "./student.js";
import { device } from "./support.js";

/** Hands out these lines to everyone, and opens the page on a new device. @param {string} lines */
async function opened(lines) {
  handOut(`assignment "hw"\n${lines}\n`, []);
  const page = await signIn(await device("Chromium"), "s01");
  const at = (/** @type {string} */ id) => using(exercise(page, id));
  const verdicts = async () => Object.values(graded(await handIn(page), []).verdicts);
  return { page, at, verdicts };
}

void test("matrices may be typed in any order, corrected, or left unfinished before the last", async () => {
  const ids = ["corrected", "late", "skipped", "unfinished"];
  const tasks = ids.map((id) => `exercise ${id}\nreduce [2 4; 1 3] justify`);
  const { page, at, verdicts } = await opened(`over Q\n${tasks.join("\n")}`);
  /** @param {string} id @param {number} step @param {string} rows */
  const type = (id, step, rows) => at(id).matrix(`the matrix after step ${String(step)}`, rows);
  for (const id of ids) {
    await at(id).operate("R1 *= 1/2", "1/2");
    if (id === "corrected") await type(id, 1, "1 4");
    await at(id).operate("R2 -= R1", "-1");
    await type(id, 2, "_ _; 0 1");
    await at(id).operate("R1 -= 2 R2", "-2");
    await type(id, 3, id === "unfinished" ? "1" : "1 0");
  }
  await page.reload();
  for (const id of ["corrected", "late"]) await type(id, 1, "1 2");
  assert.deepEqual(await verdicts(), ["correct", "correct", "correct", "partial"]);
  assert.deepEqual(await page.locator(".foot li").allTextContents(), [
    "Exercise unfinished: Nothing is given for row 1, column 2 of the matrix after step 3 yet.",
  ]);
  assert.equal(await page.getByRole("radio", { name: "As it was typed" }).count(), 0);
});

void test("work outlasts another choice of answer, and a double click on Remove", async () => {
  const { page, at, verdicts } = await opened("mod 2\nexercise 1\nsolve [1 0 1]");
  await at("1").cells([1, 3]);
  await at("1").choose("It cannot be done");
  await page.reload();
  assert.deepEqual(await verdicts(), ["wrong"]);
  await at("1").choose("Presses");
  assert.deepEqual(await verdicts(), ["correct"]);
  await page.getByRole("button", { name: "Remove my work from this device" }).dblclick();
  await page.getByText("That is right only if there is nothing to do.").waitFor();
  await using(page).click("Put back what was here");
  assert.deepEqual(await verdicts(), ["correct"]);
});

void test("work that was set aside is put back too", async () => {
  const { page, at, verdicts } = await opened("mod 2\nexercise 1\nsolve [1 0 1]");
  await at("1").cells([1, 3]);
  await at("1").choose("It cannot be done");
  const { text } = await handIn(page);
  await using(page).click("Remove my work from this device");
  assert.equal(await page.evaluate(() => localStorage.length), 0);
  await using(page).click("Put back what was here");
  // This file has the chosen answer, and differs only in what it lacks.
  await openFile(page, text);
  await page.getByText("The work in that file is now on this page.").waitFor();
  await using(page).click("Put back what was here");
  await page.reload();
  await at("1").choose("Presses");
  assert.deepEqual(await verdicts(), ["correct"]);
});

void test("a size that is too large is refused with the largest, and costs no entry", async () => {
  const { page, at, verdicts } = await opened(
    "over Q\nmarking strict\nexercise 1\nfind 2 * [1 2; 3 4]",
  );
  assert.doesNotMatch(await page.locator("main").innerText(), /name every row operation/);
  await at("1").matrix("the matrix", "2 4; 6 8");
  const rows = page.getByLabel("rows of the matrix");
  await rows.fill("1251");
  const message = await rows.evaluate((/** @type {HTMLInputElement} */ it) => it.validationMessage);
  assert.match(message, /1250/);
  assert.deepEqual(await verdicts(), ["correct"]);
});

void test("a file brings each answer back to its own exercise, even if the task was corrected", async () => {
  const master = `mod 2\nexercise 12\nexplain\nexercise 1 2 points\nexplain\nexercise 2\nsolve [1 0 1]
    exercise 3\nfind count(k for k in 1..2 with moves graph { 1-2 })`;
  const first = await opened(master);
  for (const id of ["12", "1"])
    await first.at(id).type(`Your answer to exercise ${id}`, `No. ${id}`);
  await first.at("2").cells([1, 3]);
  await first.at("3").type("the number", "2");
  const { text } = await handIn(first.page);
  const { page } = await opened(master.replace("[1 0 1]", "$& optimal"));
  await openFile(page, text);
  await page.getByText("Look at these again, since their tasks have changed: 2.").waitFor();
  assert.equal((await handIn(page)).text, text.replace("[1 0 1]", "$& optimal"));
});

void test("holes, letters and long vectors can be given as the question has them", async () => {
  const { page, at, verdicts } = await opened(`mod 2\nboard h = [_ 1 1; 1 1 _]
    exercise 1\nfind press(h, 1)\nexercise 2\nfind board p where effect(p) == effect(h)
    exercise 3\nfind press(h, 1)\nexercise 4\nfind span(zeros(1, 169))
    mod 3\nsymbols "ABC"\nexercise 5\nfind 2 * [BC]`);
  await at("1").cells([3]);
  await at("2").cells([1, 2, 3, 4]);
  await at("3").choose("A matrix or a vector");
  await at("3").type("columns of the matrix", "3");
  await at("3").matrix("the matrix", "_ 0 0; 1 0");
  for (const hole of ["row 1, column 1", "row 2, column 3"]) {
    await at("3").type(`${hole} of the matrix`, "_");
  }
  await at("4").type("entries of each vector", "169");
  for (const entry of await exercise(page, "4").getByLabel("of the point").all()) {
    await entry.fill("0");
  }
  await at("5").type("rows of the matrix", "1");
  await at("5").matrix("the matrix", "c B");
  assert.deepEqual(await verdicts(), Array(5).fill("correct"));
});
