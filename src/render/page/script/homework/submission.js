// The file that is handed in: the student's handout, with their work between its braces.

/** @import { Version } from "../types.js" */

const INDENT = "  ";

/** @param {Version} version @param {string[]} works One for each exercise. */
export function submissionText({ text, student }, works) {
  const inBraces = (/** @type {string} */ work) =>
    `\n${work.replace(/(?<=^|\n)(?=[^\n])/g, INDENT)}\n`;
  const gaps = [`"${student.replaceAll('"', '""')}"`, ...works.map(inBraces), ""];
  return text.map((piece, place) => piece + gaps[place]).join("");
}

/** The text in quotes after a keyword. @param {string} file @param {"assignment" | "student"} keyword */
export function settingIn(file, keyword) {
  const line = new RegExp(`^\\s*${keyword}\\s*["“„](.*)["”“]`, "im").exec(file);
  return line?.[1].replaceAll('""', '"');
}

/** @param {string} text */
const escaped = (text) => text.replace(/[$()*+.?[\\\]^{|}]/g, "\\$&");

/** Some text, however it is spaced. @param {string} text */
const unspaced = (text) => text.replace(/[\s;]/g, "");

/** What stands between a brace that was just opened and its partner. @param {string} rest */
function untilClosed(rest) {
  let depth = 1;
  for (const brace of rest.matchAll(/[{}]/g)) {
    depth += brace[0] === "{" ? 1 : -1;
    if (depth === 0) return rest.slice(0, brace.index);
  }
  return undefined;
}

/** The work for an exercise, if the file has its heading and a task of the same kind.
 * @param {string} file @param {string} id @param {string} task It ends with its opening brace. */
export function workIn(file, id, task) {
  const sections = file.replace(/\r\n?/g, "\n").split(/(?<=\n)(?=[^\S\n]*exercise\s)/i);
  const heading = new RegExp(`^\\s*exercise\\s+${escaped(id)}(?![\\p{L}\\p{N}._-])`, "iu");
  const section = sections.findLast((it) => heading.test(it)) ?? "";
  const keyword = /\w+/.exec(task)?.[0] ?? "";
  const own = section.slice(section.search(new RegExp(`\\n\\s*${keyword}\\b|$`, "i")));
  // A task may have braces of its own before those of its work.
  const braces = Array.from(own.matchAll(/\{/g), ({ index }) => index + 1);
  const start = braces.at(task.split("{").length - 2);
  const inside = start === undefined ? undefined : untilClosed(own.slice(start));
  if (inside === undefined) return undefined;
  const work = inside.replaceAll(`\n${INDENT}`, "\n").trim();
  return { work, isChanged: work !== "" && unspaced(own.slice(0, start)) !== unspaced(task) };
}
