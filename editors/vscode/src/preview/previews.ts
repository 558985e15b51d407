// Keeps at most one preview for each notebook.

import path from "node:path";
import * as vscode from "vscode";

import type { Server } from "../server";
import type { SavedState } from "./messages";
import { Preview } from "./preview";

const VIEW_TYPE = "puz.preview";

export class Previews {
  private readonly byUri = new Map<string, Preview>();

  constructor(
    private readonly context: vscode.ExtensionContext,
    private readonly server: Server,
  ) {
    context.subscriptions.push(
      server.onChanged((uri) => this.byUri.get(uri)?.refresh()),
      vscode.workspace.onDidCloseTextDocument(({ uri }) => {
        this.byUri.get(uri.toString())?.panel.dispose();
      }),
      vscode.window.registerWebviewPanelSerializer(VIEW_TYPE, {
        deserializeWebviewPanel: (panel, state?: SavedState) => this.restore(panel, state),
      }),
    );
  }

  async open(uri: vscode.Uri): Promise<void> {
    const document = await vscode.workspace.openTextDocument(uri);
    const existing = this.byUri.get(uri.toString());
    if (existing) {
      existing.panel.reveal(undefined, true);
      return;
    }
    const panel = vscode.window.createWebviewPanel(
      VIEW_TYPE,
      `Preview ${path.posix.basename(uri.path)}`,
      { viewColumn: vscode.ViewColumn.Beside, preserveFocus: true },
      { enableFindWidget: true },
    );
    this.adopt(panel, document);
  }

  private async restore(panel: vscode.WebviewPanel, state?: SavedState): Promise<void> {
    try {
      const uri = vscode.Uri.parse(state?.uri ?? "", true);
      this.adopt(panel, await vscode.workspace.openTextDocument(uri));
    } catch {
      // The notebook is gone.
      panel.dispose();
    }
  }

  private adopt(panel: vscode.WebviewPanel, document: vscode.TextDocument): void {
    const uri = document.uri.toString();
    const scripts = vscode.Uri.joinPath(this.context.extensionUri, "dist");
    this.byUri.get(uri)?.panel.dispose();
    this.byUri.set(uri, new Preview(panel, document, this.server, scripts));
    panel.onDidDispose(() => this.byUri.delete(uri));
  }
}
