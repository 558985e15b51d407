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

/** A pattern for some text, however it is spaced. @param {string} text */
const loosely = (text) =>
  Array.from(text.replace(/[\s;]/g, ""), (sign) => sign.replace(/[$()*+.?[\\\]^{|}]/, "\\$&")).join(
    "[\\s;]*",
  );

/** What stands between a brace that was just opened and its partner. @param {string} rest */
function untilClosed(rest) {
  let depth = 1;
  for (const brace of rest.matchAll(/[{}]/g)) {
    depth += brace[0] === "{" ? 1 : -1;
    if (depth === 0) return rest.slice(0, brace.index);
  }
  return undefined;
}

/** The work for an exercise, if the file has its heading and its task as they were handed out.
 * @param {string} file @param {string} id @param {string} task It ends with its opening brace. */
export function workIn(file, id, task) {
  const sections = file.replace(/\r\n?/g, "\n").split(/(?<=\n)(?=[^\S\n]*exercise\s)/i);
  const heading = new RegExp(`^\\s*exercise\\s+${loosely(id)}(?![\\p{L}\\p{N}._-])`, "iu");
  const section = sections.findLast((it) => heading.test(it)) ?? "";
  const opening = new RegExp(`\\n\\s*${loosely(task)}`).exec(section);
  const work = opening && untilClosed(section.slice(opening.index + opening[0].length));
  return work?.replaceAll(`\n${INDENT}`, "\n").trim();
}
