// One notebook's preview: sends pages to the webview, and takes steps from it.

import { randomBytes } from "node:crypto";
import * as vscode from "vscode";

import { PREVIEW } from "../protocol";
import type { Server } from "../server";
import type { FromWebview, Step, ToWebview } from "./messages";
import { StepWriter } from "./steps";

export class Preview {
  private readonly writer: StepWriter;
  /** Steps and refreshes run one at a time, in order of arrival. */
  private queue = Promise.resolve();
  private refreshIsQueued = false;
  private isShown = false;

  constructor(
    readonly panel: vscode.WebviewPanel,
    private readonly document: vscode.TextDocument,
    private readonly server: Server,
    scripts: vscode.Uri,
  ) {
    this.writer = new StepWriter(document);
    const { webview } = panel;
    webview.options = { enableScripts: true, localResourceRoots: [scripts] };
    webview.html = shell(webview.asWebviewUri(vscode.Uri.joinPath(scripts, "webview.js")));
    webview.onDidReceiveMessage((message: FromWebview) => {
      this.enqueue(() => (message.kind === "ready" ? this.begin() : this.write(message)));
    });
    panel.onDidChangeViewState(() => {
      // A hidden webview is unloaded, and says "ready" again when it comes back.
      this.isShown = panel.visible;
    });
    panel.onDidDispose(() => (this.isShown = false));
  }

  refresh(): void {
    if (this.refreshIsQueued) return;
    this.refreshIsQueued = true;
    this.enqueue(() => {
      this.refreshIsQueued = false;
      return this.show();
    });
  }

  private enqueue(job: () => Promise<void>): void {
    this.queue = this.queue.then(job).catch((error: unknown) => {
      this.server.log.error(`preview: ${String(error)}`);
    });
  }

  private begin(): Promise<void> {
    this.isShown = true;
    return this.show();
  }

  private async show(): Promise<void> {
    if (!this.isShown) return;
    const uri = this.document.uri.toString();
    const client = await this.server.client();
    const page = await client?.sendRequest(PREVIEW, { textDocument: { uri } });
    if (!page) return;
    const message: ToWebview = { uri, page };
    void this.panel.webview.postMessage(message);
  }

  private async write(step: Step): Promise<void> {
    let isWritten = false;
    try {
      const client = await this.server.client();
      isWritten = client !== undefined && (await this.writer.write(client, step));
    } finally {
      if (!isWritten) {
        void vscode.window.showWarningMessage(
          "That step was not written into the notebook. Let the preview catch up, and try again.",
        );
      }
    }
  }
}

/** Only the page's own style and script may run, and nothing can be fetched. */
function shell(script: vscode.Uri): string {
  const nonce = randomBytes(16).toString("hex");
  const policy = [
    "default-src 'none'",
    `script-src 'nonce-${nonce}'`,
    `style-src 'nonce-${nonce}'`,
    "img-src data:",
  ].join("; ");
  return `<!doctype html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta http-equiv="Content-Security-Policy" content="${policy}">
<meta name="viewport" content="width=device-width, initial-scale=1">
</head>
<body><script nonce="${nonce}" src="${script.toString()}"></script></body>
</html>`;
}
