// The matrices that a reader types after row operations. The rows that an operation leaves alone
// are copied in, and no arithmetic is done.
import { element, matrixText } from "./dom.js";
import { EMPTY, entriesIn, matrixFields } from "./fields.js";

/** @import { Checkpoint, Reduce, Step } from "./types.js" */

/** An unfinished matrix is written as a comment, which keeps it and is not marked. */
const UNFINISHED = "# ";

/** @param {Reduce} game @param {Step[]} steps The steps before it.
 * @param {string} operation @param {number[]} changed Its rows. @returns {Checkpoint} */
export function checkpointAfter(game, steps, operation, changed) {
  const size = { rows: game.start.length / game.cols, cols: game.cols };
  const form = matrixFields(`the matrix after step ${String(steps.length + 1)}`, size, game);
  const previous = steps.at(-1)?.typed;
  const blank = game.start.map(() => EMPTY);
  const entries = () => (form.write() ? entriesIn(form.write()) : blank);
  const isTouched = () => entries().some((entry, index) => entry !== copied[index]);
  let copied = blank;

  function follow() {
    const [own, source] = [entries(), previous?.entries() ?? game.start.map(String)];
    const fresh = source.map((entry, index) =>
      changed.includes(Math.floor(index / game.cols)) ? EMPTY : entry,
    );
    const next = own.map((entry, index) => (entry === copied[index] ? fresh[index] : entry));
    copied = fresh;
    if (next.some((entry, index) => entry !== own[index])) form.read(matrixText(next, game.cols));
  }
  follow();

  const isUnfinished = () => entries().includes(EMPTY);
  return {
    item: element("li", "", element("code", "", operation), form.element),
    entries,
    follow,
    write: () => (isTouched() ? (isUnfinished() ? UNFINISHED : "") + form.write() : ""),
    read(line) {
      form.read(line.startsWith(UNFINISHED) ? line.slice(UNFINISHED.length) : line);
    },
    fault(isLast) {
      if (isLast && !isTouched()) return "Type the matrix that your last operation gives.";
      return isLast || !isUnfinished() ? form.fault() : undefined;
    },
  };
}
