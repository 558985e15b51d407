// Applying the engine's edits.

import { isolateHistory } from "@codemirror/commands";
import type { EditorView } from "@codemirror/view";

import type { Edit } from "../engine/protocol";

/** They are one step to undo. `cause` tells a click in the preview from the rest. */
export function apply(view: EditorView, changes: Edit[], cause = "input.action"): void {
  view.dispatch({ changes, userEvent: cause, annotations: isolateHistory.of("full") });
}
