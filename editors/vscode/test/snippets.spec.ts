import { spawnSync } from "node:child_process";

import { expect, test } from "@playwright/test";

import snippets from "../snippets.json";

for (const [name, { body }] of Object.entries(snippets)) {
  test(`the snippet ${name} lacks only its answer`, () => {
    const input = body.join("\n").replace(/\$\{\d:([^}]*)\}|\$0/g, "$1");
    const { stdout } = spawnSync("bin/puz", ["check", "--json", "-"], { input, encoding: "utf8" });
    expect(JSON.parse(stdout)).toMatchObject({
      files: [{ diagnostics: [{ code: "unanswered" }] }],
    });
  });
}
