// The engine of the web editor gives what the command does, though its `usize` has 32 bits.
import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { readFileSync, readdirSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";

import { instantiate } from "../../editors/web/src/engine/instance.js";
import { binary, repository } from "./support.js";

const module = await WebAssembly.compile(
  readFileSync(join(repository, "editors/web/dist/puz.wasm")),
);

/** @param {string} text @param {string} name */
async function assertSameJson(text, name) {
  const options = /** @type {const} */ ({ input: text, encoding: "utf8", maxBuffer: 1 << 28 });
  const native = spawnSync(binary, ["check", "--json", "-"], options).stdout;
  const engine = await instantiate(module);
  assert.equal(
    String(engine({ request: { method: "json", text } })).trimEnd(),
    native.trimEnd(),
    name,
  );
}

for (const folder of ["samples", "tests/cases", "tests/frozen"]) {
  void test(`every notebook in ${folder} gives the same JSON as it does in the command`, async () => {
    const names = readdirSync(join(repository, folder), { recursive: true, encoding: "utf8" });
    const notebooks = names.filter((name) => name.endsWith(".puz"));
    assert.ok(notebooks.length > 0);
    for (const name of notebooks) {
      await assertSameJson(
        new TextDecoder().decode(readFileSync(join(repository, folder, name))),
        name,
      );
    }
  });
}

void test("the searches that have vector code of their own find the same presses", async () => {
  const games = [
    "2 19x19",
    "2 30x30",
    "2 61x61",
    "2 15x15 torus",
    "2 17x17 torus",
    "3 17x17",
    "3 11x11",
    "5 9x9",
    "127 4x4",
    "128 5x5",
  ];
  for (const game of games) {
    const boards = "board b = random_solvable\nsolve b\n".repeat(4);
    await assertSameJson(`mod ${game.replace(" ", "\nsize ")}\n${boards}`, game);
  }
});

void test("a panic is told with its message", async () => {
  const engine = await instantiate(module);
  assert.throws(() => engine({ request: { method: "none" } }), /a fault in puz.*unknown variant/s);
});
