// An answer that can take one of several forms, such as presses or "impossible".
import { element, parsed } from "../dom.js";

/** @import { Answer, Form } from "../types.js" */

/** `isSpare` marks the one that takes whatever the others cannot, and is shown only then.
 * A draft is saved under its `label`, so to reword one takes a migration.
 * @typedef {{label: string, form: Form, isSpare?: boolean}} Choice */

let choicesMade = 0;

/** An answer that choosing it gives. @param {string} label @param {string} work @returns {Choice} */
export function fixed(label, work) {
  const nothing = () => undefined;
  const form = { name: label, write: () => work, read: nothing, fault: nothing };
  return { label, form: { ...form, element: element("div", "") } };
}

/** Some work as a form would write it, whichever way an editor has laid it out. @param {string} work */
function tidied(work) {
  const lines = work.split("\n").map((line) => line.replace(/\s+/g, " ").trim());
  const inOneLine = (/** @type {string} */ grid) =>
    grid.replace(/^\[\n|\n(?=\]$)/g, (end) => end.trim()).replaceAll("\n", "; ");
  return lines
    .filter(Boolean)
    .join("\n")
    .replace(/\[[^\]]*\]/g, inOneLine);
}

/** @param {string} name @param {Choice[]} choices @returns {Answer} */
export function choiceForm(name, choices) {
  const group = `choice-${String(choicesMade++)}`;
  const radios = choices.map(() => Object.assign(element("input", ""), { type: "radio" }));
  const labels = choices.map(({ label }, index) => element("label", "", radios[index], label));
  for (const radio of radios) radio.name = group;
  const chosen = () => choices.find((_, index) => radios[index].checked)?.form;

  function showChosen() {
    choices.forEach(({ form, isSpare }, index) => {
      form.element.hidden = !radios[index].checked;
      labels[index].hidden = Boolean(isSpare) && form.element.hidden && !form.write();
    });
  }

  const blanks = choices.map(({ form }) => form.write());
  const unchosen = () => choices.filter(({ form }) => form !== chosen());

  const legend = element("legend", "", name);
  const options = element("fieldset", "options", legend, ...labels);
  options.addEventListener("input", showChosen);
  return {
    element: element("div", "choice", options, ...choices.map(({ form }) => form.element)),
    name,
    write: () => chosen()?.write() ?? "",
    read(work) {
      for (const { form } of choices) form.read("");
      // A form has understood the work only if it would write the very same.
      const tidy = tidied(work);
      const taker = choices.findIndex(({ form, isSpare }) => {
        form.read(isSpare ? work : tidy);
        const isTaken = isSpare ? tidy !== "" : form.write() === tidy;
        if (!isTaken) form.read("");
        return isTaken;
      });
      radios.forEach((radio, index) => (radio.checked = index === taker));
      showChosen();
    },
    fault: () => chosen()?.fault(),
    drafts: {
      write() {
        const begun = unchosen().filter((it) => it.form.write() !== blanks[choices.indexOf(it)]);
        const drafts = begun.map(({ label, form }) => [label, form.write()]);
        return drafts.length > 0 ? JSON.stringify(drafts) : "";
      },
      read(saved) {
        const drafts = new Map(/** @type {[string, string][]} */ (parsed(saved || "[]")));
        for (const { label, form } of unchosen()) form.read(drafts.get(label) ?? "");
        showChosen();
      },
    },
  };
}
