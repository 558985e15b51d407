// Fields for a number, and for a matrix of them. What is no number goes into the work in quotes:
// it is not lost, it cannot end a grid or a task, and the grader lists it for a person to read.
import { element, matrixText, textField } from "./dom.js";
import { numeralOf } from "./rings.js";

/** @import { Form, GridForm, Size } from "./types.js" */

/** `below` is the modulus of a board, whose entries must be less.
 * @typedef {{symbols?: string[] | null, below?: number | null, bar?: number | null,
 *   hasHoles?: boolean}} Rules */

/** How a field that was left empty is written among others. */
export const EMPTY = '""';

/** The twin of a sign in full width, which means nothing in a notebook. @param {string} sign */
export const harmless = (sign) => String.fromCharCode(sign.charCodeAt(0) + 0xfee0);

/** Each number or quoted text in some work. @param {string} work */
export const entriesIn = (work) => work.match(/"[^"]*"|[^\s;,[\]{}"]+/g) ?? [];

/** What is wrong with an answer of several parts. @param {Form[]} parts */
export function faultAmong(parts) {
  const fault = parts.map((part) => part.fault()).find(Boolean);
  const empty = parts.find((part) => !part.write());
  if (fault || !empty || !parts.some((part) => part.write())) return fault;
  return `Nothing is given for ${empty.name} yet.`;
}

/** @param {string} name @param {Rules} rules @returns {Form} */
export function numberField(name, { symbols, below, hasHoles }) {
  const field = Object.assign(textField("entered"), { ariaLabel: name });
  function value() {
    const typed = field.value.trim();
    if (hasHoles && typed === "_") return typed;
    // A phone's keyboard is kept in small letters.
    const symbol = [typed, typed.toUpperCase()].find((it) => symbols?.includes(it));
    const numeral = symbol ? String(symbols?.indexOf(symbol)) : numeralOf(typed);
    return below && !(/^\d+$/.test(numeral ?? "") && Number(numeral) < below) ? null : numeral;
  }
  const isUnread = () => field.value.trim() !== "" && value() === null;
  function mark() {
    field.ariaInvalid = String(isUnread());
    field.style.setProperty("--length", String(field.value.length));
  }
  field.addEventListener("input", mark);
  return {
    element: field,
    name,
    write() {
      if (!isUnread()) return value() ?? "";
      const typed = field.value.replace(/[\s\p{Cc}]+/gu, " ").trim();
      return `"${typed.replace(/[“”„]/g, '"').replace(/["#;()[\]{}\\]/g, harmless)}"`;
    },
    read(work) {
      field.value = work.replace(/^"|"$/g, "");
      mark();
    },
    fault() {
      const number = below
        ? `a whole number from 0 to ${String(below - 1)}`
        : "a number, such as 2, -3/2 or 0.5";
      const wanted = symbols ? `a symbol, such as ${symbols[0]}, or ${number}` : number;
      return isUnread() ? `“${field.value}” cannot be read: ${name} must be ${wanted}.` : undefined;
    },
  };
}

/** The name of a vector's or a matrix's entry. @param {number} row @param {number} col */
const placeName = (row, col, isVector = false) =>
  isVector ? `entry ${String(col + 1)}` : `row ${String(row + 1)}, column ${String(col + 1)}`;

/** @param {string} name @param {Size} size @param {Rules & {isVector?: boolean}} rules @returns {GridForm} */
export function matrixFields(name, size, rules) {
  const matrix = element("div", "fields");
  /** A field that a smaller size hides keeps its text. @type {Map<string, Form>} */
  const made = new Map();
  /** @type {Form[]} */
  let fields = [];

  /** @param {Size} wanted */
  function resize(wanted) {
    size = wanted;
    fields = Array.from({ length: size.rows * size.cols }, (_, index) => {
      const [row, col] = [Math.floor(index / size.cols), index % size.cols];
      const label = `${placeName(row, col, rules.isVector)} of ${name}`;
      const field = made.get(label) ?? numberField(label, rules);
      field.element.classList.toggle("barred", col === rules.bar);
      made.set(label, field);
      return field;
    });
    matrix.classList.toggle("vector", Boolean(rules.isVector));
    matrix.style.setProperty("--cols", String(size.cols));
    matrix.replaceChildren(...fields.map((field) => field.element));
  }
  resize(size);

  return {
    element: matrix,
    name,
    size: () => size,
    resize,
    write() {
      const entries = fields.map((field) => field.write() || EMPTY);
      return entries.every((entry) => entry === EMPTY) ? "" : matrixText(entries, size.cols);
    },
    read(work) {
      const rows = /^\[[^\]]+\]$/.test(work) ? work.split(";").map(entriesIn) : [];
      const cols = rows.at(0)?.length ?? 0;
      made.clear();
      resize(cols > 0 && !(rules.isVector && rows.length > 1) ? { rows: rows.length, cols } : size);
      const entries = rows.flat();
      fields.forEach((field, index) => {
        field.read(entries[index] ?? "");
      });
    },
    fault: () => faultAmong(fields),
  };
}
