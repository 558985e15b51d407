// What was typed or focused in each control, kept while an editor replaces the page.

const memory = { values: /** @type {Map<string, string>} */ (new Map()), focused: "" };

/** Gives a task's controls the values and the focus that they had before.
 * @param {HTMLElement} place @param {string} task */
export function remember(place, task) {
  place.querySelectorAll("button, input, select").forEach((control, index) => {
    const key = `${task} ${String(index)} ${control.className}`;
    if (!(control instanceof HTMLElement)) return;
    if (control instanceof HTMLInputElement || control instanceof HTMLSelectElement) {
      const [initial, kept] = [control.value, memory.values.get(key)];
      control.value = kept ?? initial;
      control.value ||= initial;
      control.addEventListener("input", () => memory.values.set(key, control.value));
    }
    control.addEventListener("focus", () => (memory.focused = key));
    if (memory.focused === key && document.hasFocus()) control.focus({ preventScroll: true });
  });
}
