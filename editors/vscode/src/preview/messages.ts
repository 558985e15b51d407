// What the extension and the preview's webview say to each other.

/** A rendered notebook. */
export interface Page {
  version: number;
  style: string;
  script: string;
  body: string;
}

/** A press or a row operation, made on the page of that version. */
export interface Step {
  version: number;
  statement: number;
  step: string;
}

export interface ToWebview {
  uri: string;
  page: Page;
}

export type FromWebview = { kind: "ready" } | ({ kind: "step" } & Step);

/** What VS Code keeps while the preview is hidden or the window reloads. */
export interface SavedState {
  uri: string;
  scroll: number;
}
