// Forms for one grid: a matrix of a size that the student chooses, or the board of the game.
import { steerByArrows } from "../arrows.js";
import { boardOf, showValue } from "../board.js";
import { announce, button, element } from "../dom.js";
import { EMPTY, entriesIn, faultAmong, matrixFields, numberField } from "../fields.js";

/** @import { Rules } from "../fields.js" */
/** @import { Blank, Form, Size } from "../types.js" */

/** More fields than this would stall a phone. */
const MOST_ENTRIES = 2500;
/** Up to this modulus, a cell is clicked until it has its value. */
const MOST_CLICKED = 4;
/** The size that a form starts at is the same for every question, so that it gives nothing away. */
const FIRST_SIDE = 2;

/** @param {string} name @param {boolean} isVector @param {(size: Size) => void} resize */
export function sizeControl(name, isVector, resize) {
  const size = { rows: isVector ? 1 : FIRST_SIDE, cols: FIRST_SIDE };
  const words = { rows: "rows", cols: isVector ? "entries" : "columns" };
  const sides = /** @type {const} */ (["rows", "cols"]).slice(isVector ? 1 : 0).map((side) => {
    const word = words[side];
    const field = Object.assign(element("input", "side"), { type: "number" });
    Object.assign(field, { min: 1, ariaLabel: `${word} of ${name}` });
    field.valueAsNumber = size[side];
    field.addEventListener("input", () => {
      const other = side === "rows" ? size.cols : size.rows;
      field.max = String(Math.floor(MOST_ENTRIES / other));
      if (!field.value || !field.reportValidity()) return;
      size[side] = field.valueAsNumber;
      resize({ ...size });
    });
    field.addEventListener("focus", () => {
      field.select();
    });
    field.addEventListener("blur", () => (field.valueAsNumber = size[side]));
    return { side, field, label: element("label", "", `${word} `, field) };
  });
  return {
    element: element("span", "choices", ...sides.map(({ label }) => label)),
    size: () => ({ ...size }),
    /** @param {Size} shown */
    show(shown) {
      Object.assign(size, shown);
      for (const { side, field } of sides) field.valueAsNumber = size[side];
    },
  };
}

/** @param {string} name @param {Rules} rules @returns {Form} */
export function matrixForm(name, rules) {
  const control = sizeControl(name, false, (size) => {
    fields.resize(size);
  });
  const fields = matrixFields(name, control.size(), { ...rules, hasHoles: true });
  return {
    ...fields,
    element: element("div", "parts", control.element, fields.element),
    read(work) {
      fields.read(work);
      control.show(fields.size());
    },
  };
}

/** @param {Blank} blank @param {string[]} values */
function boardText(blank, values) {
  let cell = 0;
  return blank.zeros.replaceAll("0", () => values[cell++]);
}

/** The values of a board's cells, without its holes. @param {string} work */
const cellsIn = (work) => entriesIn(work).filter((entry) => entry !== "_");

/** @param {string} name @param {Blank} blank @returns {Form} */
function typedBoard(name, blank) {
  const rules = { symbols: blank.symbols, below: blank.modulus };
  const fields = cellsIn(blank.zeros).map((_, cell) =>
    numberField(`cell ${String(cell + 1)} of ${name}`, rules),
  );
  const cells = fields.map((field) => field.element);
  for (const cell of cells) cell.className = "cell";
  return {
    element: boardOf(blank, cells),
    name,
    write() {
      const values = fields.map((field) => field.write() || EMPTY);
      return values.some((value) => value !== EMPTY) ? boardText(blank, values) : "";
    },
    read(work) {
      const values = cellsIn(work);
      fields.forEach((field, cell) => {
        field.read(values.at(cell) ?? "");
      });
    },
    fault: () => faultAmong(fields),
  };
}

/** @param {string} name @param {Blank} blank @returns {Form} */
function clickedBoard(name, blank) {
  const zeros = cellsIn(blank.zeros);
  /** There are none until the student has touched the board. @type {string[] | undefined} */
  let values;
  const cells = zeros.map((_, cell) =>
    button("cell", "", () => {
      const next = [...(values ?? zeros)];
      next[cell] = String((Number(next[cell]) + 1) % blank.modulus);
      give(next);
    }),
  );
  steerByArrows(cells, blank);
  const status = element("p", "status");

  /** @param {string[] | undefined} shown */
  function show(shown) {
    values = shown;
    (values ?? zeros).forEach((value, cell) => {
      showValue(cells[cell], cell, value, blank);
    });
    status.textContent = values ? "" : "Click a cell to change it.";
  }

  /** @param {string[] | undefined} given */
  function give(given) {
    show(given);
    announce(form);
  }

  const buttons = [
    button("", "Answer all 0", () => {
      give(zeros);
    }),
    button("", "Clear", () => {
      give(undefined);
    }),
  ];
  const form = element("div", "parts", boardOf(blank, cells));
  form.append(element("span", "choices", ...buttons), status);
  Object.assign(form, { role: "group", ariaLabel: name });
  show(undefined);
  return {
    element: form,
    name,
    write: () => (values ? boardText(blank, values) : ""),
    read(work) {
      const read = cellsIn(work);
      const fits = read.every((value) => /^\d$/.test(value) && Number(value) < blank.modulus);
      show(fits && read.length === zeros.length ? read : undefined);
    },
    fault: () => undefined,
  };
}

/** @param {string} name @param {Blank} blank */
export const boardForm = (name, blank) =>
  blank.modulus <= MOST_CLICKED ? clickedBoard(name, blank) : typedBoard(name, blank);
