// Writes the steps made in a preview into the notebook.

import * as vscode from "vscode";
import type { LanguageClient } from "vscode-languageclient/node";

import { STEP } from "../protocol";
import type { Step } from "./messages";

export class StepWriter {
  /**
   * Versions that differ only by written steps, and so number their statements alike. A quick
   * second click is made on the page from before the first, and is still good.
   */
  private alike = { first: 0, last: 0 };

  constructor(private readonly document: vscode.TextDocument) {}

  /** False if the text was edited since the page was drawn: the step could go to the wrong task. */
  async write(client: LanguageClient, { version: seen, statement, step }: Step): Promise<boolean> {
    const { version, uri } = this.document;
    if (this.alike.last !== version) this.alike = { first: version, last: version };
    if (seen < this.alike.first) return false;

    const textDocument = { uri: uri.toString() };
    const reply = await client.sendRequest(STEP, { textDocument, version, statement, step });
    const edit = await client.protocol2CodeConverter.asWorkspaceEdit(reply);
    if (!edit || this.document.version !== version) return false;
    if (!(await vscode.workspace.applyEdit(edit))) return false;
    this.alike.last = version + 1;
    return true;
  }
}
