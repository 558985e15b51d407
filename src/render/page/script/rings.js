// Arithmetic mod m and over the rationals. It is done on BigInts, so nothing is ever rounded.

/** @import { Ring } from "./types.js" */

/** A typed number as a notebook writes it, with its value left as it is, or null if it is none.
 * @param {string} typed */
export function numeralOf(typed) {
  const plain = typed
    .normalize("NFC")
    .replace(/[−–－]/g, "-")
    .trim();
  const parts = /^([+-]?)\s*0*(?:(\d+)(?:\s*(\/)\s*0*([1-9]\d*))?|(\d*)\.(\d+))$/.exec(plain);
  if (!parts) return null;
  const [sign, whole, slash, below, units, decimals] = parts.slice(1).map((it) => it || "");
  const size = decimals ? `${units || "0"}.${decimals}` : whole + slash + below;
  return (sign === "-" ? sign : "") + size;
}

/** It is never negative. @param {bigint} a @param {bigint} b */
function gcd(a, b) {
  while (b !== 0n) [a, b] = [b, a % b];
  return a < 0n ? -a : a;
}

/** @param {bigint} modulus @returns {Ring} */
function residues(modulus) {
  return {
    read(typed) {
      const numeral = numeralOf(typed);
      if (numeral === null || /[./]/.test(numeral)) return null;
      return String(((BigInt(numeral) % modulus) + modulus) % modulus);
    },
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

/** The numerator and the denominator. @param {string} numeral */
function partsOf(numeral) {
  const [numerator, denominator = "1"] = numeral.split("/");
  const [whole, decimals = ""] = numerator.split(".");
  return [BigInt(whole + decimals), BigInt(denominator) * 10n ** BigInt(decimals.length)];
}

/** @type {Ring} */
const rationals = {
  read(typed) {
    const numeral = numeralOf(typed);
    if (numeral === null) return null;
    const [numerator, denominator] = partsOf(numeral);
    return fraction(numerator, denominator);
  },
  expected: "The factor must be a number, such as 2 or -3/2.",
  addMultiple(entry, factor, other) {
    const [[a, b], [c, d], [e, f]] = [entry, factor, other].map(partsOf);
    return fraction(a * d * f + c * e * b, b * d * f);
  },
  whyNoInverse: (factor) => (factor === "0" ? "A row cannot be scaled by 0." : undefined),
};

/** @param {number | null} modulus */
export const ringOf = (modulus) => (modulus === null ? rationals : residues(BigInt(modulus)));
