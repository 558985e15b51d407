// Shows a version with a form in each exercise, and saves the work as it is typed. Each exercise
// is saved by itself, so that two tabs cannot write over each other's.
import { element, parsed, statusLine } from "../dom.js";
import { mount } from "../mount.js";
import { answerForm } from "./answers.js";
import { folded } from "./roster.js";
import { slot } from "./store.js";

/** @import { Entered, Paper, Question, Version } from "../types.js" */

const NOT_SAVED =
  "This browser is not saving your work. Before you leave this page, use “Hand in” to download it.";
const PARTS = /** @type {const} */ (["drafts", "work"]);

/** @param {HTMLElement} place @param {Version} version @param {(isKept: boolean) => void} onSaving */
function exerciseAt(place, { assignment, course, student }, onSaving) {
  const question = /** @type {Question} */ (parsed(place.dataset.form));
  const section = place.closest("section") ?? place;
  const board = section.querySelector(":scope > .play");
  const form = answerForm(question, board instanceof HTMLElement ? board : null);
  const fault = statusLine("fault");
  place.append(form.element, fault);
  board?.append(place);
  section.id = `exercise-${question.id}`;

  const path = [assignment, course, folded(student), question.id];
  const slots = {
    work: slot("localStorage", ...path),
    drafts: slot("localStorage", ...path, "drafts"),
  };
  /** What this tab last knew to be saved. */
  let known = { work: "", drafts: "" };
  const saved = () => ({
    work: slots.work.get() ?? known.work,
    drafts: slots.drafts.get() ?? known.drafts,
  });
  const showFault = () => (fault.textContent = form.fault() ?? "");
  const entered = () => ({ work: form.write(), drafts: form.drafts?.write() ?? "" });

  /** @param {Entered} entered */
  function show({ work, drafts }) {
    form.read(work);
    form.drafts?.read(drafts);
    showFault();
  }

  function save() {
    showFault();
    const now = entered();
    for (const part of PARTS.filter((it) => now[it] !== known[it])) {
      const isKept = slots[part].set(now[part]);
      if (isKept) known[part] = now[part];
      onSaving(isKept);
    }
  }

  known = saved();
  show(known);
  section.addEventListener("input", save);
  return {
    id: question.id,
    form,
    takesSteps: question.task === "solve" || question.task === "reduce",
    entered,
    /** @param {Entered} other */
    replace(other) {
      show(other);
      save();
    },
    refresh() {
      const now = saved();
      if (PARTS.every((part) => now[part] === known[part])) return;
      known = now;
      show(known);
    },
  };
}

/** @param {HTMLElement} main @param {Version} version @returns {Paper} */
export function showPaper(main, version) {
  main.innerHTML = version.body;
  const warning = Object.assign(element("p", "unsaved"), { role: "alert" });
  const probe = slot("localStorage", "probe");
  warning.textContent = probe.set("probe") && probe.set("") ? "" : NOT_SAVED;
  main.prepend(warning);
  const labels = [`Assignment: ${version.assignment}`, `Student: ${version.student}`];
  main.querySelector("header")?.append(...labels.map((it) => element("span", "about", it)));

  const places = [...main.querySelectorAll(".form")].filter((it) => it instanceof HTMLElement);
  const exercises = places.map((place) =>
    exerciseAt(place, version, (isKept) => {
      if (isKept) return;
      warning.textContent = NOT_SAVED;
      onbeforeunload = (event) => {
        event.preventDefault();
      };
    }),
  );
  mount(main);

  function refresh() {
    for (const exercise of exercises) exercise.refresh();
  }
  // A tab that was asleep hears of no change, so it looks again when it is used.
  for (const type of ["storage", "focus", "pageshow"]) addEventListener(type, refresh);
  return { version, exercises, refresh };
}
