// Row operations: how they are written, when they are refused, and what they lead to.
import { checkpointAfter } from "./checkpoints.js";
import { rowsOf } from "./dom.js";
import { ringOf } from "./rings.js";

/** @import { Reduce, Step } from "./types.js" */

/** Rows count from 0, and `factor` is as it was typed.
 * @typedef {{name: "add" | "swap" | "scale", to: number, from: number, factor: string}} Operation */

/** @param {number} row */
export const rowName = (row) => `R${String(row + 1)}`;

/** @param {Reduce} game @returns {Operation["name"][]} */
export function offeredOperations(game) {
  const hasTwoRows = game.start.length > game.cols;
  const isOffered = {
    add: hasTwoRows,
    swap: game.swap && hasTwoRows,
    scale: game.scale && game.modulus !== 2,
  };
  return /** @type {const} */ (["add", "swap", "scale"]).filter((name) => isOffered[name]);
}

/** It is 1 where the operation has no use for one. @param {Reduce} game @param {Operation} operation */
function factorOf(game, { name, factor }) {
  const hasFactor = name === "scale" || (name === "add" && game.combine);
  return hasFactor ? ringOf(game.modulus).read(factor) : "1";
}

/** @param {Reduce} game @param {Operation} operation */
export function operationText(game, operation) {
  const [to, from] = [operation.to, operation.from].map(rowName);
  const factor = factorOf(game, operation) ?? "?";
  if (operation.name === "swap") return `${to} <-> ${from}`;
  if (operation.name === "scale") return `${to} *= ${factor}`;
  const [sign, size] = factor.startsWith("-") ? ["-", factor.slice(1)] : ["+", factor];
  return `${to} ${sign}= ${size === "1" ? "" : `${size} `}${from}`;
}

/** The reverse of that. @param {Reduce} game @param {string} text @returns {Operation | undefined} */
export function operationIn(game, text) {
  const parts = /^R([1-9]\d*) (<->|[-+*]=)(?: ([^R ]+))?(?: R([1-9]\d*))?$/.exec(text);
  if (!parts) return undefined;
  const [, to, sign, size = "1", from = to] = parts;
  const name = sign === "<->" ? "swap" : sign === "*=" ? "scale" : "add";
  const isThere = Math.max(Number(to), Number(from)) * game.cols <= game.start.length;
  if (!isThere || !offeredOperations(game).includes(name)) return undefined;
  const factor = sign === "-=" ? `-${size}` : size;
  return { name, to: Number(to) - 1, from: Number(from) - 1, factor };
}

/** The step that would follow these, or why there is none.
 * @param {Reduce} game @param {Step[]} steps @param {Operation} operation @returns {Step | string} */
export function operated(game, steps, operation) {
  const [ring, factor] = [ringOf(game.modulus), factorOf(game, operation)];
  const { name, to, from } = operation;
  if (factor === null) return ring.expected;
  if (name !== "scale" && to === from) return "Choose two different rows.";
  if (name === "add" && factor === "0") return "Adding 0 times a row changes nothing.";
  if (name === "scale" && factor === "1") return "Scaling by 1 changes nothing.";
  const refusal = name === "scale" && ring.whyNoInverse(factor);
  if (refusal) return refusal;

  const rows = rowsOf(steps.at(-1)?.entries ?? game.start.map(String), game.cols);
  if (game.previews && name === "swap") {
    [rows[to], rows[from]] = [rows[from], rows[to]];
  } else if (game.previews) {
    rows[to] = rows[to].map((entry, col) =>
      name === "add"
        ? ring.addMultiple(entry, factor, rows[from][col])
        : ring.addMultiple("0", factor, entry),
    );
  }
  const text = operationText(game, operation);
  const changed = name === "swap" ? [to, from] : [to];
  const typed = game.typed ? checkpointAfter(game, steps, text, changed) : undefined;
  return { text, count: 1n, entries: rows.flat(), typed };
}

/** @param {string[][]} rows @param {boolean} reduced */
export function isInForm(rows, reduced) {
  const leads = rows.map((row) => row.findIndex((entry) => entry !== "0"));
  return leads.every((lead, row) => {
    if (lead < 0) return true;
    if (row > 0 && (leads[row - 1] < 0 || leads[row - 1] >= lead)) return false;
    return !reduced || rows.every((other, place) => other[lead] === (place === row ? "1" : "0"));
  });
}
