// Starting and restarting the server, and what its commands say.

import fs from "node:fs";
import path from "node:path";

import { expect } from "@playwright/test";

import { test } from "./fixtures";
import { ONE_TRY, type Workbench } from "./workbench";

const JARGON = /client|connection|request|32803/i;
const SUMS = "show 6 * 7\nshow nothing\n";

test("an untrusted folder cannot choose the program, and a trusted one can", async ({
  workbench,
}) => {
  workbench.write(".vscode/settings.json", JSON.stringify({ "puz.path": "tools/absent" }));
  await workbench.open("sums.puz", SUMS);
  await expect(workbench.editor.locator(".squiggly-error").first()).toBeVisible();

  await workbench.trust();
  await expect(workbench.toasts).toContainText("puz.path does not name a program");
});

/** Makes a shell script the folder's `puz.path`. */
function installProgram(workbench: Workbench, script: string): void {
  const file = workbench.write("tools/puz", `#!/bin/sh\n${script}\n`);
  fs.chmodSync(file, 0o755);
  workbench.write(".vscode/settings.json", JSON.stringify({ "puz.path": "tools/puz" }));
}

function isRunning(pid: number): boolean {
  try {
    return process.kill(pid, 0);
  } catch {
    return false;
  }
}

test("a program that hangs is named, and Restart Server ends it", async ({ workbench }) => {
  const note = workbench.write("pids", "");
  const pids = () => workbench.read("pids").match(/\d+/g)?.map(Number) ?? [];
  installProgram(workbench, `echo $$ >>"${note}"; exec sleep 900`);
  await workbench.open("sums.puz", SUMS);
  await workbench.trust();
  await expect(workbench.toasts).toContainText("tools/puz has not answered");
  await expect.poll(() => pids().some(isRunning)).toBe(true);

  workbench.write("tools/puz", `#!/bin/sh\nexec "${path.resolve("bin/puz")}" "$@"\n`);
  await workbench.command("puz: Restart Server");
  await workbench.command("puz: Write Results");
  await expect.poll(workbench.text).toContain("=> 42");
  await expect.poll(() => pids().some(isRunning)).toBe(false);
  expect(await workbench.toasts.textContent()).not.toMatch(JARGON);
});

test("a program that ends at once is named, without the protocol's words", async ({
  workbench,
}) => {
  installProgram(workbench, "exit 1");
  await workbench.open("sums.puz", SUMS);
  await workbench.trust();
  await expect(workbench.toasts).toContainText("tools/puz could not be started");
  expect(await workbench.toasts.textContent()).not.toMatch(JARGON);
});

test("a command that fails gives its reason, without the protocol's code", async ({
  workbench,
}) => {
  const { page, toasts } = workbench;
  const server = path.resolve("test/refusing-server.mjs");
  installProgram(workbench, `exec "${process.execPath}" "${server}"`);
  await workbench.open("sums.puz", SUMS);
  await workbench.trust();
  // The extension's own program may answer until the folder's has taken over.
  await expect(async () => {
    await page.getByRole("button", { name: "Write Results" }).click();
    await expect(toasts).toContainText("Not today.", ONE_TRY);
  }).toPass();
  expect(await toasts.textContent()).not.toMatch(JARGON);
});

test("Write Results, clicked twice while a search runs, loses no prose", async ({ workbench }) => {
  const head = "mod 5\nmatrix M = random_matrix(7, 8)\n";
  const prose = "> A paragraph that must stay.\n\n".repeat(30);
  const stale = "=> stale\n".repeat(20);
  await workbench.open("slow.puz", `${head}show 1\n${stale}${prose}reduce `);
  await expect(workbench.editor.locator(".squiggly-warning").first()).toBeVisible();
  // The search starts with this letter.
  await workbench.goTo(84, 8);
  await workbench.page.keyboard.type("M");
  await workbench.page.getByRole("button", { name: "Write Results" }).dblclick();

  // The second command ends with a message, which is another one if the editor was very slow.
  await expect(workbench.toasts).toContainText(/no new results|has not finished/);
  await expect.poll(workbench.text).toContain(`${head}show 1\n=> 1\n${prose}reduce M\n=> `);
  expect(workbench.text().match(/=> \]/g)).toHaveLength(1);
});
