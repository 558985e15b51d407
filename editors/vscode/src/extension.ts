// The extension's entry points and commands.

import * as vscode from "vscode";

import { Previews } from "./preview/previews";
import { WRITE_RESULTS } from "./protocol";
import { Server } from "./server";
import { offerTemplates } from "./templates";

let running: Server | undefined;

export function activate(context: vscode.ExtensionContext): void {
  const server = (running = new Server(context));
  const previews = new Previews(context, server);

  /** A button in an editor's title passes that editor's URI. The palette and keys pass nothing. */
  const notebookCommand = (id: string, run: (uri: vscode.Uri) => unknown) =>
    vscode.commands.registerCommand(id, async (given: unknown) => {
      const uri =
        given instanceof vscode.Uri ? given : vscode.window.activeTextEditor?.document.uri;
      if (uri === undefined) return;
      // Trying again either works or says what is wrong.
      if (!(await server.client())) await server.restart();
      if (await server.client()) await run(uri);
    });

  context.subscriptions.push(
    vscode.commands.registerCommand("puz.restart", () => server.restart()),
    notebookCommand("puz.openPreview", (uri) => {
      previews.open(uri);
    }),
    notebookCommand("puz.updateResults", (uri) =>
      vscode.commands.executeCommand(WRITE_RESULTS, uri.toString()),
    ),
    offerTemplates(),
  );
  void server.restart();
}

export async function deactivate(): Promise<void> {
  await running?.stop();
}
