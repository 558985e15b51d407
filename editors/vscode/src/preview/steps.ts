// Writes the steps made in a preview into the notebook, and takes them back.

import * as vscode from "vscode";

import type { Client } from "../client";
import { STEP } from "../protocol";
import { inTurn } from "../turns";
import { difference, History } from "./history";
import type { Step } from "./messages";

const OVERTAKEN = "The notebook changed just then, so that was not done. Try again.";
const UNFIT = "That step was not written, because this task cannot take it.";
const REFUSED = "The notebook could not be changed. It may be read-only.";
const NOTHING_TO = {
  undo: "There is no step to undo. To undo what you typed, use Undo in the notebook's text.",
  redo: "There is no step to redo.",
};

/** Each method gives the reason if it leaves the notebook as it was. */
export class StepWriter {
  readonly history = new History();

  /** `seen` names the history of the page that was clicked. In another, the task could be wrong. */
  async write(
    client: Client,
    document: vscode.TextDocument,
    step: Step,
    seen: number | null,
  ): Promise<string | undefined> {
    const { version, uri } = document;
    const before = document.getText();
    if (seen !== this.history.id(before)) return OVERTAKEN;

    const textDocument = { uri: uri.toString() };
    const reply = await client.sendRequest(STEP, { textDocument, version, ...step });
    const edit = await client.protocol2CodeConverter.asWorkspaceEdit(reply);
    if (!edit) return document.version === version ? UNFIT : OVERTAKEN;
    return apply(document, version, edit, () => {
      this.history.add(before, document.getText());
    });
  }

  async travel(document: vscode.TextDocument, way: "undo" | "redo"): Promise<string | undefined> {
    const present = document.getText();
    const wanted = this.history.neighbour(present, way);
    if (wanted === undefined) return NOTHING_TO[way];

    const { start, end, text } = difference(present, wanted);
    const range = new vscode.Range(document.positionAt(start), document.positionAt(end));
    const edit = new vscode.WorkspaceEdit();
    edit.replace(document.uri, range, text);
    return apply(document, document.version, edit);
  }
}

/** Makes an edit that is for this version. `onSoleChange` runs unless typing came with it. */
function apply(
  document: vscode.TextDocument,
  version: number,
  edit: vscode.WorkspaceEdit,
  onSoleChange?: () => void,
): Promise<string | undefined> {
  return inTurn(async () => {
    const isApplied = document.version === version && (await vscode.workspace.applyEdit(edit));
    if (!isApplied) return document.version === version ? REFUSED : OVERTAKEN;
    if (document.version === version + 1) onSoleChange?.();
    return undefined;
  });
}
