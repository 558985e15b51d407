import { expect } from "@playwright/test";

import { test } from "./fixtures";
import type { Workbench } from "./workbench";

const MERLIN = `> # Merlin's Magic Square
> Reach the goal $g$: solve $Ap = g - b$.

mod 2
size 3x3
moves merlin
goal [1 1 1; 1 0 1; 1 1 1]

exercise 1 "Two presses" 2 points
solve [1 0 1; 1 1 1; 1 1 0] {
}
`;

async function openWithPreview(workbench: Workbench, text: string): Promise<void> {
  await workbench.open("merlin.puz", text);
  await workbench.page.keyboard.press("Control+b");
  await workbench.command("puz: Open Preview to the Side");
  await expect(workbench.preview.locator(".player")).toBeVisible();
}

function presses(workbench: Workbench): string | undefined {
  return /\{([^}]*)\}/.exec(workbench.text())?.[1]?.match(/\d+/g)?.join(" ");
}

test("the preview follows the text, and clicks in it win the game", async ({ workbench }, info) => {
  const { page, preview } = workbench;
  const refusals: string[] = [];
  page.on("console", (message) => {
    const isFromPreview = message.location().url.includes("/webview");
    if (isFromPreview && message.text().includes("Content Security Policy"))
      refusals.push(message.text());
  });
  await openWithPreview(workbench, MERLIN);
  await expect(preview.locator("math").first()).toBeVisible();

  await workbench.goTo(1, 5);
  await page.keyboard.type("Play ");
  await expect(preview.getByRole("heading", { name: "Play Merlin" })).toBeVisible();

  await preview.getByRole("button", { name: "cell 3:" }).click();
  await expect.poll(() => presses(workbench)).toBe("3");
  await preview.getByRole("button", { name: "cell 6: 0" }).click();
  await expect.poll(() => presses(workbench)).toBe("3 6");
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
  await openWithPreview(workbench, "> A paragraph.\n>\n".repeat(40) + MERLIN);
  const cell = (number: number) => preview.getByRole("button", { name: `cell ${String(number)}:` });
  await cell(9).scrollIntoViewIfNeeded();
  const scroll = () => preview.locator("body").evaluate(() => window.scrollY);
  const before = await scroll();
  expect(before).toBeGreaterThan(0);

  // All in one turn of the page's event loop, so before any of them is written.
  await preview.locator(".cells").evaluate((board) => {
    for (const cell of board.querySelectorAll("button")) cell.click();
  });
  await expect.poll(() => presses(workbench)).toBe("1 2 3 4 5 6 7 8 9");
  await expect(preview.locator(".arrow").last()).toContainText("9");
  expect(await scroll()).toBe(before);

  // The notebook changes while the mouse button is down.
  await cell(5).hover();
  await page.mouse.down();
  await cell(1).dispatchEvent("click");
  await expect.poll(() => presses(workbench)).toMatch(/9 1$/);
  await page.mouse.up();
  await expect.poll(() => presses(workbench)).toMatch(/9 1 5$/);
});

test("row operations are written, and markup in prose stays text", async ({ workbench }) => {
  const { preview } = workbench;
  await openWithPreview(workbench, "> a <button>word</button>\nmod 3\nreduce [0 1; 1 1] { }\n");
  await expect(preview.getByText("a <button>word</button>")).toBeVisible();
  await preview.getByRole("button", { name: "R1 <-> R2" }).click();
  await preview.getByLabel("factor").fill("2");
  await preview.getByRole("button", { name: "R1 += 2 R2" }).click();
  await expect(preview.locator(".verdict.correct")).toBeVisible();
  await expect.poll(workbench.text).toMatch(/R1 <-> R2\s+R1 \+= 2 R2/);
});
