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

test("keywords are coloured, and lit cells stand out even in a packed row", async ({
  workbench,
}) => {
  await workbench.open("colours.puz", "> words\nmod 2\nboard b = [010]\n");
  await expect(workbench.token(/^1$/)).toHaveCSS("font-weight", "700");
  await expect(workbench.token(/^0$/)).toHaveCSS("font-weight", "400");
  const tokens = ["words", "mod", "2", /^1$/, /^0$/];
  const colours = () => Promise.all(tokens.map((text) => workbench.colour(text)));
  await expect.poll(async () => new Set(await colours()).size).toBe(tokens.length);
});

test("a diagnostic, a hover, and an action that cures it", async ({ workbench }, info) => {
  await workbench.open("my notebook é.puz", NOTEBOOK);
  const errors = workbench.editor.locator(".squiggly-error");
  await expect(errors.first()).toBeVisible();

  await workbench.goTo(9, 9);
  const picture = await workbench.hover((hover) => hover.locator('img[src^="data:image/svg+xml"]'));
  await expect
    .poll(() => picture.evaluate((image: HTMLImageElement) => image.naturalWidth))
    .toBeGreaterThan(0);
  await workbench.page.screenshot({ path: info.outputPath("hover.png") });

  await workbench.goTo(8, 2);
  await workbench.applyAction("Insert optimal solution");
  await expect.poll(workbench.text).toContain("press 3 6");
  await expect(errors).toHaveCount(0);
});

test("results are written, also after a restart", async ({ workbench }) => {
  await workbench.open("sums.puz", "show 6 * 7\n");
  await workbench.command("puz: Restart Server");
  await workbench.command("puz: Write Results");
  await expect.poll(workbench.text).toBe("show 6 * 7\n=> 42\n");
});

test("a changed setting reaches the running server", async ({ workbench }) => {
  // The workbench may miss a settings folder that is made while it starts.
  workbench.write(".vscode/settings.json", "{}");
  await workbench.open("merlin.puz", NOTEBOOK);
  await workbench.goTo(9, 9);
  await workbench.hover((hover) => hover.locator("img"));
  workbench.write(".vscode/settings.json", JSON.stringify({ "puz.hover": "text" }));
  await workbench.hover((hover) => hover.getByText("■"));
});

test("a snippet starts a game", async ({ workbench }) => {
  await workbench.open("new.puz", "");
  await workbench.command("Snippets: Fill File with Snippet", "Lights Out");
  await expect.poll(workbench.text).toContain("solve start {");
  await expect(workbench.editor.locator(".squiggly-warning").first()).toBeVisible();
  await expect(workbench.editor.locator(".squiggly-error")).toHaveCount(0);
});

test("a puz fence in Markdown is coloured", async ({ workbench }) => {
  await workbench.open("notes.md", "plain\n\n```puz\nsolve start\n```\n");
  await expect(workbench.token(/^solve$/)).toBeVisible();
  await expect(async () => {
    expect(await workbench.colour("solve")).not.toBe(await workbench.colour("plain"));
  }).toPass();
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
