// What a user does in, and sees of, a VS Code window.

import fs from "node:fs";
import path from "node:path";

import { expect, type FrameLocator, type Locator, type Page } from "@playwright/test";

/** For one try at something that is tried until it works. */
const ONE_TRY = { timeout: 10_000 };

export class Workbench {
  readonly editor: Locator;
  readonly preview: FrameLocator;
  private file = "";

  constructor(
    readonly page: Page,
    private readonly address: string,
    private readonly folder: string,
  ) {
    this.editor = page.locator(".editor-instance .monaco-editor").first();
    this.preview = page.frameLocator("iframe.webview").frameLocator("#active-frame");
  }

  write(name: string, text: string): string {
    const file = path.join(this.folder, name);
    fs.mkdirSync(path.dirname(file), { recursive: true });
    fs.writeFileSync(file, text);
    return file;
  }

  async open(name: string, text: string): Promise<void> {
    this.file = this.write(name, text);
    const file = `vscode-remote://${new URL(this.address).host}${encodeURI(this.file)}`;
    const query = { folder: this.folder, payload: JSON.stringify([["openFile", file]]) };
    await this.page.goto(`${this.address}?${new URLSearchParams(query).toString()}`);
    await expect(this.editor.locator(".view-line").first()).toBeVisible();
  }

  async reload(): Promise<void> {
    // An address that names a file opens only that, and not the editors that were open.
    const address = `?${new URLSearchParams({ folder: this.folder }).toString()}`;
    await this.page.evaluate((address) => {
      history.replaceState(null, "", address);
    }, address);
    const loaded = this.page.waitForEvent("load");
    await this.command("Developer: Reload Window");
    await loaded;
  }

  /** The file as it was last saved, which happens soon after each edit. */
  readonly text = (): string => fs.readFileSync(this.file, "utf8");

  /** The token that holds `text`. */
  token(text: string | RegExp): Locator {
    return this.editor.locator(".view-line > span > span", { hasText: text }).first();
  }

  colour(text: string | RegExp): Promise<string> {
    return this.token(text).evaluate((span) => getComputedStyle(span).color);
  }

  async command(title: string): Promise<void> {
    const row = this.page.locator(".quick-input-list .monaco-list-row", { hasText: title }).first();
    await this.ask(`>${title}`, row);
    await row.click();
  }

  async goTo(line: number, column: number): Promise<void> {
    const place = `${String(line)}:${String(column)}`;
    await this.ask(`:${place}`, this.page.locator(".quick-input-list", { hasText: /go to line/i }));
    await this.page.keyboard.press("Enter");
    await expect(this.page.locator(".quick-input-widget")).toBeHidden();
  }

  /** Shows the hover at the cursor until it holds `expected`. */
  async hover(expected: (hover: Locator) => Locator): Promise<Locator> {
    const found = expected(this.editor.locator(".monaco-hover:visible")).first();
    await this.pressUntil(["Control+k", "Control+i"], found);
    return found;
  }

  /** Opens the menu of actions at the cursor until it offers `title`. */
  async action(title: string): Promise<Locator> {
    const row = this.page.locator(".action-widget .monaco-list-row", { hasText: title }).first();
    await this.pressUntil(["Control+."], row);
    return row;
  }

  /** The menu ignores the mouse until the mouse has moved. */
  async applyAction(title: string): Promise<void> {
    const row = await this.action(title);
    await row.hover({ force: true });
    await row.click();
  }

  private async ask(query: string, answer: Locator): Promise<void> {
    await expect(async () => {
      // The palette lists only the commands that there were when it opened.
      await this.page.keyboard.press("Escape");
      await this.page.keyboard.press("F1");
      await this.page.locator(".quick-input-box input").fill(query, ONE_TRY);
      await expect(answer).toBeVisible(ONE_TRY);
    }).toPass();
  }

  private async pressUntil(keys: string[], shown: Locator): Promise<void> {
    await expect(async () => {
      for (const key of ["Escape", ...keys]) await this.page.keyboard.press(key);
      await expect(shown).toBeVisible(ONE_TRY);
    }).toPass();
  }
}
