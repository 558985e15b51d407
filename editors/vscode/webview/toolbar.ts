// The buttons above the page, and their keys.

import type { Tool } from "../src/preview/messages";

const TOOLS: [Tool, label: string, key: string][] = [
  ["undo", "Undo step", "Z"],
  ["redo", "Redo step", "Shift+Z"],
  ["save", "Save", "S"],
];

export class Toolbar {
  readonly element = Object.assign(document.createElement("nav"), { className: "toolbar" });
  private readonly buttons = new Map<Tool, HTMLButtonElement>();

  constructor(use: (tool: Tool) => void) {
    const modifier = navigator.userAgent.includes("Mac") ? "Cmd" : "Ctrl";
    for (const [tool, label, key] of TOOLS) {
      const button = this.element.appendChild(document.createElement("button"));
      Object.assign(button, { textContent: label, title: `${modifier}+${key}` });
      button.addEventListener("click", () => {
        if (button.ariaDisabled === "false") use(tool);
      });
      this.buttons.set(tool, button);
    }
    this.enable([]);

    // A board that keeps its own steps has seen the key first, and VS Code would see it next.
    document.addEventListener("keydown", (event) => {
      const tool = toolFor(event);
      if (!tool || event.defaultPrevented) return;
      if (tool !== "save" && event.target instanceof HTMLInputElement) return;
      event.preventDefault();
      event.stopPropagation();
      use(tool);
    });
  }

  /** The others keep the focus if they have it, which truly disabled buttons would not. */
  enable(tools: Tool[]): void {
    for (const [tool, button] of this.buttons) button.ariaDisabled = String(!tools.includes(tool));
  }
}

function toolFor({ key, code, ctrlKey, metaKey, altKey, shiftKey }: KeyboardEvent): Tool | null {
  if (!(ctrlKey || metaKey) || altKey) return null;
  // On a Cyrillic or Greek keyboard, a shortcut goes by the place of its key.
  const letter = /^[ -~]$/.test(key) ? key.toUpperCase() : code.replace("Key", "");
  if (letter === "Z") return shiftKey ? "redo" : "undo";
  if (shiftKey) return null;
  return letter === "Y" ? "redo" : letter === "S" ? "save" : null;
}
