// What the modules share. Entries are kept as a notebook writes them, such as "-3/2".

/** The picture of a layout or a graph, in hundredths of a cell. */
export interface Scene {
  tile: "square" | "hexagon" | "circle";
  size: number[];
  /** The centre of each cell. */
  places: number[][];
  /** The edges or the folds, and the arrowheads, as the data of paths. */
  lines: string;
  heads: string;
  names: [string, number[]][];
}

export interface Picture {
  /** It is null over the rationals. */
  modulus: number | null;
  cols: number;
  symbols: string[] | null;
  scene: Scene | null;
}

interface Start extends Picture {
  /** The entries, in reading order. */
  start: (number | string)[];
  optimal: boolean;
  /** Whether the page shows what each step leads to. If not, it only lists the steps. */
  previews: boolean;
  /** Set where the reader takes the work away by copying it. */
  copies?: boolean;
  /** Set in an editor, which then writes each step into the file. */
  statement?: number;
  /** Set for a worked example, whose steps are not kept. */
  practice?: boolean;
  /** Why no step can follow the work that is in the file. */
  locked?: string;
}

export interface Solve extends Start {
  kind: "solve";
  modulus: number;
  /** Without one, any even board wins. */
  goal: number[] | null;
  /** Each lists cells with what they gain. */
  moves: [number, number][][];
  names: string[] | null;
  onCells: boolean;
}

export interface Reduce extends Start {
  kind: "reduce";
  reduced: boolean;
  bar: number | null;
  swap: boolean;
  scale: boolean;
  combine: boolean;
  justify: boolean;
  /** Whether the reader types the matrix after each operation. */
  typed: boolean;
}

export type Game = Solve | Reduce;

/** The arithmetic of a game. */
export interface Ring {
  read(typed: string): string | null;
  /** What to say of a factor that cannot be read. */
  expected: string;
  addMultiple(entry: string, factor: string, other: string): string;
  whyNoInverse(factor: string): string | undefined;
}

/** Controls for an answer or a part of one. Each change sends an `input` event up the page. */
export interface Form {
  element: HTMLElement;
  /** What a message calls it. */
  name: string;
  /** The answer as it stands between a task's braces, or "" while there is none. */
  write(): string;
  /** Takes as much as it can of what `write` gave. */
  read(work: string): void;
  /** What cannot be read, or is missing from an answer that was begun. */
  fault(): string | undefined;
}

/** The whole answer to an exercise. */
export interface Answer extends Form {
  /** What was begun in the forms that are not chosen now. It is saved, and not handed in. */
  drafts?: Pick<Form, "read" | "write">;
}

export interface Size {
  rows: number;
  cols: number;
}

export interface GridForm extends Form {
  size(): Size;
  resize(size: Size): void;
}

export interface Step {
  /** As it is written in a notebook. */
  text: string;
  /** How many presses or row operations it counts for. */
  count: bigint;
  /** What it leads to, as far as the page works that out. */
  entries: string[];
  typed?: Checkpoint;
}

/** The matrix that the reader types after a row operation. */
export interface Checkpoint {
  item: HTMLElement;
  entries(): string[];
  /** Copies again from the matrix before it, into each entry that the reader has left as it was. */
  follow(): void;
  /** It is "" until the reader has changed something. */
  write(): string;
  read(line: string): void;
  /** Only the last one has to be finished. */
  fault(isLast: boolean): string | undefined;
}

/** What the controls of a game can do. */
export interface Player {
  steps(): Step[];
  take(step: Step): void;
  refuse(message: string): void;
}

export interface Controls {
  board: HTMLElement;
  tools: HTMLElement[];
  /** What to do first. */
  invitation: string;
  /** Shows the steps. `afresh` says that they have changed, so that a half-made one is dropped. */
  draw(steps: Step[], afresh: boolean): void;
  isWon(entries: string[]): boolean;
  write(steps: Step[]): string;
  /** The steps of some work, as far as it can follow them. */
  read(work: string): Step[];
  fault(steps: Step[]): string | undefined;
  counted(count: bigint): string;
}

/** A board to fill in. */
export interface Blank extends Picture {
  modulus: number;
  /** How it is written with 0 in every cell. */
  zeros: string;
}

export type Kind = "truth" | "number" | "grid" | "basis" | "numbers" | "grids" | "space";

export interface Unknown {
  name: string | null;
  kind: "number" | "residue" | "matrix" | "board";
}

/** What an exercise takes as its answer. */
export type Question = { id: string; modulus: number | null; symbols: string[] | null } & (
  | { task: "solve"; justify: boolean; board: Blank | null }
  | { task: "reduce" }
  | { task: "explain" }
  | Find
);

export interface Find {
  task: "find";
  wanted: { kind: Kind | null; board: boolean } | null;
  unknowns: Unknown[];
  board: Blank | null;
}

/** All that a page holds. Its lists of numbers are places in `pieces`. */
export interface Class {
  assignment: string;
  course: number;
  /** It is null with a roster, and empty if everyone has the one version. */
  student: string | null;
  salt: string;
  pieces: string[];
  versions: { record: string; body: number[]; text: number[]; tasks: number[] }[];
}

/** One student's share of that. */
export interface Version {
  assignment: string;
  course: number;
  student: string;
  body: string;
  /** The handout around its gaps. The first is for the id in quotes, and the others for work. */
  text: string[];
  /** The task that stands before each gap for work. */
  tasks: string[];
}

/** An answer, and what was begun in the forms that are not chosen. */
export interface Entered {
  work: string;
  drafts: string;
}

export interface Exercise {
  id: string;
  form: Form;
  takesSteps: boolean;
  entered(): Entered;
  /** Shows this in the form, and saves it. */
  replace(entered: Entered): void;
}

/** A version with the student's work on it. */
export interface Paper {
  version: Version;
  exercises: Exercise[];
  /** Takes up what was saved in other tabs. */
  refresh(): void;
}
