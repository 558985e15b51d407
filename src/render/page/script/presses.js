// The controls of a `solve`.
import { steerByArrows } from "./arrows.js";
import { boardOf, showValue } from "./board.js";
import { button, element, textField } from "./dom.js";
import { ringOf } from "./rings.js";

/** @import { Controls, Player, Solve, Step } from "./types.js" */

/** @param {Solve} game @param {Player} player @returns {Controls} */
export function pressControls(game, player) {
  const ring = ringOf(game.modulus);
  const start = game.start.map(String);
  const names = game.names ?? game.moves.map((_, move) => String(move + 1));
  const timesField = textField("times", "1");

  /** The step that would follow these, if there is one.
   * @param {Step[]} steps @param {number} move @param {string} typed @returns {Step | undefined} */
  function pressed(steps, move, typed) {
    const times = ring.read(typed) ?? "0";
    if (times === "0" || move < 0) return undefined;
    const entries = [...(steps.at(-1)?.entries ?? start)];
    for (const [cell, gain] of game.moves[move]) {
      entries[cell] = ring.addMultiple(entries[cell], times, String(gain));
    }
    const text = `press ${names[move]}${times === "1" ? "" : `^${times}`}`;
    return { text, count: BigInt(times), entries };
  }

  /** A button that outlines the cells of its move while it is pointed at.
   * @param {string} className @param {string} text @param {number} move */
  function moveButton(className, text, move) {
    const made = button(className, text, () => {
      const step = pressed(player.steps(), move, timesField.value);
      if (step) player.take(step);
      else player.refuse(`Press a whole number of times, from 1 to ${String(game.modulus - 1)}.`);
    });
    for (const type of ["pointerenter", "pointerleave"]) {
      made.addEventListener(type, () => {
        for (const [cell] of game.moves[move])
          cells[cell].classList.toggle("touched", type === "pointerenter");
      });
    }
    return made;
  }

  /** @type {HTMLElement[]} */
  const cells = start.map((_, cell) =>
    game.onCells ? moveButton("cell", "", cell) : element("span", "cell"),
  );
  if (game.onCells) steerByArrows(cells, game);
  return {
    board: boardOf(game, cells),
    invitation: game.onCells ? "Click a cell, or use the arrow keys and Enter." : "Press a move.",
    tools: [
      ...(game.onCells ? [] : names.map((name, move) => moveButton("move", name, move))),
      ...(game.modulus > 3 ? [element("label", "", "times to press ", timesField)] : []),
    ],
    draw(steps) {
      (steps.at(-1)?.entries ?? start).forEach((value, index) => {
        showValue(cells[index], index, value, game, game.onCells ? names[index] : undefined);
      });
    },
    isWon: (entries) =>
      entries.every((entry, cell) => entry === String(game.goal?.[cell] ?? entries[0])),
    write: (steps) =>
      steps
        .map((step, place) => (place === 0 ? step.text : step.text.slice("press ".length)))
        .join(" "),
    read(work) {
      /** @type {Step[]} */
      const steps = [];
      for (const word of work.split(" ").slice(1)) {
        const [name, times = "1"] = word.split("^");
        const step = pressed(steps, names.indexOf(name), times);
        if (step) steps.push(step);
      }
      return steps;
    },
    fault: () => undefined,
    counted: (count) => `${String(count)} ${count === 1n ? "press" : "presses"}`,
  };
}
