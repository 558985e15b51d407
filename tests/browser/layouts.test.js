// Plays a board of each kind to its goal, and has the copied work judged.
import assert from "node:assert/strict";
import { test } from "node:test";

import { open, verdictOnCopiedWork } from "./support.js";

/** Each kind with its settings, its board, and the buttons that solve it. @type {[string, string, string, string[]][]} */
const KINDS = [
  [
    "holes",
    "mod 2",
    "[####; ####; ###_]",
    ["cell 4:", "cell 5:", "cell 6:", "cell 9:", "cell 10:"],
  ],
  ["a hexagon", "mod 3\nsize 2 hexagon", "ones", ["cell 4:", "cell 4:"]],
  ["a triangle", "mod 2\nsize 5 triangle", "ones", ["cell 2:", "cell 10:", "cell 12:"]],
  ["a cube", "mod 2\nsize 3 cube", "move(1) + move(54)", ["cell 1:", "cell 54:"]],
  ["a ring", "mod 2\nmoves graph { 1-2-3-4-5-6-1 }", "ones", ["cell 1:", "cell 4:"]],
  [
    "a named graph in symbols, to any goal",
    'mod 4\nsymbols "↑→↓<"\nmoves graph { A-C; B->A; B->C; C-E; D->C; D->E }',
    "[↓ → < ↓ ↓] to any",
    ["cell A: ↓", "cell D: ↓"],
  ],
  ["columns", "mod 2\nmoves columns [1 0 1 1; 0 1 1 0; 0 0 1 1]", "[0 1 1]", ["2", "1", "4"]],
];

for (const [kind, settings, board, buttons] of KINDS) {
  void test(`${kind} is played to its goal`, async () => {
    const notebook = `${settings}\nexercise 1\nsolve ${board}`;
    const page = await open(notebook);
    for (const name of buttons) await page.getByRole("button", { name }).click();
    assert.equal(await page.locator(".won").count(), 1);
    const verdict = await verdictOnCopiedWork(page, notebook);
    assert.equal(verdict, `correct, ${String(buttons.length)} presses`);
  });
}

void test("the arrow keys follow the rows of a hexagon", async () => {
  const notebook = "mod 2\nsize 3 hexagon\nexercise 1\nsolve move(r3c4)";
  const page = await open(notebook);
  for (const key of ["Tab", "ArrowDown", "ArrowDown", "ArrowRight", "Enter"]) {
    await page.keyboard.press(key);
  }
  assert.equal(await verdictOnCopiedWork(page, notebook), "correct, 1 press");
});
