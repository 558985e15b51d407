// What the engine can be asked, as `src/web/request.rs` reads it. Places count UTF-16 units.

export interface Range {
  from: number;
  to: number;
}

export interface Edit extends Range {
  insert: string;
}

export interface Action {
  title: string;
  edits: Edit[];
}

export interface Problem extends Range {
  severity: "error" | "warning" | "hint";
  code: string;
  message: string;
  fixes: Action[];
}

export interface Lens {
  at: number;
  title: string;
  statement: number;
  help: "description" | "solution" | "hint";
}

export interface Completion {
  label: string;
  detail: string | null;
  html: string | null;
  snippet: string;
}

/** A slow computation. Its key is the same in every copy of the engine. */
export interface Job {
  key: string;
  label: string;
}

/** Each request, with its reply. `actions` and `command` give null while they wait for a job. */
export interface Requests {
  check: [object, { problems: Problem[]; jobs: string[]; isFinal: boolean }];
  decorations: [
    Range,
    { colours: [number, number, string][]; hints: [number, string][]; lenses: Lens[] },
  ];
  hover: [{ at: number }, (Range & { html: string }) | null];
  complete: [{ at: number }, { from: number; options: Completion[] }];
  actions: [Range, Action[] | null];
  /** Without a task it writes the results. `text` is the one in which the task was chosen. */
  command: [
    { task?: Pick<Lens, "statement" | "help"> & { text: string } },
    { edits: Edit[] } | { message: string } | null,
  ];
  step: [{ statement: number; step: string }, Edit[] | null];
  format: [object, Edit[]];
  preview: [object, string];
  isMaster: [object, boolean];
  takeJob: [object, Job | null];
  runJob: [object, null];
}

export type Method = keyof Requests;
export type Params<M extends Method> = Requests[M][0];
export type Reply<M extends Method> = Requests[M][1];

/** A request, with the notebook's text if that has changed. */
export interface Call {
  text?: string;
  request: { method: Method };
}

export type Outcome = { reply: unknown } | { fault: string };
