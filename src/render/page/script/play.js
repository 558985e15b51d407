// Plays one task. It applies the moves and row operations that the page lists, and solves nothing.
import { announce, button, element, isCopied, parsed, statusLine } from "./dom.js";
import { remember } from "./memory.js";
import { pressControls } from "./presses.js";
import { rowControls } from "./rows.js";

/** @import { Form, Game, Player, Step } from "./types.js" */

/** What is marked, and that the page cannot vouch for. @param {Game} game */
function unchecked(game) {
  const needsMatrix = game.kind === "reduce" && game.justify && game.statement !== undefined;
  if (game.optimal) return "whether fewer would do";
  return needsMatrix ? "the matrix that you write" : undefined;
}

/** @param {Game} game @param {string} count @param {boolean} isWon */
function progress(game, count, isWon) {
  if (!game.previews) return `${count} so far. This page does not work them out or check them.`;
  if (!isWon) return `${count} so far.`;
  const open = unchecked(game);
  return open ? `Goal reached in ${count}. Not checked: ${open}.` : `✓ Done in ${count}.`;
}

/** @param {HTMLElement} work @param {HTMLElement} status */
async function copyWork(work, status) {
  if (!work.textContent) {
    status.textContent = "There is no work to copy yet.";
  } else if (await isCopied(work.textContent)) {
    status.textContent = "Copied. Paste it between the task's braces.";
  } else {
    getSelection()?.selectAllChildren(work);
    status.textContent = "Your work is selected. Copy it, and paste it between the task's braces.";
  }
}

/** Which way a key goes through the history of the steps, if any. @param {KeyboardEvent} event */
function wayOf({ key, ctrlKey, metaKey, shiftKey, target }) {
  if (target instanceof HTMLInputElement) return undefined;
  const command = ctrlKey || metaKey ? key.toLowerCase() : "";
  if (command === "y" || (command === "z" && shiftKey)) return "redo";
  return command === "z" || key === "Backspace" ? "undo" : undefined;
}

/** Brings a board to life, and gives its tools as a form. @param {HTMLElement} place @returns {Form} */
export function play(place) {
  const game = /** @type {Game} */ (parsed(place.dataset.game));
  /** @type {Step[]} */
  let steps = [];
  /** The lists of steps that Undo and Redo lead to. @type {Record<"undo" | "redo", Step[][]>} */
  const history = { undo: [], redo: [] };
  const [status, work] = [statusLine("status"), element("pre", "work")];
  const name = place.querySelector("figcaption")?.textContent ?? "";
  const caption = element("figcaption", "caption");

  /** @type {Player} */
  const player = {
    steps: () => steps,
    take(step) {
      if (game.locked) {
        player.refuse(game.locked);
      } else if (game.statement === undefined) {
        change([...steps, step]);
        step.typed?.item.querySelector("input")?.focus();
      } else {
        const detail = { statement: game.statement, step: step.text };
        document.dispatchEvent(new CustomEvent("puz-step", { detail }));
        update(true);
      }
    },
    refuse(message) {
      status.textContent = message;
      status.classList.add("refusal");
    },
  };
  const controls = game.kind === "solve" ? pressControls(game, player) : rowControls(game, player);
  const invitation = game.practice ? "Try it. Your steps here are not kept." : controls.invitation;

  /** @param {Step[]} next */
  function change(next) {
    if (next.length + steps.length > 0) history.undo.push(steps);
    history.redo = [];
    show(next);
  }

  /** @param {"undo" | "redo"} way */
  function travel(way) {
    // Work that was saved has no history, and is undone step by step.
    const shorter = way === "undo" && steps.length > 0 ? steps.slice(0, -1) : undefined;
    const next = history[way].pop() ?? shorter;
    if (!next) return;
    history[way === "undo" ? "redo" : "undo"].push(steps);
    show(next);
  }

  /** @param {Step[]} next */
  function show(next) {
    steps = next;
    update(true);
    announce(panel);
  }

  /** @param {boolean} afresh */
  function update(afresh) {
    controls.draw(steps, afresh);
    const isWon = game.previews && controls.isWon(steps.at(-1)?.entries ?? game.start.map(String));
    const isMoved = game.previews && steps.length > 0;
    place.classList.toggle("won", isWon);
    place.classList.toggle("done", isWon && !unchecked(game));
    place.classList.toggle("moved", isMoved);
    caption.textContent = isMoved ? "after your work" : name;
    const count = controls.counted(steps.reduce((sum, step) => sum + step.count, 0n));
    const atStart = game.locked ?? (isWon ? "" : invitation);
    status.textContent = steps.length > 0 ? progress(game, count, isWon) : atStart;
    status.classList.remove("refusal");
    work.textContent = controls.write(steps);
    work.hidden = !game.copies && game.kind === "reduce" && game.typed;
    const fault = game.copies && controls.fault(steps);
    if (fault) player.refuse(fault);
  }

  const panel = element("div", "tools", ...controls.tools);
  if (game.statement === undefined && !game.locked) {
    const buttons = [
      button("undo", "Undo", () => {
        travel("undo");
      }),
      button("redo", "Redo", () => {
        travel("redo");
      }),
      button("restart", "Start again", () => {
        change([]);
      }),
    ];
    if (game.copies) buttons.push(button("copy", "Copy work", () => void copyWork(work, status)));
    panel.append(element("span", "choices", ...buttons));
    place.addEventListener("keydown", (event) => {
      const way = panel.hidden ? undefined : wayOf(event);
      if (!way) return;
      event.preventDefault();
      travel(way);
    });
  }
  panel.append(status, work);
  place.querySelector(".strip")?.prepend(element("figure", "player", controls.board, caption));
  place.append(panel);
  place.classList.add("live");
  place.addEventListener("input", () => {
    update(false);
  });
  if (game.statement !== undefined) remember(place, String(game.statement));
  update(true);

  return {
    element: panel,
    name: "your steps",
    write: () => controls.write(steps),
    read(written) {
      Object.assign(history, { undo: [], redo: [] });
      steps = controls.read(written);
      update(true);
    },
    fault: () => controls.fault(steps),
  };
}
