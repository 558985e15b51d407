// Keeps the engine answering while it searches. Workers share no memory, and a job cannot be
// interrupted, so there are two. The searcher runs the jobs and keeps their answers. While it is
// in one, the standby answers in its place, from what can be worked out in a moment.

import type { Job, Method, Params, Reply } from "./protocol";
import { Thread } from "./thread";

/** A request waits until a job is this old, so that short jobs make nothing flicker. */
const PATIENCE_MS = 30;
/** A shorter job is not worth a word. */
const NOTICED_MS = 300;
/** A job that is no longer wanted may get this old, since ending it loses every answer. */
const GRACE_MS = 1000;

/** Only timers tell its age, since a browser's clock is rounded and may not agree with them. */
interface Running extends Job {
  patience: Promise<unknown>;
  grace: Promise<unknown>;
  isLong: boolean;
  isWanted: boolean;
}

const delay = (ms: number) => new Promise((resolve) => setTimeout(resolve, ms));

/** It sends `progress` when a job starts or ends, `long` when one lasts, and `fault` with a reason. */
export class Engine extends EventTarget {
  job: Running | undefined;
  /** The jobs that the user has stopped, or that have ended the engine. */
  readonly stopped = new Set<string>();
  private text = "";
  /** A text whose very checking ends the engine. Nothing is asked of it again. */
  private fatal: string | undefined;
  private searcher: Thread | undefined;
  private standby: Thread | undefined;
  private isWorking = false;
  /** Each stop and each fault makes a new one, which ends the wait of every earlier request. */
  private lastHalt = { isFault: false };

  constructor(private readonly module: WebAssembly.Module) {
    super();
  }

  edit(text: string): void {
    this.text = text.toWellFormed();
    this.dispatchEvent(new Event("edit"));
  }

  /** The reply is for the present text. There is none if that has changed, or after a fault. */
  async ask<M extends Method>(method: M, params: Params<M>): Promise<Reply<M> | undefined> {
    const { text, job } = this;
    if (job) await job.patience;
    if (text !== this.text || text === this.fatal) return undefined;
    const reply = await this.thread(this.job ? "standby" : "searcher").ask(text, method, params);
    void this.work();
    return text === this.text ? reply : undefined;
  }

  async check(): Promise<Reply<"check"> | undefined> {
    const job = this.job;
    const reply = await this.ask("check", {});
    if (job && reply) {
      job.isWanted = reply.jobs.includes(job.key);
      void job.grace.then(() => {
        if (this.job === job && !job.isWanted) this.restart("searcher");
      });
    }
    return reply;
  }

  /** Asks again after each edit and each job. After a fault, it gives nothing. */
  async waitFor<M extends "actions" | "command">(
    method: M,
    params: () => Params<M>,
  ): Promise<NonNullable<Reply<M>> | "stopped" | undefined> {
    const halt = this.lastHalt;
    while (halt === this.lastHalt && this.text !== this.fatal) {
      const listening = new AbortController();
      const changed = new Promise((resolve) => {
        for (const type of ["edit", "progress"]) this.addEventListener(type, resolve, listening);
      });
      const reply = await this.ask(method, params());
      if (!reply) await changed;
      listening.abort();
      if (reply && halt === this.lastHalt) return reply;
    }
    return this.lastHalt.isFault || this.text === this.fatal ? undefined : "stopped";
  }

  stop(): void {
    if (!this.job) return;
    this.stopped.add(this.job.key);
    this.lastHalt = { isFault: false };
    this.restart("searcher");
  }

  /** Lets the jobs that were stopped run again. */
  resume(): void {
    if (this.stopped.size === 0) return;
    this.stopped.clear();
    this.restart("searcher");
  }

  private thread(role: "searcher" | "standby"): Thread {
    return (this[role] ??= new Thread(this.module, (reason) => {
      if (role === "searcher" && this.job) this.stopped.add(this.job.key);
      else this.fatal = this.text;
      this.lastHalt = { isFault: true };
      this.restart(role);
      this.dispatchEvent(new CustomEvent("fault", { detail: reason }));
    }));
  }

  private restart(role: "searcher" | "standby"): void {
    const thread = this[role];
    this[role] = undefined;
    if (role === "searcher") this.job = undefined;
    thread?.end();
    this.dispatchEvent(new Event("progress"));
  }

  private async work(): Promise<void> {
    if (this.isWorking) return;
    this.isWorking = true;
    while (this.text !== this.fatal) {
      const searcher = this.thread("searcher");
      const job = await searcher.ask(this.text, "takeJob", {});
      if (job === null) break;
      if (job && searcher === this.searcher && !this.stopped.has(job.key)) {
        await this.watch(job, searcher.ask(this.text, "runJob", {}));
      }
      this.dispatchEvent(new Event("progress"));
    }
    this.isWorking = false;
  }

  private async watch(job: Job, ended: Promise<unknown>): Promise<void> {
    // A request that has waited must find the job gone, if it is.
    const gone = ended.then(() => (this.job = undefined));
    const patience = Promise.race([gone, delay(PATIENCE_MS)]);
    const running = { ...job, patience, grace: delay(GRACE_MS), isLong: false, isWanted: true };
    const noticing = setTimeout(() => {
      running.isLong = true;
      this.dispatchEvent(new Event("long"));
    }, NOTICED_MS);
    this.job = running;
    this.dispatchEvent(new Event("progress"));
    await gone;
    clearTimeout(noticing);
  }
}
