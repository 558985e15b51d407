// Making elements. Text always goes in as text, and never as markup.

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {string} className
 * @param {(Node | string)[]} children
 */
export function element(tag, className, ...children) {
  const made = document.createElement(tag);
  made.className = className;
  made.append(...children);
  return made;
}

/** @param {string} className @param {string} text @param {() => void} action */
export function button(className, text, action) {
  const made = element("button", className, text);
  made.type = "button";
  made.addEventListener("click", action);
  return made;
}

/** A phone must not correct or capitalise what is typed in it. @param {string} className */
export function textField(className, value = "") {
  const field = element("input", className);
  field.setAttribute("autocorrect", "off");
  return Object.assign(field, {
    value,
    autocomplete: "off",
    autocapitalize: "off",
    spellcheck: false,
  });
}

/** A line that a screen reader reads out when it changes. @param {string} className */
export function statusLine(className) {
  return Object.assign(element("p", className), { role: "status" });
}

/** Tells those above an element that a button has changed its value. @param {Element} changed */
export function announce(changed) {
  changed.dispatchEvent(new Event("input", { bubbles: true }));
}

/** Copies some text, or says that this page may not. @param {string} text */
export async function isCopied(text) {
  try {
    await navigator.clipboard.writeText(text);
    return true;
  } catch {
    return false;
  }
}

/** @param {string | undefined} json @returns {unknown} */
export const parsed = (json) => JSON.parse(json ?? "");

/** @template T @param {T[]} entries @param {number} cols */
export function rowsOf(entries, cols) {
  return Array.from({ length: entries.length / cols }, (_, row) =>
    entries.slice(row * cols, (row + 1) * cols),
  );
}

/** As a notebook writes it on one line. @param {string[]} entries @param {number} cols */
export function matrixText(entries, cols) {
  const rows = rowsOf(entries, cols).map((row) => row.join(" "));
  return `[${rows.join("; ")}]`;
}
