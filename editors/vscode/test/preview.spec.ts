import { expect } from "@playwright/test";

import { test } from "./fixtures";
import { MERLIN } from "./notebooks";

test("the preview follows the text, and clicks in it win the game", async ({ workbench }, info) => {
  const { page, preview } = workbench;
  const refusals: string[] = [];
  page.on("console", (message) => {
    const isFromPreview = message.location().url.includes("/webview");
    if (isFromPreview && message.text().includes("Content Security Policy"))
      refusals.push(message.text());
  });
  await workbench.openWithPreview("merlin.puz", MERLIN);
  await page.keyboard.press("Control+b");
  await expect(preview.locator("math").first()).toBeVisible();

  await workbench.goTo(1, 5);
  await page.keyboard.type("Play ");
  await expect(preview.getByRole("heading", { name: "Play Merlin" })).toBeVisible();

  await preview.getByRole("button", { name: "cell 3:" }).click();
  await expect.poll(workbench.presses).toBe("3");
  await preview.getByRole("button", { name: "cell 6: 0" }).click();
  await expect.poll(workbench.presses).toBe("3 6");
  await expect(preview.locator(".verdict.correct")).toBeVisible();
  await page.screenshot({ path: info.outputPath("preview.png") });
  expect(refusals).toEqual([]);

  await workbench.editor.click();
  await workbench.reload();
  await expect(preview.locator(".verdict.correct")).toBeVisible();
});

test("quick clicks are all written in order, and the page keeps its place", async ({
  workbench,
}) => {
  const { page, preview } = workbench;
  await workbench.openWithPreview("merlin.puz", "> A paragraph.\n>\n".repeat(40) + MERLIN);
  await workbench.cell(9).scrollIntoViewIfNeeded();
  const scroll = () => preview.locator("body").evaluate(() => window.scrollY);
  const before = await scroll();
  expect(before).toBeGreaterThan(0);

  // All in one turn of the page's event loop, so before any of them is written.
  await preview.locator(".cells").evaluate((board) => {
    for (const cell of board.querySelectorAll("button")) cell.click();
  });
  await expect.poll(workbench.presses).toBe("1 2 3 4 5 6 7 8 9");
  await expect(preview.locator(".arrow").last()).toContainText("9");
  expect(await scroll()).toBe(before);

  // The notebook changes while the mouse button is down.
  await workbench.cell(5).hover();
  await page.mouse.down();
  await workbench.cell(1).dispatchEvent("click");
  await expect.poll(workbench.presses).toMatch(/9 1$/);
  await page.mouse.up();
  await expect.poll(workbench.presses).toMatch(/9 1 5$/);
});

test("row operations are written, and markup in prose stays text", async ({ workbench }) => {
  const { preview } = workbench;
  await workbench.openWithPreview(
    "merlin.puz",
    "> a <button>word</button>\nmod 3\nreduce [0 1; 1 1] { }\n",
  );
  await expect(preview.getByText("a <button>word</button>")).toBeVisible();
  await preview.getByRole("button", { name: "R1 <-> R2" }).click();
  // Filling selects and then types, and a new page between the two would drop the selection.
  await expect(preview.locator(".arrow")).toHaveCount(1);
  await preview.getByLabel("factor").fill("2");
  await preview.getByRole("button", { name: "R1 += 2 R2" }).click();
  await expect(preview.locator(".verdict.correct")).toBeVisible();
  await expect.poll(workbench.text).toMatch(/R1 <-> R2\s+R1 \+= 2 R2/);
});

