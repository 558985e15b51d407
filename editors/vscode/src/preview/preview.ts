// One notebook's preview: sends pages to the webview, and does what is asked in it.

import path from "node:path";
import * as vscode from "vscode";

import { PREVIEW } from "../protocol";
import type { Server } from "../server";
import { openLink } from "./links";
import type { FromWebview, Tool, ToWebview } from "./messages";
import { shell } from "./shell";
import { StepWriter } from "./steps";

const NO_SERVER = "puz is not running. Run the command “puz: Restart Server”.";

/** It holds a URI and not a document, since VS Code closes a document that no tab shows. */
export class Preview {
  private readonly writer = new StepWriter();
  /** Requests and refreshes run one at a time, in order of arrival. */
  private queue = Promise.resolve();
  private refreshIsQueued = false;
  private isShown = false;

  constructor(
    readonly panel: vscode.WebviewPanel,
    private notebook: vscode.Uri,
    private readonly server: Server,
    scripts: vscode.Uri,
  ) {
    const { webview } = panel;
    webview.options = { enableScripts: true, localResourceRoots: [scripts] };
    webview.html = shell(webview, scripts);
    webview.onDidReceiveMessage((message: FromWebview) => {
      this.enqueue(async () => {
        const refusal = await this.answer(message);
        if (refusal !== undefined) void vscode.window.showWarningMessage(refusal);
        this.refresh();
      });
    });
    panel.onDidChangeViewState(() => {
      // A hidden webview is unloaded, and says "ready" again when it comes back.
      this.isShown = panel.visible;
    });
    panel.onDidDispose(() => (this.isShown = false));
    this.follow(notebook);
  }

  get uri(): vscode.Uri {
    return this.notebook;
  }

  /** Shows the notebook that is at this URI from here on. */
  follow(uri: vscode.Uri): void {
    this.notebook = uri;
    this.panel.title = `Preview ${this.name}`;
    this.refresh();
  }

  refresh(): void {
    if (this.refreshIsQueued) return;
    this.refreshIsQueued = true;
    this.enqueue(() => {
      this.refreshIsQueued = false;
      return this.show();
    });
  }

  private get name(): string {
    return path.posix.basename(this.uri.path);
  }

  private enqueue(job: () => Promise<void>): void {
    this.queue = this.queue.then(job).catch((error: unknown) => {
      this.server.log.error(`preview: ${String(error)}`);
    });
  }

  private async document(): Promise<vscode.TextDocument | undefined> {
    return vscode.workspace.openTextDocument(this.uri).then(undefined, () => undefined);
  }

  private async show(): Promise<void> {
    if (!this.isShown) return;
    const [client, document] = [await this.server.client(), await this.document()];
    const uri = this.uri.toString();
    if (!client || document?.languageId !== "puz") {
      const notice = client ? `There is no notebook ${this.name} to show.` : NO_SERVER;
      this.post({ kind: "status", uri, tools: [], notice });
      return;
    }

    const { history } = this.writer;
    const [version, text] = [document.version, document.getText()];
    const id = history.id(text);
    const ways = (["undo", "redo"] as const).filter((way) => history.neighbour(text, way));
    const tools: Tool[] = document.isDirty ? [...ways, "save"] : ways;
    this.post({ kind: "status", uri, tools, notice: null });

    const page = await client.sendRequest(PREVIEW, { textDocument: { uri } });
    // An edit that overtook the request brings another refresh.
    if (page) this.post({ kind: "page", page, history: page.version === version ? id : null });
  }

  private post(message: ToWebview): void {
    if (this.isShown) void this.panel.webview.postMessage(message);
  }

  /** Gives the reason if what was asked is not done. */
  private async answer(message: FromWebview): Promise<string | undefined> {
    if (message.kind === "ready") {
      this.isShown = true;
      return undefined;
    }
    if (message.kind === "link") return openLink(this.uri, message.address, this.otherColumn());

    const document = await this.document();
    if (!document) return `${this.name} could not be opened.`;
    if (message.kind === "step") {
      const client = await this.server.client();
      if (!client) return NO_SERVER;
      return this.writer
        .write(client, document, message.step, message.history)
        .catch((error: unknown) => `That step was not written. ${String(error)}`);
    }
    if (message.kind !== "save") return this.writer.travel(document, message.kind);
    // VS Code itself says why a file could not be saved.
    await document.save();
    return undefined;
  }

  /** Where a file opens without covering the preview. */
  private otherColumn(): vscode.ViewColumn {
    const columns = vscode.window.tabGroups.all.map((group) => group.viewColumn);
    return columns.find((column) => column !== this.panel.viewColumn) ?? vscode.ViewColumn.Beside;
  }
}
