// Plays pages to a win, and has the copied work judged.
import assert from "node:assert/strict";
import { test } from "node:test";

import { using } from "./hands.js";
import { host, open, verdictOnCopiedWork } from "./support.js";

/** @typedef {import("playwright-core").Page} Page */

const MERLIN = `mod 2
moves merlin
goal [1 1 1; 1 0 1; 1 1 1]
exercise 1
solve [1 0 1; 1 1 1; 1 1 0] optimal`;
const PRIME = 4294967291n;

/** @param {Page} page */
const status = (page) => page.getByRole("status").textContent();
/** @param {Page} page */
const entries = async (page) => (await page.locator(".cell, .entry").allTextContents()).join(" ");
/** @param {Page} page @param {string} name */
const click = (page, name) => page.getByRole("button", { name, exact: true }).click();
/** @param {Page} page @param {number} cell */
const press = (page, cell) => page.getByRole("button", { name: `cell ${String(cell)}:` }).click();

/** @param {Page} page @param {string} keys */
async function type(page, keys) {
  for (const key of keys.split(" ")) await page.keyboard.press(key);
}

void test("presses by mouse, with undo and a fresh start", async () => {
  const page = await open(MERLIN);
  await press(page, 5);
  await press(page, 9);
  await click(page, "Start again");
  await click(page, "Undo");
  assert.equal(await status(page), "2 presses so far.");
  await click(page, "Redo");
  await press(page, 3);
  await press(page, 1);
  assert.equal(await status(page), "2 presses so far.");
  await click(page, "Undo");
  assert.equal(await entries(page), "1 1 0 1 0 0 1 1 0");
  await press(page, 6);
  assert.equal(
    await status(page),
    "Goal reached in 2 presses. Not checked: whether fewer would do.",
  );
  assert.equal(await verdictOnCopiedWork(page, MERLIN), "correct, 2 presses");
});

void test("presses by keyboard alone", async () => {
  const page = await open(MERLIN);
  await type(page, "Tab Enter Backspace ArrowUp ArrowRight ArrowRight ArrowRight Enter");
  await type(page, "Space Control+z ArrowDown Space Control+z Control+Shift+z");
  assert.equal(await verdictOnCopiedWork(page, MERLIN), "correct, 2 presses");
});

void test("moves with names", async () => {
  const notebook = "mod 3\nsize 1x3\nmoves { left': 1 2; über: 2 3 3 }\nexercise 1\nsolve [1 0 1]";
  const page = await open(notebook);
  for (const move of ["left'", "über", "left'"]) await click(page, move);
  assert.equal(await verdictOnCopiedWork(page, notebook), "correct, 3 presses");
});

void test("presses are exact under a modulus near 2^32", async () => {
  const [weight, times] = [4000000007n, 3999999979n];
  const board = [weight * times, times].map((gain) => PRIME - (gain % PRIME)).join(" ");
  const notebook = `mod ${String(PRIME)}\nmoves shape [${String(weight)} 1] at r1c1\nexercise 1\nsolve [${board}]`;
  const page = await open(notebook);
  await page.getByLabel("times to press").fill("1.5");
  await press(page, 1);
  assert.equal(await entries(page), board);
  await page.getByLabel("times to press").fill(String(times));
  await press(page, 1);
  assert.equal(await entries(page), "0 0");
  assert.equal(await verdictOnCopiedWork(page, notebook), "correct, 3999999979 presses");
});

void test("row operations by mouse, only those allowed", async () => {
  const notebook = "mod 3\nrowops swap add\nexercise 1\nreduce [0 2 1; 1 1 0]";
  const page = await open(notebook);
  assert.deepEqual(await page.locator(".operation").allTextContents(), ["R1 += R2", "R1 <-> R2"]);
  await click(page, "R1 <-> R2");
  await click(page, "Undo");
  await click(page, "R1 += R2");
  await page.locator(".row").nth(1).click();
  await page.locator(".row").nth(0).click();
  await click(page, "R2 += R1");
  assert.equal(await status(page), "2 row operations so far.");
  await click(page, "R2 += R1");
  assert.equal(await status(page), "✓ Done in 3 row operations.");
  assert.equal(await verdictOnCopiedWork(page, notebook), "correct, 3 row operations");
});

void test("row operations by keyboard are exact under a modulus near 2^32", async () => {
  const notebook = `mod ${String(PRIME)}\nexercise 1\nreduce [-2 | -4; 4000000007 | 8000000014]`;
  const page = await open(notebook);
  await type(page, "Tab Tab Tab Tab");
  await page.keyboard.type(String((PRIME - 1n) / 2n));
  await type(page, "Tab Tab Tab Enter");
  assert.equal(await entries(page), "1 2 4000000007 3705032723");
  await page.getByLabel("change").focus();
  await type(page, "ArrowDown Tab ArrowUp Tab");
  await page.keyboard.type("-4000000007");
  await type(page, "Tab Enter");
  assert.equal(await entries(page), "1 2 0 0");
  assert.equal(await verdictOnCopiedWork(page, notebook), "correct, 2 row operations");
});

