import { expect } from "@playwright/test";

import { test } from "./fixtures";

const NOTEBOOK = `> # Merlin's Magic Square
mod 2
size 3x3
moves merlin
goal [1 1 1; 1 0 1; 1 1 1]

exercise 1 "Two presses" 2 points
solve [1 0 1; 1 1 1; 1 1 0] optimal {
  press 3
}
`;

test("a puz fence in Markdown is coloured", async ({ workbench }) => {
  await workbench.open("notes.md", "plain\n\n```puz\nsolve start\n```\n");
  await expect(workbench.token(/^solve$/)).toBeVisible();
  expect(await workbench.colour("solve")).not.toBe(await workbench.colour("plain"));
});

test("an untrusted folder cannot choose the program, and a trusted one can", async ({
  workbench,
}) => {
  workbench.write(".vscode/settings.json", JSON.stringify({ "puz.path": "tools/absent" }));
  await workbench.open("merlin.puz", NOTEBOOK);
  await expect(workbench.editor.locator(".squiggly-error").first()).toBeVisible();

  await workbench.command("Workspaces: Manage Workspace Trust");
  await workbench.page
    .getByRole("button", { name: /^Trust\b/ })
    .first()
    .click();
  await expect(workbench.page.locator(".notifications-toasts")).toContainText(
    "puz.path does not name a program",
  );
});
