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
  let copied = blank;
  const entries = (text = form.write()) => (text ? entriesIn(text) : blank);
  const isTouched = (/** @type {string[]} */ own) => own.some((it, at) => it !== copied[at]);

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

  return {
    item: element("li", "", element("code", "", operation), form.element),
    entries,
    follow,
    write() {
      const text = form.write();
      const own = entries(text);
      if (!isTouched(own)) return "";
      return own.includes(EMPTY) ? UNFINISHED + text : text;
    },
    read(line) {
      form.read(line.startsWith(UNFINISHED) ? line.slice(UNFINISHED.length) : line);
    },
    fault(isLast) {
      const own = entries();
      if (isLast && !isTouched(own)) return "Type the matrix that your last operation gives.";
      return isLast || !own.includes(EMPTY) ? form.fault() : undefined;
    },
  };
}
