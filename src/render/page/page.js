// Lets a reader play the boards of a page. It applies the moves and row operations that the page
// lists, and solves nothing. Entries are kept as they are written, such as "-3/2", and are worked
// on as BigInts, so nothing is ever rounded.
"use strict";

/**
 * @typedef {object} Start
 * @property {number | null} modulus It is null over the rationals.
 * @property {number} cols
 * @property {(number | string)[]} start The entries, in reading order.
 * @property {number} [statement] Set in an editor, which then writes each step into the file.
 * @property {boolean} [practice] Set in an editor for a worked example, which is not written to.
 * @property {string} [locked] Why no step can follow the work that is in the file.
 *
 * @typedef {object} Scene The picture of a layout or a graph, in hundredths of a cell.
 * @property {"square" | "hexagon" | "circle"} tile
 * @property {number[]} size
 * @property {number[][]} places The centre of each cell.
 * @property {string} lines The edges or the folds, as the data of a path.
 * @property {string} heads The same for arrowheads.
 * @property {[string, number[]][]} names
 *
 * @typedef {Start & {kind: "solve", modulus: number, goal: number[] | null,
 *   moves: [number, number][][], names: string[] | null, onCells: boolean, symbols: string[] | null,
 *   scene: Scene | null}} Solve
 *   A move lists cells with what they gain. Without a `goal`, any even board wins.
 * @typedef {Start & {kind: "reduce", reduced: boolean, bar: number | null, swap: boolean,
 *   scale: boolean, combine: boolean, justify: boolean}} Reduce
 * @typedef {Solve | Reduce} Game
 *
 * @typedef {object} Step
 * @property {string} text As it is written in a notebook.
 * @property {bigint} count How many presses or row operations it counts for.
 * @property {string[]} entries What it leads to.
 *
 * @typedef {object} Player What the controls of a game can do.
 * @property {() => string[]} entries
 * @property {(step: Step) => void} take
 * @property {(message: string) => void} refuse
 *
 * @typedef {object} Ring The arithmetic of row operations.
 * @property {(typed: string) => string | null} read
 * @property {string} expected What to say of a factor that cannot be read.
 * @property {(entry: string, factor: string, other: string) => string} addMultiple
 * @property {(factor: string) => string | undefined} whyNoInverse
 *
 * @typedef {object} Controls
 * @property {HTMLElement} board
 * @property {HTMLElement[]} tools
 * @property {string} invitation What to do first.
 * @property {(entries: string[]) => void} draw
 * @property {(entries: string[]) => boolean} isWon
 * @property {(steps: Step[]) => string} work
 * @property {(count: bigint) => string} counted
 */

