// Free text. Whatever is typed, it stays inside its own task's braces in the file.
import { element } from "../dom.js";
import { harmless } from "../fields.js";

/** @import { Form } from "../types.js" */

/** A brace without a partner would end the task or swallow the next. @param {string} text */
function withPairedBraces(text) {
  const characters = text.split("");
  /** @type {number[]} */
  const open = [];
  characters.forEach((character, place) => {
    if (character === "{") open.push(place);
    if (character === "}" && open.pop() === undefined) characters[place] = harmless(character);
  });
  for (const place of open) characters[place] = harmless("{");
  return characters.join("");
}

/** @param {string} name @param {string} className @returns {Form} */
export function wordsForm(name, className) {
  const box = Object.assign(element("textarea", className), { ariaLabel: name, rows: 5 });
  box.spellcheck = className !== "notation";
  return {
    element: box,
    name,
    // A line that starts with `exercise` may be a heading, wherever it stands.
    write: () =>
      withPairedBraces(box.value.trim())
        .replace(/[^\P{Cc}\n\t]/gu, " ")
        .replace(/^(?=(?:[^\S\n]|\p{Cf})*exercise)/gimu, "> "),
    read(work) {
      box.value = work.replace(/^> (?=[\s\p{Cf}]*exercise)/gimu, "");
    },
    fault: () => undefined,
  };
}

/** Work that was written in an editor, or is for a task too large to play.
 * @param {string} name @param {string} advice @returns {Form} */
export function notationForm(name, advice) {
  const form = wordsForm(name, "notation");
  const note = element("p", "status", `${advice} This page cannot tell whether it can be read.`);
  return { ...form, element: element("div", "", form.element, note) };
}
