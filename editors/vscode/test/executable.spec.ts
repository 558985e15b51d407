import fs from "node:fs";
import path from "node:path";

import { expect, test } from "@playwright/test";

import { findExecutable, type Places } from "../src/executable";

function install(file: string, mode = 0o755): string {
  const whole = test.info().outputPath(file);
  fs.mkdirSync(path.dirname(whole), { recursive: true });
  fs.writeFileSync(whole, "", { mode });
  return whole;
}

function find(changes: Partial<Places> = {}): string | undefined {
  const folder = (name: string) => test.info().outputPath(name);
  return findExecutable({
    setting: "",
    extension: folder("extension"),
    searchPath: [folder("first"), folder("second")].join(path.delimiter),
    home: folder("home"),
    workspace: undefined,
    ...changes,
  });
}

test("the extension's own program comes before PATH, and PATH before cargo's folder", () => {
  expect(find()).toBeUndefined();
  for (const folder of ["home/.cargo/bin", "second", "first", "extension/bin"]) {
    const program = install(`${folder}/puz`);
    expect(find()).toBe(program);
  }
});

test("a folder, or a file that cannot be run, is passed over", () => {
  install("extension/bin/puz", 0o644);
  install("first/puz/file");
  const program = install("second/puz");
  expect(find()).toBe(program);
});

test("the setting is a path, in quotes or from ~, or a name on PATH", () => {
  install("extension/bin/puz");
  const chosen = install("home/my tools/puz");
  for (const setting of [chosen, ` "${chosen}" `, "~/my tools/puz"]) {
    expect(find({ setting })).toBe(chosen);
  }
  const named = install("second/puz-next");
  expect(find({ setting: "puz-next" })).toBe(named);
  expect(find({ setting: "~/absent" })).toBeUndefined();
});

test("a relative path counts only in the setting, and only in a trusted workspace", () => {
  const program = install("project/tools/puz");
  const workspace = test.info().outputPath("project");
  expect(find({ setting: "tools/puz", workspace })).toBe(program);
  expect(find({ setting: "tools/puz" })).toBeUndefined();
  expect(find({ searchPath: path.relative(".", path.dirname(program)) })).toBeUndefined();
});
