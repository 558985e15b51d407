// Keeps at most one preview for each notebook, wherever the notebook goes.

import * as vscode from "vscode";

import type { Server } from "../server";
import type { SavedState } from "./messages";
import { Preview } from "./preview";

const VIEW_TYPE = "puz.preview";

export class Previews {
  private readonly all = new Set<Preview>();

  constructor(
    private readonly context: vscode.ExtensionContext,
    private readonly server: Server,
  ) {
    const { workspace } = vscode;
    context.subscriptions.push(
      server.onChanged((uri) => this.of(uri)?.refresh()),
      // An event without changes says that the document has become saved or unsaved.
      workspace.onDidChangeTextDocument(({ document, contentChanges }) => {
        if (contentChanges.length === 0) this.of(document.uri)?.refresh();
      }),
      workspace.onDidCloseTextDocument((document) => {
        const preview = this.of(document.uri);
        // A file outlives its tab, and an untitled notebook does not.
        if (document.isUntitled && document.isClosed) preview?.panel.dispose();
        else preview?.refresh();
      }),
      workspace.onDidSaveTextDocument((document) => {
        this.followFirstSave(document);
      }),
      workspace.onDidRenameFiles(({ files }) => {
        for (const { oldUri, newUri } of files) this.followRename(oldUri, newUri);
      }),
      vscode.window.registerWebviewPanelSerializer(VIEW_TYPE, {
        deserializeWebviewPanel: (panel, state?: SavedState) => {
          if (state) this.adopt(panel, vscode.Uri.parse(state.uri));
          else panel.dispose();
          return Promise.resolve();
        },
      }),
    );
  }

  open(uri: vscode.Uri): void {
    const existing = this.of(uri);
    if (existing) {
      existing.panel.reveal(undefined, true);
      return;
    }
    const place = { viewColumn: vscode.ViewColumn.Beside, preserveFocus: true };
    const options = { enableFindWidget: true };
    this.adopt(vscode.window.createWebviewPanel(VIEW_TYPE, "Preview", place, options), uri);
  }

  private of(uri: vscode.Uri | string): Preview | undefined {
    return [...this.all].find((preview) => preview.uri.toString() === uri.toString());
  }

  private adopt(panel: vscode.WebviewPanel, uri: vscode.Uri): void {
    this.of(uri)?.panel.dispose();
    const scripts = vscode.Uri.joinPath(this.context.extensionUri, "dist");
    const preview = new Preview(panel, uri, this.server, scripts);
    this.all.add(preview);
    panel.onDidDispose(() => this.all.delete(preview));
  }

  private move(preview: Preview, uri: vscode.Uri): void {
    this.of(uri)?.panel.dispose();
    preview.follow(uri);
  }

  /** What was renamed may be the notebook, or a folder above it. */
  private followRename(from: vscode.Uri, to: vscode.Uri): void {
    for (const preview of this.all) {
      if (`${preview.uri.toString()}/`.startsWith(`${from.toString()}/`)) {
        this.move(preview, to.with({ path: to.path + preview.uri.path.slice(from.path.length) }));
      }
    }
  }

  /** VS Code does not say which untitled notebook became a file, so the same words must tell. */
  private followFirstSave(saved: vscode.TextDocument): void {
    if (saved.languageId !== "puz") return;
    const words = (document: vscode.TextDocument) => document.getText().replace(/\s/g, "");
    for (const document of vscode.workspace.textDocuments) {
      const preview = document.isUntitled ? this.of(document.uri) : undefined;
      if (preview && words(document) === words(saved)) this.move(preview, saved.uri);
    }
  }
}
