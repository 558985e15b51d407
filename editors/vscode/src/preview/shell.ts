// The document that a preview's webview starts with.

import { randomBytes } from "node:crypto";
import * as vscode from "vscode";

/** Only our own styles and scripts may run, and nothing can be fetched. */
export function shell(webview: vscode.Webview, folder: vscode.Uri): string {
  const file = (name: string) => webview.asWebviewUri(vscode.Uri.joinPath(folder, name)).toString();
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
<link nonce="${nonce}" rel="stylesheet" href="${file("webview.css")}">
</head>
<body><script nonce="${nonce}" src="${file("webview.js")}"></script></body>
</html>`;
}
