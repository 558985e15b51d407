// The form for each kind of task. "Impossible" is offered everywhere, so that it gives nothing away.
import { element } from "../dom.js";
import { numberField } from "../fields.js";
import { play } from "../play.js";
import { choiceForm, fixed } from "./choice.js";
import { boardForm, matrixForm } from "./grids.js";
import { gridsForm, gridsIn, setForm, spaceForm, valuesForm } from "./lists.js";
import { notationForm, wordsForm } from "./words.js";

/** @import { Choice } from "./choice.js" */
/** @import { Answer, Find, Kind, Question, Unknown } from "../types.js" */

const CANNOT = "It cannot be done";

/** @param {Question & {task: "solve"}} question @returns {Choice} */
function witnessChoice({ board, symbols }) {
  const name = "the witness";
  const witness = board ? boardForm(name, board) : matrixForm(name, { symbols });
  const advice =
    "Give a witness: a weight for each cell, such that no press changes the weighted total, " +
    "while the start and the goal have different totals.";
  const form = {
    name,
    element: element("div", "parts", element("p", "status", advice), witness.element),
    write: () => (witness.write() ? `impossible because ${witness.write()}` : "impossible"),
    read(/** @type {string} */ work) {
      witness.read(gridsIn(work).at(0) ?? "");
    },
    fault: () => (witness.write() ? witness.fault() : "Nothing is given for the witness yet."),
  };
  return { label: CANNOT, form };
}

/** @param {Question & {task: "solve" | "reduce"}} question @param {HTMLElement | null} board
 * @returns {Choice[]} */
function stepChoices(question, board) {
  const [label, example] =
    question.task === "solve" ? ["Presses", "press 1 r2c3"] : ["Row operations", "R2 += 3 R1"];
  const form = board ? play(board) : notationForm(label, `Type them, as in “${example}”.`);
  const wantsWitness = question.task === "solve" && question.justify;
  const steps = { label, form, isSpare: false };
  const claim = wantsWitness ? witnessChoice(question) : fixed(CANNOT, "impossible");
  // Free text would take the claim too, so the claim is tried first.
  return board ? [steps, claim] : [claim, steps];
}

/** @param {Question & Find} question @param {Unknown} unknown @param {number} place */
function unknownForm({ board, modulus, symbols }, { name, kind }, place) {
  const title = name ?? `${kind} ${String(place + 1)}`;
  if (kind === "board" && board) return boardForm(title, board);
  if (kind === "number" || kind === "residue") return numberField(title, {});
  return matrixForm(title, { symbols, below: kind === "board" ? modulus : null });
}

/** @param {Question & Find} question @param {Kind} kind @returns {Choice[]} */
function kindChoices({ board, symbols, wanted }, kind) {
  /** The likelier of a board and a matrix comes first.
   * @param {Choice | null} asBoard @param {Choice} asMatrix */
  const either = (asBoard, asMatrix) =>
    (wanted?.board ? [asBoard, asMatrix] : [asMatrix, asBoard]).filter((it) => it !== null);
  const none = fixed("The empty set", "none");
  switch (kind) {
    case "truth":
      return [fixed("True", "true"), fixed("False", "false")];
    case "number":
      return [{ label: "A number", form: numberField("the number", {}) }];
    case "grid":
      return either(board && { label: "A board", form: boardForm("the board", board) }, {
        label: "A matrix or a vector",
        form: matrixForm("the matrix", { symbols }),
      });
    case "numbers":
      return [{ label: "Numbers", form: setForm("number", (it) => numberField(it, {})) }, none];
    case "grids": {
      const boards = board && setForm("board", (it) => boardForm(it, board), gridsIn);
      const matrices = { label: "Matrices or vectors", form: gridsForm("matrix", { symbols }) };
      return [...either(boards && { label: "Boards", form: boards }, matrices), none];
    }
    case "basis":
      return [
        { label: "A basis", form: gridsForm("vector", { symbols }) },
        fixed("No vectors: the space holds only 0", "none"),
      ];
    case "space":
      return [{ label: "A set of vectors", form: spaceForm({ symbols }) }];
  }
}

/** @param {Question & Find} question @returns {Choice[]} */
function findChoices(question) {
  const { unknowns, wanted } = question;
  const impossible = fixed("There is no solution", "impossible");
  if (unknowns.length > 0) {
    const values = unknowns.map((unknown, place) => unknownForm(question, unknown, place));
    const names = unknowns.map(({ name }) => name);
    const label = unknowns.length > 1 ? "These values" : "This value";
    return [{ label, form: valuesForm(values, names) }, impossible];
  }
  /** @type {Kind[]} */
  const kinds = wanted?.kind
    ? [wanted.kind]
    : ["number", "grid", "truth", "numbers", "grids", "space"];
  const all = kinds.flatMap((kind) => kindChoices(question, kind));
  const distinct = all.filter((it, place) => all.findIndex((o) => o.label === it.label) === place);
  const isSpace = wanted?.kind === "space";
  return [...distinct, isSpace ? impossible : fixed("It does not exist", "impossible")];
}

/** @param {Question} question @param {HTMLElement | null} board The task's board, to be played.
 * @returns {Answer} */
export function answerForm(question, board) {
  const name = `Your answer to exercise ${question.id}`;
  if (question.task === "explain") return wordsForm(name, "words");
  const choices = question.task === "find" ? findChoices(question) : stepChoices(question, board);
  const written = notationForm("Your work as it was typed", "This work was typed in an editor.");
  return choiceForm(name, [...choices, { label: "As it was typed", form: written, isSpare: true }]);
}
