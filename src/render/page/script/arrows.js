// Moving among the cells of a board with the arrow keys.

/** @import { Picture, Scene } from "./types.js" */

/** @typedef {(index: number, down: number, right: number) => number} Steering */

/** @param {number} cols @returns {Steering} */
const inRows = (cols) => (index, down, right) =>
  index +
  down * cols +
  (Math.floor((index + right) / cols) === Math.floor(index / cols) ? right : 0);

/** Going sideways follows the numbers, so that every cell can be reached.
 * @param {Scene} scene @returns {Steering} */
const inScene = (scene) => (index, down, right) => {
  const [x, y] = scene.places[index];
  const distances = scene.places.map(([otherX, otherY]) =>
    (otherY - y) * down > 50 ? Math.abs(otherY - y) + 1.5 * Math.abs(otherX - x - down) : Infinity,
  );
  const least = Math.min(...distances);
  return least < Infinity ? distances.indexOf(least) : index + right;
};

/** Makes some buttons one stop for Tab, with the arrow keys moving among them.
 * @param {HTMLElement[]} cells @param {Pick<Picture, "cols" | "scene">} picture */
export function steerByArrows(cells, { cols, scene }) {
  const next = scene ? inScene(scene) : inRows(cols);
  /** @type {Record<string, number[] | undefined>} */
  const ways = { ArrowUp: [-1, 0], ArrowDown: [1, 0], ArrowLeft: [0, -1], ArrowRight: [0, 1] };
  cells.forEach((cell, index) => {
    cell.tabIndex = index === 0 ? 0 : -1;
    cell.addEventListener("focus", () => {
      for (const other of cells) other.tabIndex = other === cell ? 0 : -1;
    });
    cell.addEventListener("keydown", (event) => {
      const way = ways[event.key];
      if (!way) return;
      event.preventDefault();
      cells[next(index, way[0], way[1])]?.focus();
    });
  });
}
