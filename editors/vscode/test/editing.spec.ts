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

test("a template is a completion in an empty file, and nowhere else", async ({ workbench }) => {
  const { keyboard } = workbench.page;
  await workbench.open("new.puz", "");
  await workbench.goTo(1, 1);
  await keyboard.type("lights");
  await workbench.suggestions("Lights Out");
  await keyboard.press("Tab");
  await expect.poll(workbench.text).toMatch(/^> # Lights Out\n[^]*solve start \{/);

  await workbench.open("old.puz", "mod 2\nmatrix Mine = [1]\nshow M\nmatrix M\n");
  await workbench.goTo(3, 7);
  const offered = await workbench.suggestions("Mine");
  await expect(offered.filter({ hasText: /Merlin('s|game)/i })).toHaveCount(0);
  await workbench.goTo(4, 9);
  await workbench.suggestions("No suggestions.");
  await keyboard.press("Tab");
  await expect.poll(workbench.text).toMatch(/\nshow M\nmatrix M +\n$/);
});

test("Toggle Line Comment leaves the rows of a picture alone", async ({ workbench }) => {
  const { keyboard } = workbench.page;
  const picture = "board b = [\n  # . #\n  . # .\n###\n]\n";
  // With only the grammar to colour it, the last line shows that the grammar has read the picture.
  const settings = { "[puz]": { "editor.semanticHighlighting.enabled": false } };
  workbench.write(".vscode/settings.json", JSON.stringify(settings));
  await workbench.open("picture.puz", `mod 2\n${picture}# show b\ncheck true`);
  await expect(workbench.token(/^check$/)).toBeVisible();
  await workbench.goTo(3, 1);
  for (const key of ["Control+/", "ArrowDown", "Control+/"]) await keyboard.press(key);
  await workbench.goTo(5, 1);
  await workbench.command("Toggle Line Comment");
  await workbench.goTo(7, 1);
  await keyboard.press("Control+/");
  await expect.poll(workbench.text).toBe(`mod 2\n${picture}show b\ncheck true`);

  // The whole declaration can be turned into comments, and back.
  await workbench.goTo(2, 1);
  for (let line = 2; line <= 6; line += 1) await keyboard.press("Shift+ArrowDown");
  await keyboard.press("Control+/");
  await expect.poll(workbench.text).toContain("# board b = [\n#   # . #\n#   . # .\n# ###\n# ]\n");
  await keyboard.press("Control+/");
  await expect.poll(workbench.text).toBe(`mod 2\n${picture}show b\ncheck true`);
});

test("in Restricted Mode only what cannot be seen gets a warning box", async ({ workbench }) => {
  workbench.write("symbols.puz", "> é\nmod\u00a03\nshow [■ □ ○; ● · □]\n");
  // VS Code may leave boxes in a file that it drew before it had read its extensions.
  await workbench.open("first.puz", "");
  await workbench.inExplorer("symbols.puz").click();
  await expect(workbench.editor.locator(".unicode-highlight")).toHaveCount(1);
});