(() => {
  /** What was typed or focused in each control, kept while an editor replaces the page. */
  const memory = { values: /** @type {Map<string, string>} */ (new Map()), focused: "" };

  /**
   * @template {keyof HTMLElementTagNameMap} Tag
   * @param {Tag} tag
   * @param {string} className
   * @param {(Node | string)[]} children
   */
  function element(tag, className, ...children) {
    const made = document.createElement(tag);
    made.className = className;
    made.append(...children);
    return made;
  }

  /** @param {string} className @param {string} text @param {() => void} action */
  function button(className, text, action) {
    const made = element("button", className, text);
    made.type = "button";
    made.addEventListener("click", action);
    return made;
  }

  /** @param {string} className */
  function numberField(className) {
    return Object.assign(element("input", className), {
      value: "1",
      size: 10,
      autocomplete: "off",
    });
  }

  /** A typed integer, as a residue. @param {string} typed @param {bigint} modulus */
  function residueOf(typed, modulus) {
    const text = typed.trim().replace("−", "-");
    return /^[+-]?\d+$/.test(text) ? ((BigInt(text) % modulus) + modulus) % modulus : null;
  }

  /** It is never negative. @param {bigint} a @param {bigint} b */
  function gcd(a, b) {
    while (b !== 0n) [a, b] = [b, a % b];
    return a < 0n ? -a : a;
  }

  /** @param {bigint} modulus @returns {Ring} */
  function residues(modulus) {
    return {
      read: (typed) => residueOf(typed, modulus)?.toString() ?? null,
      expected: "The factor must be a whole number.",
      addMultiple: (entry, factor, other) =>
        String((BigInt(entry) + BigInt(factor) * BigInt(other)) % modulus),
      whyNoInverse: (factor) =>
        gcd(BigInt(factor), modulus) === 1n
          ? undefined
          : `${factor} has no inverse mod ${String(modulus)}, so it cannot scale a row.`,
    };
  }

  /** In lowest terms. @param {bigint} numerator @param {bigint} denominator It is positive. */
  function fraction(numerator, denominator) {
    const common = gcd(numerator, denominator);
    const above = String(numerator / common);
    return common === denominator ? above : `${above}/${String(denominator / common)}`;
  }

  /** The numerator and the denominator. @param {string} entry */
  function partsOf(entry) {
    const [numerator, denominator = "1"] = entry.split("/");
    return [BigInt(numerator), BigInt(denominator)];
  }

  /** @type {Ring} */
  const rationals = {
    read(typed) {
      const text = typed.trim().replace("−", "-");
      if (/^[+-]?\d+(\s*\/\s*0*[1-9]\d*)?$/.test(text)) {
        const [numerator, denominator] = partsOf(text);
        return fraction(numerator, denominator);
      }
      if (!/^[+-]?\d*\.\d+$/.test(text)) return null;
      const [whole, decimals] = text.split(".");
      return fraction(BigInt(whole + decimals), 10n ** BigInt(decimals.length));
    },
    expected: "The factor must be a number, such as 2 or -3/2.",
    addMultiple(entry, factor, other) {
      const [[a, b], [c, d], [e, f]] = [entry, factor, other].map(partsOf);
      return fraction(a * d * f + c * e * b, b * d * f);
    },
    whyNoInverse: (factor) => (factor === "0" ? "A row cannot be scaled by 0." : undefined),
  };

  /** With a true minus sign, and the numerator above the denominator. @param {string} entry */
  function typeset(entry) {
    const parts = entry.replace("-", "").split("/");
    const digits = parts.map((part) => element("span", "digits", part));
    if (digits.length > 1) digits.splice(1, 0, element("span", "over", "/"));
    return [entry.startsWith("-") ? "−" : "", element("span", "number", ...digits)];
  }

  /** @template T @param {T[]} entries @param {number} cols */
  function rowsOf(entries, cols) {
    return Array.from({ length: entries.length / cols }, (_, row) =>
      entries.slice(row * cols, (row + 1) * cols),
    );
  }

  /** Where an arrow key leads in rows of `cols`.
   * @param {number} cols @returns {(index: number, down: number, right: number) => number} */
  const inRows = (cols) => (index, down, right) =>
    index +
    down * cols +
    (Math.floor((index + right) / cols) === Math.floor(index / cols) ? right : 0);

  /** Going sideways follows the numbers, so that every cell can be reached.
   * @param {Scene} scene @returns {(index: number, down: number, right: number) => number} */
  const inScene = (scene) => (index, down, right) => {
    const [x, y] = scene.places[index];
    const distances = scene.places.map(([otherX, otherY]) =>
      (otherY - y) * down > 50 ? Math.abs(otherY - y) + 2 * Math.abs(otherX - x - down) : Infinity,
    );
    const least = Math.min(...distances);
    return least < Infinity ? distances.indexOf(least) : index + right;
  };

  /** Makes some buttons one stop for Tab, with the arrow keys moving among them.
   * @param {HTMLElement[]} cells @param {(index: number, down: number, right: number) => number} next */
  function steerByArrows(cells, next) {
    /** @type {Record<string, number[] | undefined>} */
    const ways = { ArrowUp: [-1, 0], ArrowDown: [1, 0], ArrowLeft: [0, -1], ArrowRight: [0, 1] };
    cells.forEach((cell, index) => {
      cell.tabIndex = index === 0 ? 0 : -1;
      cell.addEventListener("focus", () => {
        for (const other of cells) other.tabIndex = other === cell ? 0 : -1;
      });
      cell.addEventListener("keydown", (event) => {
        const way = ways[event.key];
        if (!way) return;
        event.preventDefault();
        cells[next(index, way[0], way[1])]?.focus();
      });
    });
  }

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
    board.style.setProperty("--wide", String(width / 100));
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

  /** @param {Solve} game @param {Player} player @returns {Controls} */
  function pressControls(game, player) {
    const modulus = BigInt(game.modulus);
    const timesField = numberField("times");
    /** @param {number} move */
    const nameOf = (move) => game.names?.[move] ?? String(move + 1);

    /** @param {number} move */
    function press(move) {
      const times = residueOf(timesField.value, modulus);
      if (!times) {
        player.refuse(`Press a whole number of times, from 1 to ${String(modulus - 1n)}.`);
        return;
      }
      const entries = [...player.entries()];
      for (const [cell, gain] of game.moves[move]) {
        entries[cell] = residues(modulus).addMultiple(entries[cell], String(times), String(gain));
      }
      const name = nameOf(move);
      player.take({
        text: times === 1n ? `press ${name}` : `press ${name}^${String(times)}`,
        count: times,
        entries,
      });
    }

    /** A button that outlines the cells of its move while it is pointed at.
     * @param {string} className @param {string} text @param {number} move */
    function moveButton(className, text, move) {
      const made = button(className, text, () => {
        press(move);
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
    const cells = game.start.map((_, cell) =>
      game.onCells ? moveButton("cell", "", cell) : element("span", "cell"),
    );
    const look = game.symbols ? "lettered" : game.modulus <= 3 ? "picture" : "numbered";
    const board = element("div", `cells ${look}`, ...cells);
    board.style.setProperty("--digits", String(game.symbols ? 1 : String(game.modulus - 1).length));
    if (game.scene) layOut(board, cells, game.scene);
    if (game.onCells) steerByArrows(cells, game.scene ? inScene(game.scene) : inRows(game.cols));
    const moveButtons = game.onCells
      ? []
      : game.moves.map((_, move) => moveButton("move", nameOf(move), move));
    return {
      board,
      invitation: game.onCells ? "Click a cell, or use the arrow keys and Enter." : "Press a move.",
      tools: [
        ...moveButtons,
        ...(game.modulus > 3 ? [element("label", "", "times to press ", timesField)] : []),
      ],
      draw(entries) {
        cells.forEach((cell, index) => {
          const value = entries[index];
          cell.textContent = game.symbols?.[Number(value)] ?? value;
          Object.assign(cell.dataset, { value, number: index + 1 });
          cell.ariaLabel = `cell ${game.onCells ? nameOf(index) : String(index + 1)}: ${cell.textContent}`;
        });
      },
      isWon: (entries) =>
        entries.every((entry, cell) => entry === String(game.goal?.[cell] ?? entries[0])),
      work: (steps) =>
        steps
          .map((step, place) => (place === 0 ? step.text : step.text.slice("press ".length)))
          .join(" "),
      counted: (count) => `${String(count)} ${count === 1n ? "press" : "presses"}`,
    };
  }

  /** @param {string[][]} rows @param {boolean} reduced */
  function isInForm(rows, reduced) {
    const leads = rows.map((row) => row.findIndex((entry) => entry !== "0"));
    return leads.every((lead, row) => {
      if (lead < 0) return true;
      if (row > 0 && (leads[row - 1] < 0 || leads[row - 1] >= lead)) return false;
      return !reduced || rows.every((other, place) => other[lead] === (place === row ? "1" : "0"));
    });
  }

  /** @param {Reduce} game @param {Player} player @returns {Controls} */
  function rowControls(game, player) {
    const ring = game.modulus === null ? rationals : residues(BigInt(game.modulus));
    const cells = game.start.map((_, cell) =>
      element("span", cell % game.cols === game.bar ? "entry barred" : "entry"),
    );
    const names = rowsOf(cells, game.cols).map((_, row) => `R${String(row + 1)}`);
    const [target, source] = ["target", "source"].map((role) =>
      element("select", role, ...names.map((name) => new Option(name))),
    );
    source.selectedIndex = Math.min(1, names.length - 1);
    const factorField = numberField("factor");
    const hasFactor = game.modulus !== 2 && (game.combine || game.scale);
    let picksSource = false;

    // A click picks the row that changes, and the next click the other row.
    const rowButtons = rowsOf(cells, game.cols).map((entries, row) => {
      const made = button("row", "", () => {
        (picksSource ? source : target).selectedIndex = row;
        picksSource = !picksSource;
        (picksSource ? target : source).dispatchEvent(new Event("input", { bubbles: true }));
      });
      made.append(element("span", "name", names[row]), ...entries);
      return made;
    });
    steerByArrows(rowButtons, inRows(1));

    /** Each has its text for a factor, the reason it may be refused, and what it does to the rows.
     * @type {{name: string, offered: boolean, text: (factor: string) => string,
     *   apply: (rows: string[][], to: number, from: number, factor: string) => string | undefined}[]} */
    const operations = [
      {
        name: "add",
        offered: names.length > 1,
        text(typed) {
          const factor = game.combine ? typed : "1";
          const [sign, size] = factor.startsWith("-") ? ["-", factor.slice(1)] : ["+", factor];
          return `${target.value} ${sign}= ${size === "1" ? "" : `${size} `}${source.value}`;
        },
        apply(rows, to, from, typed) {
          const factor = game.combine ? typed : "1";
          if (to === from) return "Choose two different rows.";
          if (factor === "0") return "Adding 0 times a row changes nothing.";
          rows[to] = rows[to].map((entry, col) => ring.addMultiple(entry, factor, rows[from][col]));
          return undefined;
        },
      },
      {
        name: "swap",
        offered: game.swap && names.length > 1,
        text: () => `${target.value} <-> ${source.value}`,
        apply(rows, to, from) {
          if (to === from) return "Choose two different rows.";
          [rows[to], rows[from]] = [rows[from], rows[to]];
          return undefined;
        },
      },
      {
        name: "scale",
        offered: game.scale && game.modulus !== 2,
        text: (factor) => `${target.value} *= ${factor}`,
        apply(rows, to, _, factor) {
          if (factor === "1") return "Scaling by 1 changes nothing.";
          rows[to] = rows[to].map((entry) => ring.addMultiple("0", factor, entry));
          return ring.whyNoInverse(factor);
        },
      },
    ];
    const offered = operations.filter((operation) => operation.offered);
    const buttons = offered.map((operation) =>
      button(`operation ${operation.name}`, "", () => {
        const factor = operation.name === "swap" ? "1" : ring.read(factorField.value);
        const rows = rowsOf(player.entries(), game.cols);
        picksSource = false;
        if (factor === null) {
          player.refuse(ring.expected);
          return;
        }
        const refusal = operation.apply(rows, target.selectedIndex, source.selectedIndex, factor);
        if (refusal) player.refuse(refusal);
        else player.take({ text: operation.text(factor), count: 1n, entries: rows.flat() });
      }),
    );

    const choices = element("span", "choices", element("label", "", "change ", target));
    if (names.length > 1) choices.append(element("label", "", "using ", source));
    if (hasFactor) choices.append(element("label", "", "factor ", factorField));
    return {
      board: element("div", "rows", ...rowButtons),
      invitation: "Choose the rows, then an operation.",
      tools: [choices, element("span", "choices", ...buttons)],
      draw(entries) {
        cells.forEach((cell, index) => {
          cell.replaceChildren(...typeset(entries[index]));
          cell.title = entries[index];
        });
        rowButtons.forEach((row, index) => {
          row.classList.toggle("changes", index === target.selectedIndex);
          row.classList.toggle("used", index === source.selectedIndex);
        });
        const factor = ring.read(factorField.value) ?? "?";
        buttons.forEach((made, index) => (made.textContent = offered[index].text(factor)));
      },
      isWon: (entries) => isInForm(rowsOf(entries, game.cols), game.reduced),
      work(steps) {
        const lines = steps.map((step) => step.text);
        if (game.justify && steps.length > 0) {
          lines.push(
            `[${rowsOf(player.entries(), game.cols)
              .map((row) => row.join(" "))
              .join("; ")}]`,
          );
        }
        return lines.join("\n");
      },
      counted: (count) => `${String(count)} row ${count === 1n ? "operation" : "operations"}`,
    };
  }

  /** Copies the work, or leaves it selected where a page may not use the clipboard.
   * @param {HTMLElement} work @param {HTMLElement} status */
  async function copy(work, status) {
    try {
      await navigator.clipboard.writeText(work.textContent);
      status.textContent = "Copied. Paste it between the task's braces.";
    } catch {
      getSelection()?.selectAllChildren(work);
      status.textContent =
        "Your work is selected. Copy it, and paste it between the task's braces.";
    }
  }

  /** @param {HTMLElement} place @param {Game} game */
  function play(place, game) {
    const start = game.start.map(String);
    const isWritten = game.statement !== undefined;
    /** @type {Step[]} */
    const steps = [];
    const status = Object.assign(element("p", "status"), { role: "status" });
    const work = element("pre", "work");

    /** @type {Player} */
    const player = {
      entries: () => steps.at(-1)?.entries ?? start,
      take(step) {
        if (game.locked) {
          player.refuse(game.locked);
          return;
        }
        if (isWritten) {
          document.dispatchEvent(
            new CustomEvent("puz-step", { detail: { statement: game.statement, step: step.text } }),
          );
        } else {
          steps.push(step);
        }
        update();
      },
      refuse(message) {
        status.textContent = message;
        status.classList.add("refusal");
      },
    };
    const controls =
      game.kind === "solve" ? pressControls(game, player) : rowControls(game, player);
    const invitation = game.practice
      ? "Try this worked example. Your steps here are not written into the notebook."
      : controls.invitation;

    /** @param {number} count */
    function undo(count) {
      steps.splice(-count);
      update();
    }

    function update() {
      controls.draw(player.entries());
      const isWon = controls.isWon(player.entries());
      place.classList.toggle("won", isWon);
      const count = controls.counted(steps.reduce((sum, step) => sum + step.count, 0n));
      status.textContent = isWon ? `✓ Done in ${count}.` : `${count} so far.`;
      if (steps.length === 0) status.textContent = game.locked ?? (isWon ? "" : invitation);
      status.classList.remove("refusal");
      work.textContent = controls.work(steps);
    }

    const panel = element("div", "tools", ...controls.tools);
    if (!isWritten && !game.locked) {
      const history = [
        button("undo", "Undo", () => {
          undo(1);
        }),
        button("restart", "Start again", () => {
          undo(steps.length);
        }),
      ];
      if (!game.practice) history.push(button("copy", "Copy work", () => void copy(work, status)));
      panel.append(element("span", "choices", ...history));
      place.addEventListener("keydown", (event) => {
        const isUndo =
          event.key === "Backspace" || (event.key === "z" && (event.ctrlKey || event.metaKey));
        if (!isUndo || event.target instanceof HTMLInputElement) return;
        event.preventDefault();
        undo(1);
      });
    }
    panel.append(status, work);
    controls.board.style.setProperty("--cols", String(game.cols));
    const caption = element(
      "figcaption",
      "caption",
      place.querySelector("figcaption")?.textContent ?? "",
    );
    place.querySelector(".strip")?.prepend(element("figure", "player", controls.board, caption));
    place.append(panel);
    place.classList.add("live");
    place.addEventListener("input", update);
    if (isWritten) remember(place, String(game.statement));
    update();
  }

  /** Gives a task's controls the values and the focus that they had before the page was replaced.
   * @param {HTMLElement} place @param {string} task */
  function remember(place, task) {
    place.querySelectorAll("button, input, select").forEach((control, index) => {
      const key = `${task} ${String(index)} ${control.className}`;
      if (!(control instanceof HTMLElement)) return;
      if (control instanceof HTMLInputElement || control instanceof HTMLSelectElement) {
        const [initial, kept] = [control.value, memory.values.get(key)];
        control.value = kept ?? initial;
        control.value ||= initial;
        control.addEventListener("input", () => memory.values.set(key, control.value));
      }
      control.addEventListener("focus", () => (memory.focused = key));
      if (memory.focused === key && document.hasFocus()) control.focus({ preventScroll: true });
    });
  }

  /** Brings the boards under an element to life. @param {ParentNode} root */
  function mount(root) {
    for (const styled of root.querySelectorAll("[data-style]")) {
      if (styled instanceof MathMLElement || styled instanceof HTMLElement)
        styled.style.cssText = styled.dataset.style ?? "";
    }
    for (const place of root.querySelectorAll(".play:not(.live)")) {
      if (!(place instanceof HTMLElement)) continue;
      /** @type {unknown} */
      const game = JSON.parse(place.dataset.game ?? "");
      play(place, /** @type {Game} */ (game));
    }
  }

  Object.assign(window, { puzPage: { mount } });
})();
