// Does a whole homework on the page that `puz handout` makes, and has it graded.
import assert from "node:assert/strict";
import { test } from "node:test";

import { BROWSERS } from "./browsers.js";
import { keyboard, pointer, using } from "./hands.js";
import {
  MASTER,
  doFirstHalf,
  doSecondHalf,
  downloaded,
  exercise,
  graded,
  handIn,
  handOut,
  openFile,
  signIn,
} from "./student.js";
import { PHONE, device, run, seriousFaults, visit } from "./support.js";

/** @import { Page } from "playwright-core" */

const IDS = Array.from(MASTER.matchAll(/^exercise (\w+)/gm), (found) => found[1]);
const DESERVED = {
  ...Object.fromEntries(IDS.map((id) => [id, "correct"])),
  longer: "partial",
  slip: "partial",
  words: "review",
  skipped: "unanswered",
};
const WORDS = "Your answer to exercise words";

/** @param {Page} page */
const width = (page) => page.evaluate(() => document.documentElement.scrollWidth);

for (const browser of BROWSERS) {
  for (const [way, hands, options] of /** @type {const} */ ([
    ["on a phone", pointer, { viewport: PHONE, colorScheme: "light" }],
    ["by keyboard, in the dark", keyboard, { colorScheme: "dark" }],
  ])) {
    void test(`${browser}: a whole homework ${way} gets the marks that it deserves`, async () => {
      handOut();
      const page = await signIn(await device(browser, options), " zoËdewitt ", hands);
      await doFirstHalf(page, hands);
      await page.reload();
      await page.getByText("Nothing is given for row 1, column 3").waitFor();
      await doSecondHalf(page, hands);
      const file = await handIn(page, hands);
      const notes = await page.locator(".foot li").allTextContents();
      assert.deepEqual(notes, ["Exercise skipped: There is no answer yet."]);
      const { student, verdicts, points, pending, flags } = graded(file);
      assert.deepEqual(verdicts, DESERVED);
      assert.deepEqual([student, points, pending, flags], ["zoë de witt", 18, 2, []]);

      const ground = await page.evaluate(() => getComputedStyle(document.body).backgroundColor);
      assert.equal(ground === "rgb(255, 255, 255)", options.colorScheme === "light");
      assert.ok((await width(page)) <= (page.viewportSize()?.width ?? 0));
      assert.deepEqual(await seriousFaults(page), []);

      // The file brings it all back on another device, even after an editor has had it.
      const edited = run(["fmt", "-"], file.text).replaceAll("\n", "\r\n");
      const other = await visit("hw.html", await device(browser));
      await other.getByLabel("Your student id").waitFor();
      await openFile(other, Buffer.from(`\uFEFF${edited}`, "utf16le"));
      await other
        .getByText("The work in that file is now on this page.", { exact: true })
        .waitFor();
      assert.equal(await other.getByRole("radio", { name: "As it was typed" }).count(), 0);
      assert.equal((await handIn(other)).text, file.text);
    });
  }

  void test(`${browser}: a student's text stays text, in the page and in the file`, async () => {
    handOut();
    const page = await signIn(await device(browser), "s01");
    const words = `</textarea><img src=x onerror="document.title=1"> :-}\nexercise skipped\nfind det(B) { 6 }\n\u200B Exercise truth\nstudent "s03" {`;
    await using(exercise(page, "words")).type(WORDS, words);
    await using(exercise(page, "fraction")).type("the number", '<b>0,5</b> } "] # exercise 1');
    await using(exercise(page, "matrix")).matrix("the matrix", "1] 2; }");
    await page.getByText("“1]” cannot be read: row 1, column 1 of the matrix must be").waitFor();
    await using(exercise(page, "impossible")).choose("It does not exist");
    await page.reload();
    const file = await handIn(page);
    assert.equal(await page.locator("main img, main .fault b").count(), 0);
    assert.equal(
      await page.getByLabel(WORDS).inputValue(),
      words.replace(":-}", ":-｝").replace(/\{$/, "｛"),
    );
    assert.equal(await page.locator(".foot li", { hasText: "cannot be read" }).count(), 2);
    const { student, verdicts, points, flags } = graded(file);
    assert.deepEqual([student, points, flags], ["s01", 1, ["unread-work"]]);
    const { words: explained, skipped, truth, fraction } = verdicts;
    assert.deepEqual(
      [explained, skipped, truth, fraction],
      ["review", "unanswered", "unanswered", "wrong"],
    );
  });

  void test(`${browser}: two tabs keep each other's work, and students keep their own`, async () => {
    handOut();
    const context = await device(browser);
    const [first, second] = [await signIn(context, "s01"), await signIn(context, "S01")];
    await using(exercise(second, "presses")).cells([1]);
    await exercise(first, "presses").getByText("1 press so far.").waitFor();
    await using(exercise(first, "presses")).cells([9]);
    await using(exercise(second, "truth")).choose("False");
    await first.close();
    await exercise(second, "presses").getByText("Not checked: whether fewer would do.").waitFor();
    assert.equal(graded(await handIn(second)).points, 2);
    await using(second).click("Use another id");
    await using(second).type("Your student id", "s03");
    await using(second).click("Open my version");
    const { student, points } = graded(await handIn(second));
    assert.deepEqual([student, points], ["s03", 0]);
  });
}

void test("an unknown id, and a file that is not the student's own, get a clear message", async () => {
  handOut();
  const page = await signIn(await device("Chromium"), "s02");
  await page.getByText("There is no version for “s02”.").waitFor();
  assert.deepEqual(await seriousFaults(page), []);
  await (await signIn(page.context(), "o’neil")).getByText("Student: O'Neil").waitFor();
  await using(page).type("Your student id", "ｓ01");
  await page.keyboard.press("Enter");
  const handout = run(["handout", "master.puz", "--student", "s01"]);
  assert.equal((await downloaded(page, "Download the plain handout")).text, handout);
  for (const [text, message] of [
    ["%PDF", "That file is not one that this page made."],
    [handout.replace("hw 1", "hw 2"), "That file is for the assignment “hw 2”"],
    [handout.replace("s01", "s03"), "That file is for the student “s03”."],
    [handout.replace("exercise truth", ""), "these exercises as they are here: truth."],
  ]) {
    await openFile(page, text);
    await page.getByText(message).waitFor();
  }
});

void test("work from an editor is kept as it was typed, and replacing work can be undone", async () => {
  handOut();
  const page = await signIn(await device("Chromium"), "s01");
  await using(exercise(page, "truth")).choose("True");
  await using(exercise(page, "presses")).cells([1, 9]);
  const handout = run(["handout", "master.puz", "--student", "s01"]);
  const typed = handout
    .replace("find rank(A) == 2 {", "find rank(A)==2 { no # I think")
    .replace("[1; 2]) {", "$& x1 = 1 - 2 x2 - 3 x3");
  await openFile(page, typed);
  await exercise(page, "space").getByRole("radio", { name: "As it was typed" }).waitFor();
  await page.reload();
  assert.equal(graded(await handIn(page)).points, 3);
  await using(page).click("Remove my work from this device");
  assert.equal(await page.evaluate(() => localStorage.length), 0);
  await using(page).click("Put back what was here");
  await using(page).click("Copy my work");
  await page.getByText("Copied.").waitFor();
  const text = await page.evaluate(() => navigator.clipboard.readText());
  assert.equal(graded({ name: "s01.txt", text }).points, 3);
});

void test("where nothing can be stored the page says so, and still hands in", async () => {
  handOut();
  const context = await device("Chromium");
  await context.addInitScript(() => {
    Storage.prototype.setItem = () => {
      throw new DOMException("full", "QuotaExceededError");
    };
  });
  const page = await signIn(context, "s01");
  await page.getByRole("alert").getByText("This browser is not saving your work.").waitFor();
  await using(exercise(page, "truth")).choose("False");
  assert.equal(graded(await handIn(page)).points, 1);
});

void test("under `assist none` steps are listed and not worked out", async () => {
  handOut(MASTER, ["--student", "s01", "--assist", "none"]);
  const page = await visit("hw.html");
  await using(exercise(page, "presses")).cells([1, 9]);
  await exercise(page, "presses").getByRole("button", { name: "cell 1: 1" }).waitFor();
  await exercise(page, "presses").getByText("does not work them out").waitFor();
  await using(exercise(page, "truth")).choose("False");
  await using(exercise(page, "unknowns")).type("number 1", "6");
  await using(exercise(page, "unknowns")).type("rows of matrix 2", "1");
  await using(exercise(page, "unknowns")).matrix("matrix 2", "1 4");
  const { points, flags } = graded(await handIn(page));
  assert.deepEqual([points, flags], [3, []]);
});

void test("one version for everyone takes any id, and boards of any layout", async () => {
  const master = `assignment "shapes"\nseed "s"\nmod 5\nsize [1 1 _; 1 1 1]\nexercise 1\nfind 2 * move(1)
    mod 3\nsize 2 hexagon\nsymbols "XO-"\nexercise 2\nfind board b where b == cells(1, 7, 7) + cells(7)
    size 40x40\nexercise 3\nsolve move(1)\nexercise 4\nlet k = random(100..999)\nfind k + 1`;
  handOut(master, []);
  const page = await signIn(await device("Chromium"), 'a "b"');
  for (const [cell, value] of ["2", "2", "2", "0", "0"].entries()) {
    await using(exercise(page, "1")).type(`cell ${String(cell + 1)} of the board`, value);
  }
  await using(exercise(page, "2")).cells([1, 7, 7]);
  await exercise(page, "3").getByRole("textbox").fill("press 1^2");
  const own = await exercise(page, "4").locator("mn").first().textContent();
  await using(exercise(page, "4")).type("the number", String(Number(own) + 1));
  await page.reload();
  const { student, verdicts, flags } = graded(await handIn(page), []);
  assert.deepEqual(
    [student, Object.values(verdicts), flags],
    ['a "b"', Array(4).fill("correct"), []],
  );
});
