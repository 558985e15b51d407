// The controls of a `reduce`.
import { steerByArrows } from "./arrows.js";
import { announce, button, element, matrixText, rowsOf, textField } from "./dom.js";
import {
  isInForm,
  offeredOperations,
  operated,
  operationIn,
  operationText,
  rowName,
} from "./operations.js";

/** @import { Operation } from "./operations.js" */
/** @import { Controls, Player, Reduce, Step } from "./types.js" */

/** With a true minus sign, and the numerator above the denominator. @param {string} entry */
function typeset(entry) {
  const parts = entry.replace("-", "").split("/");
  const digits = parts.map((part) => element("span", "digits", part));
  if (digits.length > 1) digits.splice(1, 0, element("span", "over", "/"));
  return [entry.startsWith("-") ? "−" : "", element("span", "number", ...digits)];
}

/** @param {Reduce} game @param {Player} player @returns {Controls} */
export function rowControls(game, player) {
  const cells = game.start.map((_, cell) =>
    element("span", cell % game.cols === game.bar ? "entry barred" : "entry"),
  );
  const names = rowsOf(cells, game.cols).map((_, row) => rowName(row));
  const [target, source] = ["target", "source"].map((role) =>
    element("select", role, ...names.map((name) => new Option(name))),
  );
  source.selectedIndex = Math.min(1, names.length - 1);
  const factorField = textField("factor", "1");
  const hint = element("span", "hint");
  const written = element("ol", "written");
  let picksSource = false;
  for (const list of [target, source]) list.addEventListener("change", stopPicking);

  function stopPicking() {
    picksSource = false;
    hint.textContent = "";
  }

  // A click picks the row that changes, and the next click the other row.
  const rowButtons = rowsOf(cells, game.cols).map((entries, row) => {
    const made = button("row", "", () => {
      const list = picksSource ? source : target;
      list.selectedIndex = row;
      picksSource = !picksSource && names.length > 1;
      hint.textContent = picksSource ? `${names[row]} will change. Click the row to use.` : "";
      announce(list);
    });
    made.append(element("span", "name", names[row]), ...entries);
    return made;
  });
  steerByArrows(rowButtons, { cols: 1, scene: null });

  /** @param {Operation["name"]} name @returns {Operation} */
  function chosen(name) {
    return {
      name,
      to: target.selectedIndex,
      from: source.selectedIndex,
      factor: factorField.value,
    };
  }
  const offered = offeredOperations(game);
  const buttons = offered.map((name) =>
    button(`operation ${name}`, "", () => {
      stopPicking();
      const step = operated(game, player.steps(), chosen(name));
      if (typeof step === "string") player.refuse(step);
      else player.take(step);
    }),
  );

  const choices = element("span", "choices", element("label", "", "change ", target));
  if (names.length > 1) choices.append(element("label", "", "using ", source));
  if (game.modulus !== 2 && (game.combine || game.scale))
    choices.append(element("label", "", "factor ", factorField));
  const board = element("div", "rows", ...rowButtons);
  board.style.setProperty("--cols", String(game.cols));
  return {
    board,
    invitation: game.typed
      ? "Choose the rows and an operation, then type the matrix that it gives."
      : "Choose the rows, then an operation.",
    tools: [written, choices, element("span", "choices", ...buttons), hint],
    draw(steps, afresh) {
      (steps.at(-1)?.entries ?? game.start.map(String)).forEach((entry, index) => {
        const symbol = game.symbols?.[Number(entry)];
        cells[index].replaceChildren(...(symbol ? [symbol] : typeset(entry)));
        cells[index].title = entry;
      });
      rowButtons.forEach((row, index) => {
        row.classList.toggle("changes", index === target.selectedIndex);
        row.classList.toggle("used", index === source.selectedIndex);
      });
      buttons.forEach((made, index) => {
        made.textContent = operationText(game, chosen(offered[index]));
      });
      for (const step of steps) step.typed?.follow();
      if (!afresh) return;
      stopPicking();
      written.replaceChildren(...steps.flatMap((step) => step.typed?.item ?? []));
    },
    isWon: (entries) => isInForm(rowsOf(entries, game.cols), game.reduced),
    write(steps) {
      const lines = steps.flatMap((step) => [step.text, step.typed?.write()]);
      const last = steps.at(-1);
      if (game.justify && !game.typed && last) lines.push(matrixText(last.entries, game.cols));
      return lines.filter(Boolean).join("\n");
    },
    read(work) {
      /** @type {Step[]} */
      const steps = [];
      for (const line of work.split("\n")) {
        const operation = operationIn(game, line);
        const step = operation && operated(game, steps, operation);
        if (typeof step === "object") steps.push(step);
        else steps.at(-1)?.typed?.read(line);
      }
      return steps;
    },
    fault: (steps) => steps.map((step) => step.typed?.fault(step === steps.at(-1))).find(Boolean),
    counted: (count) => `${String(count)} row ${count === 1n ? "operation" : "operations"}`,
  };
}
