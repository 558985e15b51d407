// One copy of the engine, which takes JSON and gives JSON. `src/web/exports.rs` is the other side.

/** @typedef {object} Exports
 * @property {WebAssembly.Memory} memory
 * @property {(length: number) => number} puz_reserve
 * @property {() => number} puz_answer
 * @property {() => number} puz_reply
 * @property {() => number} puz_panic
 * @property {() => number} puz_panic_length */

/** The function that it gives throws if the engine traps, after which it must not be used.
 * @param {WebAssembly.Module} module @returns {Promise<(call: object) => unknown>} */
export async function instantiate(module) {
  const instance = await WebAssembly.instantiate(module);
  const engine = /** @type {Exports} */ (/** @type {unknown} */ (instance.exports));
  /** @param {number} start @param {number} length */
  const bytesAt = (start, length) => new Uint8Array(engine.memory.buffer, start >>> 0, length);

  /** @param {unknown} trap */
  function reasonFor(trap) {
    const panic = new TextDecoder().decode(bytesAt(engine.puz_panic(), engine.puz_panic_length()));
    // Rust ends in this way, and with no message, only when it can get no more memory.
    const isAbort = trap instanceof WebAssembly.RuntimeError && /unreachable/i.test(trap.message);
    if (panic) return `it met a fault in puz (${panic})`;
    return isAbort ? "it ran out of memory" : `it met a fault (${String(trap)})`;
  }

  return (call) => {
    const request = new TextEncoder().encode(JSON.stringify(call));
    let length;
    try {
      bytesAt(engine.puz_reserve(request.length), request.length).set(request);
      length = engine.puz_answer();
    } catch (trap) {
      throw new Error(reasonFor(trap), { cause: trap });
    }
    /** @type {unknown} */
    const reply = JSON.parse(new TextDecoder().decode(bytesAt(engine.puz_reply(), length)));
    return reply;
  };
}
