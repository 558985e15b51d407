// Draws a board from cells that others make: in rows, as a layout, or as a graph.
import { element } from "./dom.js";

/** @import { Picture, Scene } from "./types.js" */

/** @param {string} tag @param {Record<string, string | number>} attributes @param {(Node | string)[]} children */
function shape(tag, attributes, ...children) {
  const made = document.createElementNS("http://www.w3.org/2000/svg", tag);
  for (const [name, value] of Object.entries(attributes)) made.setAttribute(name, String(value));
  made.append(...children);
  return made;
}

/** Puts each cell in its place, under the lines and names of the picture.
 * @param {HTMLElement} board @param {HTMLElement[]} cells @param {Scene} scene */
function layOut(board, cells, scene) {
  const [width, height] = scene.size;
  board.classList.add("scene", scene.tile);
  board.style.setProperty("--cols", String(width / 100));
  board.style.setProperty("--high", String(height / 100));
  scene.places.forEach(([x, y], index) => {
    cells[index].style.left = `${String((100 * x) / width)}%`;
    cells[index].style.top = `${String((100 * y) / height)}%`;
  });
  // A hexagon is cut out of its button, which takes the button's border away.
  const rim = "m0-57.7l50 28.85v57.7l-50 28.85l-50-28.85v-57.7z";
  const rims = scene.tile === "hexagon" ? scene.places.map((at) => `M${at.join(" ")}${rim}`) : [];
  board.append(
    shape(
      "svg",
      { viewBox: `0 0 ${scene.size.join(" ")}`, "aria-hidden": "true" },
      shape("path", { class: "rims", d: rims.join("") }),
      shape("path", { class: "lines", d: scene.lines }),
      shape("path", { d: scene.heads }),
      ...scene.names.map(([name, [x, y]]) => shape("text", { x, y }, name)),
    ),
  );
}

/** @param {Picture & {modulus: number}} picture @param {HTMLElement[]} cells */
export function boardOf({ modulus, cols, symbols, scene }, cells) {
  const look = symbols ? "lettered" : modulus <= 3 ? "picture" : "numbered";
  const board = element("div", `cells ${look}`, ...cells);
  board.style.setProperty("--digits", String(symbols ? 1 : String(modulus - 1).length));
  board.style.setProperty("--cols", String(cols));
  if (scene) layOut(board, cells, scene);
  return board;
}

/** @param {HTMLElement} cell @param {number} index @param {string} value @param {Picture} picture */
export function showValue(cell, index, value, { symbols }, name = String(index + 1)) {
  cell.textContent = symbols?.[Number(value)] ?? value;
  Object.assign(cell.dataset, { value, number: index + 1 });
  if (cell instanceof HTMLButtonElement) cell.ariaLabel = `cell ${name}: ${cell.textContent}`;
}
