// The foot of the page: handing the work in, and bringing it back from a file.
import { button, element, isCopied, statusLine } from "../dom.js";
import { download, fileButton } from "./files.js";
import { folded } from "./roster.js";
import { settingIn, submissionText, workIn } from "./submission.js";

/** @import { Entered, Exercise, Paper, Version } from "../types.js" */

const NO_STEPS = "There are no steps yet. That is right only if there is nothing to do.";

/** An answer with nothing begun beside it. @param {string} work @returns {Entered} */
const only = (work) => ({ work, drafts: "" });
/** @param {Entered} one @param {Entered} other */
const isSame = (one, other) => one.work === other.work && one.drafts === other.drafts;

/** Why a file cannot be one of this assignment's, if it cannot. @param {string} file @param {string} assignment */
export function whyNotOf(file, assignment) {
  const own = settingIn(file, "assignment");
  if (own === undefined) return "That file is not one that this page made. Choose a .puz file.";
  return folded(own) === folded(assignment)
    ? undefined
    : `That file is for the assignment “${own}”, and this is “${assignment}”.`;
}

/** @param {Version} version */
const fileNameOf = ({ assignment, student }) =>
  `${assignment}-${student}.puz`.replace(/^\.|[^\p{L}\p{N}.@-]/gu, "-");

/** What is unanswered or unfinished, with a link to each. @param {Exercise[]} exercises */
function checklist(exercises) {
  const items = exercises.flatMap(({ id, form, takesSteps }) => {
    const lack = takesSteps ? NO_STEPS : "There is no answer yet.";
    const note = form.write() ? form.fault() : lack;
    const link = Object.assign(element("a", "", `Exercise ${id}`), { href: `#exercise-${id}` });
    return note ? [element("li", "", link, `: ${note}`)] : [];
  });
  const summary = items.length > 0 ? "Before you hand in:" : "Every exercise has an answer.";
  const caveat = " This page has not marked them.";
  return [
    element("p", "", summary + (items.length > 0 ? "" : caveat)),
    element("ul", "", ...items),
  ];
}

/** @param {Paper} paper */
function handIn(paper) {
  const [list, status] = [statusLine(""), statusLine("status")];
  const box = Object.assign(element("textarea", "notation"), { readOnly: true, hidden: true });
  box.ariaLabel = "Your work, to copy";

  function text() {
    paper.refresh();
    const works = paper.exercises.map(({ form }) => form.write());
    return submissionText(paper.version, works);
  }
  const save = button("primary", "Download my work", () => {
    download(fileNameOf(paper.version), text());
    status.textContent = `Now upload ${fileNameOf(paper.version)} to your course site. This page sends nothing.`;
  });
  async function copy() {
    box.value = text();
    box.hidden = await isCopied(box.value);
    box.select();
    status.textContent = box.hidden
      ? "Copied. Now paste it into the text box of your course site."
      : "Copy the text below, and paste it into the text box of your course site.";
  }
  const ways = element(
    "span",
    "choices",
    save,
    button("", "Copy my work", () => void copy()),
  );
  const steps = Object.assign(element("div", "parts", list, ways, status, box), { hidden: true });

  function review() {
    if (!steps.hidden) list.replaceChildren(...checklist(paper.exercises));
  }
  const open = button("primary", "Hand in", () => {
    paper.refresh();
    steps.hidden = false;
    review();
  });
  for (const type of ["input", "storage", "focus"]) addEventListener(type, review);
  return element("div", "parts", element("span", "choices", open), steps);
}

/** The other things to do with the work. `restore` takes it from a file.
 * @param {Paper} paper @param {() => void} leave */
function keeping({ version, exercises }, leave) {
  const status = statusLine("status");
  /** @type {Entered[]} */
  let before = [];
  const undo = button("", "Put back what was here", () => {
    replaceAll(before, "Your earlier work is back.");
  });
  undo.hidden = true;

  /** @param {(Entered | undefined)[]} all @param {string} news */
  function replaceAll(all, news) {
    const old = exercises.map((it) => it.entered());
    exercises.forEach((exercise, place) => {
      const entered = all[place];
      if (entered) exercise.replace(entered);
    });
    const now = exercises.map((it) => it.entered());
    // A second click changes nothing, and must not take away what the first would put back.
    if (now.some((it, place) => !isSame(it, old[place]))) before = old;
    undo.hidden = before.every((it, place) => isSame(it, only("")) || isSame(it, now[place]));
    status.textContent = news;
    dispatchEvent(new Event("input"));
  }

  /** @param {string} file */
  function restore(file) {
    const owner = settingIn(file, "student") ?? "";
    const isOthers = owner !== "" && folded(owner) !== folded(version.student);
    const refusal = isOthers ? `That file is for the student “${owner}”.` : undefined;
    status.textContent = whyNotOf(file, version.assignment) ?? refusal ?? "";
    if (status.textContent) return;
    const found = exercises.map(({ id }, place) => workIn(file, id, version.tasks[place]));
    /** @param {string} words @param {(own: ReturnType<typeof workIn>) => boolean} isMeant */
    function note(words, isMeant) {
      const ids = exercises.filter((_, place) => isMeant(found[place])).map(({ id }) => id);
      return ids.length > 0 ? ` ${words}: ${ids.join(", ")}.` : "";
    }
    const news =
      "The work in that file is now on this page." +
      note("It does not have these exercises as they are here", (it) => !it) +
      note("Look at these again, since their tasks have changed", (it) => it?.isChanged === true);
    // An exercise that the file leaves empty keeps the answer that it has here.
    const given = found.map((it) => (it?.work ? only(it.work) : undefined));
    replaceAll(given, news);
  }

  const nothing = exercises.map(() => "");
  const buttons = [
    fileButton("Open a file of my work", restore),
    button("", "Download the plain handout", () => {
      download(`blank-${fileNameOf(version)}`, submissionText(version, nothing));
    }),
    button("", "Remove my work from this device", () => {
      replaceAll(nothing.map(only), "Your work is removed from this device.");
    }),
    button("", "Use another id", leave),
  ];
  const all = element("div", "parts", element("span", "choices", ...buttons), status, undo);
  return { element: all, restore };
}

/** @param {Paper} paper @param {() => void} leave */
export function footOf(paper, leave) {
  const other = keeping(paper, leave);
  const advice =
    "Your work stays in this browser. To go on somewhere else, download it and open the file there.";
  const section = element("section", "form foot", element("h2", "", "When you have finished"));
  section.append(handIn(paper), element("p", "", advice), other.element);
  return { element: section, restore: other.restore };
}
