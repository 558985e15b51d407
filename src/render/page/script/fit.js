// Makes formulas, tables and matrices small enough for a narrow screen.

/** Below this, text cannot be read, and what is still too wide scrolls instead. */
const SMALLEST_PIXELS = 6;
/** Padding does not shrink with the text, so one try may not be enough. */
const TRIES = 4;

/** @param {ParentNode} root */
export function fit(root) {
  const all = [...root.querySelectorAll(".puz :is(.formula, table, .rows)")].filter(
    (box) => box instanceof HTMLElement,
  );
  for (const box of all) box.style.removeProperty("font-size");
  /** @param {HTMLElement} box */
  const isTooWide = (box) => box.scrollWidth > box.clientWidth + 1;
  let wide = all.filter(isTooWide);
  for (let turn = 0; turn < TRIES && wide.length > 0; turn++) {
    // All are measured before any is changed, so that the page is laid out once for each turn.
    const sizes = wide.map(
      (box) => (parseFloat(getComputedStyle(box).fontSize) * box.clientWidth) / box.scrollWidth,
    );
    wide.forEach((box, index) => {
      box.style.fontSize = `${String(Math.max(SMALLEST_PIXELS, 0.99 * sizes[index]))}px`;
    });
    wide = wide.filter(isTooWide);
  }
  for (const box of wide) box.tabIndex = 0;
}
