// Applying the engine's edits.

import { isolateHistory } from "@codemirror/commands";
import type { EditorView } from "@codemirror/view";

import type { Edit } from "../engine/protocol";

/** They are one step to undo. `cause` tells a click in the preview from the rest. */
export function apply(view: EditorView, changes: Edit[], cause = "input.action"): void {
  view.dispatch({ changes, userEvent: cause, annotations: isolateHistory.of("full") });
}

/** It leaves alone what two texts start and end with, so that the cursor keeps its place. */
export function changeBetween(old: string, text: string): Edit {
  const most = Math.min(old.length, text.length);
  let [from, tail] = [0, 0];
  while (from < most && old[from] === text[from]) from++;
  while (from + tail < most && old.at(-1 - tail) === text.at(-1 - tail)) tail++;
  return { from, to: old.length - tail, insert: text.slice(from, text.length - tail) };
}
