// What the extension and the preview's webview say to each other.

/** A rendered notebook. */
export interface Page {
  version: number;
  style: string;
  script: string;
  body: string;
}

/** A press or a row operation in a task. */
export interface Step {
  statement: number;
  step: string;
}

/** What a button above the page, or its key, does to the notebook. */
export type Tool = "undo" | "redo" | "save";

export interface Drawn {
  kind: "page";
  page: Page;
  /** Names the text that the page was drawn from. See `History.id`. */
  history: number | null;
}

export interface Status {
  kind: "status";
  uri: string;
  /** The tools that have something to do. */
  tools: Tool[];
  /** Why there is no page to show. */
  notice: string | null;
}

export type ToWebview = Drawn | Status;

export type FromWebview =
  | { kind: "ready" | Tool }
  | { kind: "step"; step: Step; history: Drawn["history"] }
  | { kind: "link"; address: string };

/** What VS Code keeps while the preview is hidden or the window reloads. */
export interface SavedState {
  uri: string;
  scroll: number;
}
