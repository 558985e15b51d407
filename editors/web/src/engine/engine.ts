// Keeps the engine answering while it searches. Workers share no memory, and a job cannot be
// interrupted, so there are two. The searcher runs the jobs and keeps their answers. While it is
// in one, the standby answers in its place, from what can be worked out in a moment.

import type { Job, Method, Params, Reply } from "./protocol";
import { Thread } from "./thread";

/** A request waits until a job is this old, so that short jobs make nothing flicker. */
const PATIENCE_MS = 30;
/** A job that is no longer wanted may get this old, since ending it loses every answer. */
const GRACE_MS = 1000;

interface Running extends Job {
  started: number;
  ended: Promise<unknown>;
  isWanted: boolean;
}

const delay = (ms: number) => new Promise((resolve) => setTimeout(resolve, ms));

/** It sends `progress` when a job starts or ends, and `fault` with a reason after a restart. */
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
  private stops = 0;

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
    const patience = job ? job.started + PATIENCE_MS - performance.now() : 0;
    if (patience > 0) await Promise.race([job?.ended, delay(patience)]);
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
      void delay(job.started + GRACE_MS - performance.now()).then(() => {
        if (this.job === job && !job.isWanted) this.restart("searcher");
      });
    }
    return reply;
  }

  /** Asks again after each edit and each job, until there is a reply or the search is stopped. */
  async waitFor<M extends "actions" | "command">(
    method: M,
    params: () => Params<M>,
  ): Promise<NonNullable<Reply<M>> | undefined> {
    this.resume();
    for (const stops = this.stops; stops === this.stops && this.text !== this.fatal;) {
      const listening = new AbortController();
      const changed = new Promise((resolve) => {
        for (const type of ["edit", "progress"]) this.addEventListener(type, resolve, listening);
      });
      const reply = await this.ask(method, params());
      if (!reply) await changed;
      listening.abort();
      if (reply && stops === this.stops) return reply;
    }
    return undefined;
  }

  stop(): void {
    if (!this.job) return;
    this.stopped.add(this.job.key);
    this.stops++;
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
      this.stops++;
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
        const ended = searcher.ask(this.text, "runJob", {});
        this.job = { ...job, started: performance.now(), ended, isWanted: true };
        this.dispatchEvent(new Event("progress"));
        await ended;
        this.job = undefined;
      }
      this.dispatchEvent(new Event("progress"));
    }
    this.isWorking = false;
  }
}
