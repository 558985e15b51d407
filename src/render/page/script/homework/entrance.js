// Where the page starts: it asks for the student's id, and opens their version.
import { element, statusLine, textField } from "../dom.js";
import { fileButton } from "./files.js";
import { footOf, whyNotOf } from "./hand-in.js";
import { showPaper } from "./paper.js";
import { unpacked, versionFor } from "./roster.js";
import { slot } from "./store.js";
import { settingIn } from "./submission.js";

/** @import { Class } from "../types.js" */

/** @param {HTMLElement} main @param {Class} all */
function enter(main, all) {
  // Only this tab remembers the id, since the next person at the computer may be another student.
  const remembered = slot("sessionStorage", all.assignment, all.course);
  const [field, fault] = [textField("id"), statusLine("fault")];

  /** @param {string} id */
  function open(id) {
    const version = versionFor(all, id);
    if (!version) {
      fault.textContent = id.trim()
        ? `There is no version for “${id.trim()}”. Check how you typed it, or ask your teacher which id to use.`
        : "Type your id first.";
      return undefined;
    }
    remembered.set(version.student);
    const foot = footOf(showPaper(main, version), () => {
      remembered.set("");
      location.reload();
    });
    main.querySelector("article")?.append(foot.element);
    main.focus({ preventScroll: true });
    return foot;
  }

  const fromFile = fileButton("Or open a file of my work", (file) => {
    fault.textContent = whyNotOf(file, all.assignment) ?? "";
    if (!fault.textContent) open(settingIn(file, "student") ?? "")?.restore(file);
  });
  const submit = element("button", "primary", "Open my version");
  const form = element("form", "form parts", element("label", "", "Your student id ", field));
  form.append(element("span", "choices", submit, fromFile), fault);
  // A course site's frame may forbid sending a form, so the page never relies on that.
  submit.addEventListener("click", (event) => {
    event.preventDefault();
    open(field.value);
  });
  main.tabIndex = -1;
  main.replaceChildren(element("article", "puz", element("h1", "", document.title), form));
  const known = [all.student, remembered.get()].find(Boolean);
  if (!known || !open(known)) field.focus();
}

async function start() {
  const main = document.querySelector("main") ?? document.body;
  try {
    enter(main, await unpacked(document.getElementById("versions")?.textContent ?? ""));
  } catch (error) {
    main.textContent =
      "This page could not be opened. Download it again, or try it in a newer browser.";
    throw error;
  }
}

void start();
