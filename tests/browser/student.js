// Hands out a page, and does on it what a student does.
import { mkdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";

import { pointer, using } from "./hands.js";
import { downloadedBy, folder, run, visit } from "./support.js";

/** @import { BrowserContext, Page } from "playwright-core" */
/** @import { Hands } from "./hands.js" */
/** @typedef {{student: string, points: number, pending: number, flags: string[],
 *   exercises: {id: string, verdict: string}[]}} Paper */

export const MASTER = readFileSync(join(import.meta.dirname, "homework.puz"), "utf8");
export const ROSTER = ["--roster", "class.csv"];

/** Writes `hw.html`. @param {string} master @param {string[]} flags */
export function handOut(master = MASTER, flags = ROSTER) {
  writeFileSync(join(folder, "master.puz"), master);
  writeFileSync(join(folder, "class.csv"), "id\ns01\nZoë de Witt\ns03\nO'Neil\n");
  run(["handout", "master.puz", ...flags, "--force", "-o", "hw.html"]);
}

/** @param {BrowserContext} context @param {string} id */
export async function signIn(context, id, hands = pointer) {
  const page = await visit("hw.html", context);
  await using(page, hands).type("Your student id", id);
  await using(page, hands).click("Open my version");
  return page;
}

/** @param {Page} page @param {string} id */
export const exercise = (page, id) => page.locator(`#exercise-${id}`);

/** The name and the text of the file that a button gives. @param {Page} page @param {string} button */
export const downloaded = (page, button, hands = pointer) =>
  downloadedBy(page, () => using(page, hands).click(button));

/** @param {Page} page */
export async function handIn(page, hands = pointer) {
  await using(page, hands).click("Hand in");
  return downloaded(page, "Download my work", hands);
}

/** @param {Page} page @param {string | Buffer} text */
export async function openFile(page, text) {
  writeFileSync(join(folder, "work.puz"), text);
  await page.locator("input[type=file]").setInputFiles(join(folder, "work.puz"));
}

/** What `puz grade` makes of a file. @param {{name: string, text: string}} file @param {string[]} flags */
export function graded({ name, text }, flags = ROSTER) {
  rmSync(join(folder, "in"), { recursive: true, force: true });
  mkdirSync(join(folder, "in"));
  writeFileSync(join(folder, "in", name), text);
  /** @type {unknown} */
  const report = JSON.parse(run(["grade", "master.puz", "in", "--json", ...flags]));
  const { students } = /** @type {{students: Paper[]}} */ (report);
  const [paper] = students.filter((it) => !it.flags.includes("missing"));
  const verdicts = Object.fromEntries(paper.exercises.map((it) => [it.id, it.verdict]));
  return { ...paper, verdicts };
}

/** Answers the exercises on boards, and stops in the middle of a matrix. @param {Page} page @param {Hands} hands */
export async function doFirstHalf(page, hands) {
  const at = (/** @type {string} */ id) => using(exercise(page, id), hands);
  await at("presses").cells([1, 9]);
  await at("longer").cells([5, 2, 2]);
  await at("board").cells([6, 8, 9]);
  await at("boards").cells([1, 2, 4]);
  await at("boards").click("Add a board");
  await at("boards").cells([1, 1], 1);
  await at("patterns").type("entries of each vector", "9");
  await at("patterns").vector("the point", "0 1 0 0 0 0 0 0 0");
  await at("witness").choose("It cannot be done");
  await at("witness").cells([1, 2]);
  await at("played").operate("R1 <-> R2");
  await at("played").operate("R2 *= 2", "-1");
  await at("typed").operate("R1 -= R2", "-1");
  await at("typed").operate("R1 *= 1/2", "0.5");
  await at("typed").matrix("the matrix after step 2", "1 0");
}

/** @param {Page} page @param {Hands} hands */
export async function doSecondHalf(page, hands) {
  const at = (/** @type {string} */ id) => using(exercise(page, id), hands);
  await at("typed").matrix("the matrix after step 2", "_ _ 3/2");
  await at("slip").operate("R1 *= 1/2", "1/2");
  await at("slip").matrix("the matrix after step 1", "1 4");
  const own = await exercise(page, "own").locator("mn").first().textContent();
  await at("own").type("the number", String(Number(own) + 1));
  await at("fraction").type("the number", " −1.5");
  await at("truth").choose("False");
  await at("matrix").type("rows of the matrix", "3");
  await at("matrix").matrix("the matrix", "1/2 1; 1 2; 1.5 3");
  await at("numbers").type("number 1", "3");
  await at("numbers").click("Add a number");
  await at("numbers").type("number 2", "2");
  await at("basis").type("entries of each vector", "3");
  await at("basis").vector("vector 1", "1 1 -1");
  await at("basis").click("Add a vector");
  await at("basis").vector("vector 2", "-2 1 0");
  await at("space").type("entries of each vector", "3");
  await at("space").vector("the point", "-1 1 0");
  await at("space").vector("direction 1", "-3 0 1");
  await at("space").click("Add a direction");
  await at("space").vector("direction 2", "1 -1/2 0");
  await at("unknowns").type("t", "6");
  await at("unknowns").type("columns of v", "1");
  await at("unknowns").matrix("v", "1; 4");
  await at("impossible").choose("It does not exist");
  await at("words").type(
    "Your answer to exercise words",
    "Since {a + b} is b + a.\n\nThat is all.",
  );
}
