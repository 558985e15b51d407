// The BLAKE3 hash of one block. A browser lends its own hashes only to pages that are served
// securely, and this page must work wherever it is posted.

const IV = Uint32Array.from(
  [2, 3, 5, 7, 11, 13, 17, 19],
  (prime) => (Math.sqrt(prime) % 1) * 2 ** 32,
);
const PERMUTATION = [2, 6, 3, 10, 7, 0, 4, 13, 1, 11, 12, 5, 9, 14, 15, 8];
/** The block starts a chunk, ends it, and is the root. */
const ONLY_BLOCK = 1 | 2 | 8;
const ROUNDS_OF_MIXING = 7;

const hashState = new Uint32Array(16);

/** Half of the quarter round. @param {number} a @param {number} b @param {number} c @param {number} d
 * @param {number} word @param {number} first @param {number} second */
function mix(a, b, c, d, word, first, second) {
  const state = hashState;
  state[a] += state[b] + word;
  state[d] ^= state[a];
  state[d] = (state[d] >>> first) | (state[d] << (32 - first));
  state[c] += state[d];
  state[b] ^= state[c];
  state[b] = (state[b] >>> second) | (state[b] << (32 - second));
}

/** @param {Uint8Array} key It has 32 bytes. @param {ArrayLike<number>} piece It has at most 32. */
export function hashOf(key, piece) {
  const bytes = new Uint8Array(64);
  bytes.set(key);
  bytes.set(piece, key.length);
  const block = new DataView(bytes.buffer);
  let words = PERMUTATION.map((_, index) => block.getUint32(4 * index, true));
  hashState.set(IV);
  hashState.set([IV[0], IV[1], IV[2], IV[3], 0, 0, key.length + piece.length, ONLY_BLOCK], 8);
  for (let round = 0; round < ROUNDS_OF_MIXING; round++) {
    // Four columns are mixed, and then four diagonals.
    for (let turn = 0; turn < 8; turn++) {
      const [a, slope] = [turn & 3, turn >> 2];
      const b = 4 + ((a + slope) & 3);
      const c = 8 + ((a + 2 * slope) & 3);
      const d = 12 + ((a + 3 * slope) & 3);
      mix(a, b, c, d, words[2 * turn], 16, 12);
      mix(a, b, c, d, words[2 * turn + 1], 8, 7);
    }
    const before = words;
    words = PERMUTATION.map((index) => before[index]);
  }
  for (let index = 0; index < 8; index++) {
    block.setUint32(4 * index, hashState[index] ^ hashState[index + 8], true);
  }
  return bytes.subarray(0, 32);
}
