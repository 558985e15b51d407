// Telling the user something, and asking them to choose.

import { button, element, statusLine } from "../../../src/render/page/script/dom.js";

export const notice = statusLine("notice");

/** It stays until it is closed, or another takes its place. */
export function tell(...message: (string | Node)[]): void {
  const close = button("", "Close", () => {
    notice.replaceChildren();
  });
  notice.replaceChildren(element("span", "", ...message), close);
}

/** Gives the place of the option that is chosen, or nothing. */
export function choose(question: string, options: string[]): Promise<number | undefined> {
  const dialog = Object.assign(element("dialog", "", element("p", "", question)), {
    ariaLabel: question,
  });
  let chosen: number | undefined;
  [...options, "Cancel"].forEach((option, place) => {
    const take = () => {
      chosen = place < options.length ? place : undefined;
      dialog.close();
    };
    dialog.append(button("", option, take));
  });
  document.body.append(dialog);
  dialog.showModal();
  return new Promise((resolve) => {
    dialog.addEventListener("close", () => {
      dialog.remove();
      resolve(chosen);
    });
  });
}
