// A Worker with a copy of the engine, which answers in the order in which it is asked.

import { scriptAddress } from "../packing";
import type { Call, Method, Outcome, Params, Reply } from "./protocol";

declare const WORKER: string;
const address = scriptAddress(WORKER);

export class Thread {
  private readonly worker = new Worker(address);
  private readonly waiting: ((reply: unknown) => void)[] = [];
  private text: string | undefined;

  constructor(module: WebAssembly.Module, onFault: (reason: string) => void) {
    this.worker.postMessage(module);
    this.worker.onmessage = ({ data }: MessageEvent<Outcome>) => {
      if ("fault" in data) onFault(data.fault);
      else this.waiting.shift()?.(data.reply);
    };
    this.worker.onerror = () => {
      onFault("the browser would not run it");
    };
  }

  /** It gives nothing if the thread is ended first. */
  ask<M extends Method>(text: string, method: M, params: Params<M>): Promise<Reply<M> | undefined> {
    const call: Call = { request: { method, ...params } };
    if (text !== this.text) call.text = this.text = text;
    this.worker.postMessage(call);
    return new Promise((resolve) => {
      this.waiting.push((reply) => {
        resolve(reply as Reply<M> | undefined);
      });
    });
  }

  end(): void {
    this.worker.onmessage = this.worker.onerror = null;
    this.worker.terminate();
    for (const resolve of this.waiting.splice(0)) resolve(undefined);
  }
}
