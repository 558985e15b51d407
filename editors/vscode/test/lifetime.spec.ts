// A preview stays with its notebook, whatever becomes of the notebook's tab or name.

import { expect } from "@playwright/test";

import { test } from "./fixtures";
import { MERLIN } from "./notebooks";
import { ONE_TRY, type Workbench } from "./workbench";

async function rename(workbench: Workbench, from: string, to: string): Promise<void> {
  const { page } = workbench;
  const field = page.locator(".explorer-folders-view input");
  await expect(async () => {
    // A menu that an earlier try left open would take every click.
    await page.keyboard.press("Escape");
    await workbench.inExplorer(from).click({ button: "right", ...ONE_TRY });
    await page.getByRole("menuitem", { name: "Rename..." }).waitFor(ONE_TRY);
    await page.keyboard.press("Escape");
    await page.keyboard.press("F2");
    await field.fill(to, ONE_TRY);
  }).toPass();
  await field.press("Enter");
}

test("its notebook's tab is hidden over a reload, and then closed", async ({ workbench }) => {
  workbench.write("other.txt", "words");
  await workbench.openWithPreview("merlin.puz", MERLIN);
  await workbench.inExplorer("other.txt").dblclick();
  await expect(workbench.editor).toContainText("words");
  await workbench.reload();
  await workbench.cell(3).click();
  await expect.poll(workbench.presses).toBe("3");

  await expect(workbench.tab("merlin.puz")).not.toHaveClass(/dirty/);
  await workbench.tab("merlin.puz").click({ button: "middle" });
  await expect(workbench.tab("merlin.puz")).toHaveCount(0);
  await workbench.cell(6).click();
  await expect.poll(workbench.presses).toBe("3 6");
});

test("its notebook's tab is replaced by another file's", async ({ workbench }) => {
  workbench.write("merlin.puz", MERLIN);
  workbench.write("other.txt", "words");
  await workbench.open("first.puz", "");
  await workbench.inExplorer("merlin.puz").click();
  await workbench.page.getByRole("button", { name: "Open Preview to the Side" }).click();
  await expect(workbench.cell(3)).toBeVisible();

  await workbench.inExplorer("other.txt").click();
  await expect(workbench.tab("other.txt")).toBeVisible();
  await expect(workbench.tab("merlin.puz")).toHaveCount(0);
  await workbench.cell(3).click();
  await expect.poll(() => workbench.read("merlin.puz")).toContain("press 3");
});

test("its notebook is renamed, and then the folder above", async ({ workbench }) => {
  await workbench.openWithPreview("week/merlin.puz", MERLIN);
  await rename(workbench, "merlin.puz", "magic.puz");
  await expect(workbench.tab("Preview magic.puz")).toBeVisible();

  await rename(workbench, "week", "term");
  await expect(workbench.page.locator(".breadcrumbs-control").first()).toContainText("term");
  await workbench.editor.click();
  await workbench.goTo(1, 5);
  await workbench.page.keyboard.type("Play ");
  await expect(workbench.preview.getByRole("heading", { name: "Play Merlin" })).toBeVisible();
  await workbench.cell(6).click();
  await expect.poll(() => workbench.read("term/magic.puz")).toContain("press 6");
});

test("its notebook is untitled, and then saved", async ({ workbench }) => {
  const { page } = workbench;
  await workbench.open("first.puz", "");
  await workbench.command("File: New Untitled Text File");
  await workbench.command("Snippets: Fill File with Snippet", "Lights Out");
  await workbench.command("puz: Open Preview to the Side");
  await workbench.cell(3).click();
  await expect(workbench.preview.locator(".arrow")).toHaveText(["3"]);

  await page.keyboard.press("Control+s");
  const name = page.locator(".quick-input-box input");
  await expect(name).toHaveValue(/puzzles\/.+/);
  await name.fill((await name.inputValue()).replace(/[^/]*$/, "saved.puz"));
  await name.press("Enter");
  await expect(workbench.tab("Preview saved.puz")).toBeVisible();
  await expect.poll(() => workbench.read("saved.puz")).toContain("press 3");
});
