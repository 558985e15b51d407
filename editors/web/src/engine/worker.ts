// Runs in a Worker. Its first message is the compiled engine, and each later one is a call.

import { instantiate } from "./instance.js";
import type { Call, Outcome } from "./protocol";

let engine: ReturnType<typeof instantiate>;

async function outcomeOf(call: Call): Promise<Outcome> {
  try {
    return { reply: (await engine)(call) };
  } catch (error) {
    return { fault: error instanceof Error ? error.message : String(error) };
  }
}

onmessage = async ({ data }: MessageEvent<WebAssembly.Module | Call>) => {
  if (data instanceof WebAssembly.Module) engine = instantiate(data);
  else postMessage(await outcomeOf(data));
};
