// Finds the version for an id. The page lists no ids: `lookup.rs` says how each is masked.
import { parsed } from "../dom.js";
import { hashOf } from "./blake3.js";

/** @import { Class, Version } from "../types.js" */

const ROUNDS = 1 << 13;
const TAG = 8;

/** @param {string} base64 */
const bytesOf = (base64) => Uint8Array.from(atob(base64), (byte) => byte.charCodeAt(0));

/** @param {string} packed Gzipped JSON, in base64. */
export async function unpacked(packed) {
  const stream = new Blob([bytesOf(packed)]).stream().pipeThrough(new DecompressionStream("gzip"));
  return /** @type {Class} */ (parsed(await new Response(stream).text()));
}

/** An id without what a student may type differently. @param {string} id */
export const folded = (id) =>
  id
    .normalize("NFKC")
    .toLowerCase()
    .replace(/[‘’]/g, "'")
    .replace(/[\p{White_Space}\u200B-\u200F\u2060\uFEFF]/gu, "");

/** @param {string} id @param {Uint8Array} salt @param {number} length */
function maskOf(id, salt, length) {
  const bytes = new TextEncoder().encode(folded(id));
  let key = salt;
  for (let at = 0; at < bytes.length; at += salt.length) {
    key = hashOf(key, bytes.subarray(at, at + salt.length));
  }
  for (let round = 0; round < ROUNDS; round++) key = hashOf(key, []);
  const blocks = Array.from({ length: Math.ceil(length / salt.length) }, (_, block) => [
    ...hashOf(key, [block, block >> 8, block >> 16, block >> 24]),
  ]);
  return blocks.flat();
}

/** The place of an id's version, and the id as the roster has it. @param {Class} all @param {string} id */
function lookUp({ versions, salt }, id) {
  const records = versions.map(({ record }) => bytesOf(record));
  const mask = maskOf(id, bytesOf(salt), records[0].length);
  const place = records.findIndex((it) =>
    it.subarray(0, TAG).every((byte, at) => byte === mask[at]),
  );
  if (place < 0) return undefined;
  const plain = records[place].map((byte, at) => byte ^ mask[at]).subarray(TAG);
  return { place, student: new TextDecoder().decode(plain).trimEnd() };
}

/** @param {Class} all @param {string} typed @returns {Version | undefined} */
export function versionFor(all, typed) {
  const id = typed.replace(/[\s\p{Cc}]+/gu, " ").trim();
  const isOwn = all.student === "" || folded(all.student ?? "") === folded(id);
  const only = isOwn
    ? { place: 0, student: all.student === "" ? id : (all.student ?? id) }
    : undefined;
  const found = all.student === null ? lookUp(all, id) : only;
  if (!found || !folded(id)) return undefined;
  const { body, text, tasks } = all.versions[found.place];
  const pieces = (/** @type {number[]} */ places) => places.map((place) => all.pieces[place]);
  return {
    assignment: all.assignment,
    course: all.course,
    student: found.student,
    body: pieces(body).join(""),
    text: pieces(text),
    tasks: pieces(tasks),
  };
}