void test("a reduction over the rationals is played to its end, exactly", async () => {
  const notebook = "over Q\nexercise 1\nreduce [0 3 | 1; 2 7 | 9007199254740993]";
  const page = await open(notebook);
  /** @param {string} change @param {string} using @param {string} factor @param {string} name */
  async function operate(change, using, factor, name) {
    await page.getByLabel("change").selectOption(change);
    await page.getByLabel("using").selectOption(using);
    await page.getByLabel("factor").fill(factor);
    await click(page, name);
  }
  await operate("R1", "R2", "0", "R1 *= 0");
  assert.equal(await status(page), "A row cannot be scaled by 0.");
  await operate("R1", "R2", "1/0", "R1 *= ?");
  assert.equal(await status(page), "The factor must be a number, such as 2 or -3/2.");
  await click(page, "R1 <-> R2");
  await operate("R1", "R2", "0.5", "R1 *= 1/2");
  await operate("R2", "R1", "2/6", "R2 *= 1/3");
  assert.equal(await entries(page), "1 7/2 9007199254740993/2 0 1 1/3");
  const [above, below] = await page
    .locator(".entry")
    .nth(1)
    .locator(".digits")
    .evaluateAll((parts) => parts.map((part) => part.getBoundingClientRect()));
  assert.ok(above.bottom <= below.top && above.left === below.left);
  await operate("R1", "R2", "−7/2", "R1 -= 7/2 R2");
  assert.equal(await entries(page), "1 0 13510798882111486/3 0 1 1/3");
  assert.equal(await status(page), "✓ Done in 4 row operations.");
  assert.equal(await verdictOnCopiedWork(page, notebook), "correct, 4 row operations");
});

void test("an operation that is not elementary is refused", async () => {
  const notebook = "mod 6\nexercise 1\nreduce [0 2; 3 1] to echelon";
  const page = await open(notebook);
  await page.getByLabel("factor").fill("2");
  await click(page, "R1 *= 2");
  assert.equal(await status(page), "2 has no inverse mod 6, so it cannot scale a row.");
  await page.getByLabel("using").selectOption("R1");
  await click(page, "R1 += 2 R1");
  assert.equal(await status(page), "Choose two different rows.");
  await page.getByLabel("using").selectOption("R2");
  await click(page, "R1 <-> R2");
  assert.equal(await status(page), "✓ Done in 1 row operation.");
  assert.equal(await verdictOnCopiedWork(page, notebook), "correct, 1 row operation");
});

void test("in print a played board is back at its start, with room to write", async () => {
  const page = await open(MERLIN);
  await press(page, 1);
  await page.emulateMedia({ media: "print" });
  assert.equal(await page.getByRole("button").count(), 0);
  assert.ok(await page.getByRole("img", { name: "[1 0 1; 1 1 1; 1 1 0]" }).isVisible());
  assert.ok(await page.locator(".room").isVisible());
});

void test("in an editor, under a strict policy, each step goes to the host", async () => {
  const source = await open(`${MERLIN}\nmod 5\nreduce [2 1]`);
  const games = await source
    .locator(".play")
    .evaluateAll((all) => all.map((one) => one.dataset.game ?? ""));
  const body = games
    .map((game, index) => game.replace('"copies":true', `"statement":${String(index)}`))
    .map((game) => `<div class="play" data-game='${game}'><div class="strip"></div></div>`);
  const page = await host({
    "page.js": await source.evaluate(() => document.scripts[0].text),
    "host.js": `const draw = () => {
        document.body.innerHTML = ${JSON.stringify(body.join(""))};
        puzPage.mount(document.body);
      };
      document.addEventListener("puz-step", ({ detail }) => {
        document.title += "|" + detail.statement + " " + detail.step;
        draw();
      });
      draw();`,
    "index.html": `<meta http-equiv="Content-Security-Policy" content="default-src 'none'; script-src file:">
      <script defer src="page.js"></script><script defer src="host.js"></script>`,
  });
  await press(page, 5);
  await type(page, "ArrowRight Enter");
  await page.getByLabel("factor").fill("3");
  await click(page, "R1 *= 3");
  await click(page, "R1 *= 3");
  assert.equal(await page.title(), "|0 press 5|0 press 6|1 R1 *= 3|1 R1 *= 3");
});

void test("under `justify` the reader types the matrices", async () => {
  const notebook = "mod 5\nexercise 1\nreduce [2 1; 0 1] justify";
  const page = await open(notebook);
  await using(page).operate("R1 += 4 R2", "-1");
  await using(page).operate("R1 *= 3", "3");
  assert.equal(await entries(page), "2 1 0 1");
  assert.equal(await status(page), "Type the matrix that your last operation gives.");
  await using(page).matrix("the matrix after step 2", "1 0");
  assert.equal(await verdictOnCopiedWork(page, notebook), "correct, 2 row operations");
});

void test("a fresh start forgets a half-picked row, and an unused factor is not read", async () => {
  const page = await open("mod 3\nrowops swap scale add\nexercise 1\nreduce [0 1; 1 0; 1 1]");
  await page.getByLabel("factor").fill("x");
  await click(page, "R1 <-> R2");
  await click(page, "R1 += R2");
  assert.equal(await status(page), "2 row operations so far.");
  await page.locator(".row").nth(0).click();
  await page.getByText("R1 will change.").waitFor();
  await click(page, "Start again");
  await page.locator(".row").nth(2).click();
  assert.equal(await page.getByLabel("change").inputValue(), "R3");
});

void test("copying no work leaves the clipboard alone", async () => {
  const page = await open(MERLIN);
  await page.evaluate(() => navigator.clipboard.writeText("mine"));
  await click(page, "Copy work");
  assert.equal(await status(page), "There is no work to copy yet.");
  assert.equal(await page.evaluate(() => navigator.clipboard.readText()), "mine");
});

void test("a named board stays in sight while it is played", async () => {
  const page = await open("mod 2\nexercise 1\nboard b = [1 1 0]\ncheck solvable(b)\nsolve b");
  const captions = () => page.locator("figcaption:visible").allTextContents();
  assert.deepEqual(
    [await captions(), await page.getByRole("img", { name: "[1 1 0]" }).count()],
    [["b"], 0],
  );
  await press(page, 2);
  assert.deepEqual(await captions(), ["after your work", "b"]);
  assert.ok(await page.getByRole("img", { name: "[1 1 0]" }).isVisible());
});
