// Unpacks the engine. Brotli makes it a quarter smaller than gzip does, but not every browser lends
// its own decoder to a script, so the page brings one.

import startDecoder, { decompress } from "brotli-dec-wasm/web";

import { part, unpacked } from "../packing";

export async function engineModule(): Promise<WebAssembly.Module> {
  await startDecoder({ module_or_path: unpacked(part("decoder")).arrayBuffer() });
  return WebAssembly.compile(new Uint8Array(decompress(part("engine"))));
}
