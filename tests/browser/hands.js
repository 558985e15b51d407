// Two ways to use a page: by pointing, and by the keyboard alone.

/** @import { Locator, Page } from "playwright-core" */

/** @typedef {object} Hands
 * @property {(control: Locator) => Promise<void>} press A button, a cell or a choice.
 * @property {(field: Locator, text: string) => Promise<void>} type
 * @property {(list: Locator, option: string) => Promise<void>} select */

/** @type {Hands} */
export const pointer = {
  press: (control) => control.click(),
  async type(field, text) {
    // In Firefox, `fill` adds to what a field for a number holds.
    await field.click();
    await field.press("Control+a");
    await field.pressSequentially(text);
  },
  async select(list, option) {
    await list.selectOption(option);
  },
};

const MOST_KEYS = 200;

/** The key that brings the focus nearer to a control, if it is not there. @param {Element} control */
function keyTowards(control) {
  const focused = document.activeElement ?? document.body;
  if (focused === control) return undefined;
  const isAhead = focused.compareDocumentPosition(control) & Node.DOCUMENT_POSITION_FOLLOWING;
  const group = control.closest(".cells:has(button), .options");
  if (!group?.contains(focused)) return isAhead ? "Tab" : "Shift+Tab";
  const [from, to] = [focused, control].map((it) => it.getBoundingClientRect().top);
  if (group.matches(".cells") && from !== to) return isAhead ? "ArrowDown" : "ArrowUp";
  return isAhead ? "ArrowRight" : "ArrowLeft";
}

/** @param {Locator} control */
async function reach(control) {
  for (let keys = 0; keys < MOST_KEYS; keys++) {
    const key = await control.evaluate(keyTowards);
    if (!key) return control.page().keyboard;
    await control.page().keyboard.press(key);
  }
  throw new Error(`no keys lead to ${await control.evaluate((it) => it.outerHTML)}`);
}

/** @type {Hands} */
export const keyboard = {
  press: async (control) => (await reach(control)).press("Space"),
  async type(field, text) {
    const keys = await reach(field);
    await keys.press("Control+a");
    await keys.type(text);
  },
  async select(list, option) {
    const keys = await reach(list);
    await keys.press("Home");
    for (let down = 0; down < MOST_KEYS && (await list.inputValue()) !== option; down++) {
      await keys.press("ArrowDown");
    }
  },
};

/** What a student does in one part of a page. @param {Page | Locator} part @param {Hands} hands */
export function using(part, hands = pointer) {
  const field = (/** @type {string} */ name) => part.getByLabel(name, { exact: true });
  /** @param {string} name */
  const click = (name) => hands.press(part.getByRole("button", { name, exact: true }));
  return {
    click,
    /** @param {string} name */
    choose: (name) => hands.press(part.getByRole("radio", { name, exact: true })),
    /** @param {string} name @param {string} text */
    type: (name, text) => hands.type(field(name), text),
    /** @param {number[]} cells */
    async cells(cells, board = 0) {
      for (const cell of cells) {
        const name = `cell ${String(cell)}:`;
        await hands.press(part.getByRole("button", { name }).nth(board));
      }
    },
    /** Entries that are `_` are left as they are. @param {string} name @param {string} rows */
    async matrix(name, rows) {
      for (const [row, entries] of rows.split("; ").entries()) {
        for (const [col, entry] of entries.split(" ").entries()) {
          const place = `row ${String(row + 1)}, column ${String(col + 1)} of ${name}`;
          if (entry !== "_") await hands.type(field(place), entry);
        }
      }
    },
    /** @param {string} name @param {string} entries */
    async vector(name, entries) {
      for (const [place, entry] of entries.split(" ").entries()) {
        await hands.type(field(`entry ${String(place + 1)} of ${name}`), entry);
      }
    },
    /** @param {string} text The operation, as its button says it. */
    async operate(text, factor = "") {
      const [change, other] = text.match(/R\d+/g) ?? [];
      if (change) await hands.select(part.getByLabel("change"), change);
      if (other) await hands.select(part.getByLabel("using"), other);
      if (factor) await hands.type(part.getByLabel("factor"), factor);
      await click(text);
    },
  };
}