test("steps are undone, redone and saved from the preview", async ({ workbench }, info) => {
  const { page, preview } = workbench;
  const tool = (name: string) => preview.getByRole("button", { name });
  const steps = preview.locator(".arrow");
  workbench.write(".vscode/settings.json", JSON.stringify({ "files.autoSave": "off" }));
  await workbench.openWithPreview("merlin.puz", MERLIN.replaceAll("\n", "\r\n"));
  const untouched = workbench.text();
  await expect(tool("Undo step")).toBeDisabled();

  for (const cell of [1, 2, 3]) await workbench.cell(cell).click();
  await expect(steps).toHaveText(["1", "2", "3"]);
  await page.keyboard.press("Control+z");
  await expect(steps).toHaveText(["1", "2"]);
  await page.screenshot({ path: info.outputPath("toolbar.png") });
  await tool("Undo step").click();
  await expect(steps).toHaveText(["1"]);
  await page.keyboard.press("Control+Shift+z");
  await expect(steps).toHaveText(["1", "2"]);
  expect(workbench.text()).toBe(untouched);
  await page.keyboard.press("Control+s");
  await expect.poll(workbench.presses).toBe("1 2");
  await expect(tool("Save")).toBeDisabled();

  for (const key of ["z", "z", "s"]) await page.keyboard.press(`Control+${key}`);
  await expect.poll(workbench.text).toBe(untouched);
});

test("Undo in the preview never takes typing back", async ({ workbench }) => {
  const { page, preview } = workbench;
  await workbench.openWithPreview("merlin.puz", MERLIN);
  await workbench.cell(1).click();
  await expect.poll(workbench.presses).toBe("1");
  await workbench.editor.click();
  await workbench.goTo(1, 5);
  await page.keyboard.type("Play ");
  await preview.getByRole("heading", { name: "Play Merlin" }).click();
  await page.keyboard.press("Control+z");
  await expect(workbench.toasts).toContainText("There is no step to undo");
  await expect.poll(workbench.text).toMatch(/^> # Play Merlin[^]*press 1/);
});

test("a worked example is shown and tried, and stays as it is", async ({ workbench }, info) => {
  const { preview } = workbench;
  const example = "assist check\nmod 2\nexample\nsolve [1 1 1]\n=> # the middle one\n=> press 2\n";
  await workbench.openWithPreview("handout.puz", `${example}exercise 1\nsolve [1 1 0] { }\n`);
  await expect(preview.locator(".example .answer")).toContainText("the middle one");
  await workbench.cell(2).click();
  await expect(preview.locator(".example .status")).toHaveText("✓ Done in 1 press.");
  await workbench.page.screenshot({ path: info.outputPath("example.png") });

  await preview.locator(".exercise").getByRole("button", { name: "cell 1:" }).click();
  await expect.poll(workbench.text).toBe(`${example}exercise 1\nsolve [1 1 0] {\n  press 1\n}\n`);
});

test("a click on faulty work says what to do, until that is done", async ({ workbench }, info) => {
  const { page, preview } = workbench;
  await workbench.openWithPreview("faulty.puz", "mod 2\nsolve [1 1 1] {\n  press 19\n}\n");
  await workbench.cell(2).click();
  await expect(preview.locator(".refusal")).toContainText("Correct the mistake");
  await page.screenshot({ path: info.outputPath("faulty.png") });

  await workbench.editor.click();
  await workbench.goTo(3, 11);
  await page.keyboard.press("Backspace");
  await expect(preview.locator(".arrow")).toHaveText(["1"]);
  await workbench.cell(2).click();
  await expect.poll(workbench.presses).toBe("1 2");
});

test("a link opens the file beside the notebook, or says that there is none", async ({
  workbench,
}) => {
  const follow = (name: string) => workbench.preview.getByRole("link", { name }).click();
  workbench.write("my notes é.txt", "words");
  const prose = "> [notes](<../my notes é.txt#top>) and [lost](100%.txt)\n";
  await workbench.openWithPreview("week/one.puz", prose + MERLIN);
  await follow("notes");
  await expect(workbench.tab("my notes é.txt")).toBeVisible();
  await follow("lost");
  await expect(workbench.toasts).toContainText("There is no file week/100%.txt.");
  expect(workbench.page.context().pages()).toHaveLength(1);
});
