// What a user does in, and sees of, a VS Code window.

import fs from "node:fs";
import path from "node:path";

import { expect, type FrameLocator, type Locator, type Page } from "@playwright/test";

/** For one try at something that is tried until it works. */
export const ONE_TRY = { timeout: 10_000 };

export class Workbench {
  readonly editor: Locator;
  readonly preview: FrameLocator;
  readonly toasts: Locator;
  private file = "";

  constructor(
    readonly page: Page,
    private readonly address: string,
    private readonly folder: string,
  ) {
    this.editor = page.locator(".editor-instance .monaco-editor").first();
    this.preview = page.frameLocator("iframe.webview").frameLocator("#active-frame");
    this.toasts = page.locator(".notifications-toasts");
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
    // The text shows before the extensions are read, and until then it has no language or snippets.
    await expect(this.status("mode")).toHaveText(/puz|Markdown/);
  }

  /** Opens a notebook with its preview beside it. */
  async openWithPreview(name: string, text: string): Promise<void> {
    await this.open(name, text);
    await this.command("puz: Open Preview to the Side");
    await expect(this.preview.locator(".player").first()).toBeVisible();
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

  /** Another file of the folder. */
  read(name: string): string {
    return fs.readFileSync(path.join(this.folder, name), "utf8");
  }

  /** What stands between the file's first braces, as numbers. */
  readonly presses = (): string =>
    /\{([^}]*)\}/.exec(this.text())?.[1]?.match(/\d+/g)?.join(" ") ?? "";

  /** A cell of the preview's first board. */
  cell(number: number): Locator {
    return this.preview.getByRole("button", { name: `cell ${String(number)}:` }).first();
  }

  inExplorer(name: string): Locator {
    return this.page.locator(".explorer-folders-view").getByText(name, { exact: true });
  }

  tab(title: string): Locator {
    return this.page.getByRole("tab").filter({ has: this.page.getByText(title, { exact: true }) });
  }

  async trust(): Promise<void> {
    await this.command("Workspaces: Manage Workspace Trust");
    await this.page
      .getByRole("button", { name: /^Trust\b/ })
      .first()
      .click();
    await this.page.getByRole("button", { name: /^Close Modal Editor/ }).click();
  }

  /** The token that holds `text`. */
  token(text: string | RegExp): Locator {
    return this.editor.locator(".view-line > span > span", { hasText: text }).first();
  }

  colour(text: string | RegExp): Promise<string> {
    return this.token(text).evaluate((span) => getComputedStyle(span).color);
  }

  /** Runs a command from the palette, and makes the choices that it then offers. */
  async command(title: string, ...choices: string[]): Promise<void> {
    await this.ask(`>${title}`, async () => {
      for (const text of [title, ...choices]) await this.offer(text).click(ONE_TRY);
    });
  }

  async goTo(line: number, column: number): Promise<void> {
    await this.ask(`:${String(line)}:${String(column)}`, async () => {
      await this.offer(/go to line/i).click(ONE_TRY);
      const place = `Ln ${String(line)}, Col ${String(column)}`;
      await expect(this.status("selection")).toHaveText(place, ONE_TRY);
    });
  }

  /** Shows the hover at the cursor until it holds `expected`. */
  async hover(expected: (hover: Locator) => Locator): Promise<Locator> {
    const found = expected(this.editor.locator(".monaco-hover:visible")).first();
    await this.pressUntil(["Control+k", "Control+i"], () => expect(found).toBeVisible(ONE_TRY));
    return found;
  }

  /** Opens the menu of actions at the cursor until it offers `title`, and chooses that. */
  async applyAction(title: string): Promise<void> {
    const row = this.page.locator(".action-widget .monaco-list-row", { hasText: title }).first();
    await this.pressUntil(["Control+."], async () => {
      // The menu ignores the mouse until the mouse has moved.
      await row.hover({ force: true, ...ONE_TRY });
      await row.click(ONE_TRY);
    });
  }

  /** Asks for completions at the cursor until their list shows `text`, and gives its rows. */
  async suggestions(text: string): Promise<Locator> {
    const list = this.editor.locator(".suggest-widget.visible");
    await this.pressUntil(["Control+Space"], () =>
      expect(list).toContainText(text, { useInnerText: true, ...ONE_TRY }),
    );
    return list.locator(".monaco-list-row");
  }

  private status(item: string): Locator {
    return this.page.locator(`[id="status.editor.${item}"]`);
  }

  private offer(text: string | RegExp): Locator {
    return this.page.locator(".quick-input-list .monaco-list-row", { hasText: text }).first();
  }

  private async ask(query: string, choose: () => Promise<void>): Promise<void> {
    await this.pressUntil(["F1"], async () => {
      await this.page.locator(".quick-input-box input").fill(query, ONE_TRY);
      await choose();
    });
  }

  /**
   * A menu lists only what there was when it opened, and closes when anything else takes the focus.
   * So all that is done in one is tried again from the keys that open it.
   */
  private async pressUntil(keys: string[], use: () => Promise<void>): Promise<void> {
    await expect(async () => {
      for (const key of ["Escape", ...keys]) await this.page.keyboard.press(key);
      await use();
    }).toPass();
  }
}
