// Starts, configures and stops the language server.

import { homedir } from "node:os";
import * as vscode from "vscode";
import { DidChangeConfigurationNotification, LanguageClient } from "vscode-languageclient/node";

import { findExecutable } from "./executable";
import { ANALYSED, type Settings } from "./protocol";

export class Server {
  readonly log = vscode.window.createOutputChannel("puz", { log: true });
  private readonly changed = new vscode.EventEmitter<string>();
  /** Restarts are chained on this, so that two servers never run at once. */
  private current = Promise.resolve<LanguageClient | undefined>(undefined);

  /** Fires with the URI of a document whose text or results have changed on the server. */
  readonly onChanged = this.changed.event;

  constructor(private readonly context: vscode.ExtensionContext) {
    context.subscriptions.push(
      this.log,
      this.changed,
      vscode.workspace.onDidChangeConfiguration((change) => this.reconfigure(change)),
      vscode.workspace.onDidGrantWorkspaceTrust(() => this.restart()),
    );
  }

  /** The running client, once any start in progress has ended. */
  async client(): Promise<LanguageClient | undefined> {
    const client = await this.current;
    return client?.isRunning() ? client : undefined;
  }

  async restart(): Promise<void> {
    this.current = this.stop().then(() => this.start());
    await this.current;
  }

  async stop(): Promise<void> {
    try {
      await (await this.client())?.dispose();
    } catch (error) {
      // The client kills a server that does not stop in time.
      this.log.warn(String(error));
    }
  }

  private async start(): Promise<LanguageClient | undefined> {
    const setting = vscode.workspace.getConfiguration("puz").get<string | null>("path") ?? "";
    const command = findExecutable({
      setting,
      extension: this.context.extensionPath,
      searchPath: process.env.PATH ?? "",
      home: homedir(),
      workspace: vscode.workspace.isTrusted
        ? vscode.workspace.workspaceFolders?.[0]?.uri.fsPath
        : undefined,
    });
    if (command === undefined) {
      void this.explainMissing(setting);
      return undefined;
    }

    this.log.info(`starting ${command}`);
    const client = new LanguageClient(
      "puz",
      { command, args: ["lsp"] },
      {
        documentSelector: ["file", "untitled"].map((scheme) => ({ scheme, language: "puz" })),
        initializationOptions: settings,
        outputChannel: this.log,
        // Only once the server has the new text is it worth asking about.
        middleware: {
          didOpen: async (document, send) => {
            await send(document);
            this.changed.fire(document.uri.toString());
          },
          didChange: async (change, send) => {
            await send(change);
            this.changed.fire(change.document.uri.toString());
          },
        },
      },
    );
    client.onNotification(ANALYSED, ({ uri }) => {
      this.changed.fire(vscode.Uri.parse(uri).toString());
    });
    // The client tells the user why it could not start.
    return client.start().then(
      () => client,
      () => undefined,
    );
  }

  private async reconfigure(change: vscode.ConfigurationChangeEvent): Promise<void> {
    if (change.affectsConfiguration("puz.path")) {
      await this.restart();
    } else if (change.affectsConfiguration("puz")) {
      const client = await this.client();
      await client?.sendNotification(DidChangeConfigurationNotification.type, {
        settings: { puz: settings() },
      });
    }
  }

  private async explainMissing(setting: string): Promise<void> {
    const message =
      setting.trim() === ""
        ? "The puz program was not found. Install the .vsix file made for this kind of computer, " +
          "which has it inside, or run “cargo install --path . --locked” in puz's source folder."
        : "The setting puz.path does not name a program. Correct it, or empty it to let puz be found.";
    const choice = await vscode.window.showErrorMessage(message, "Open Setting", "Try Again");
    if (choice === "Open Setting") {
      await vscode.commands.executeCommand("workbench.action.openSettings", "puz.path");
    } else if (choice === "Try Again") {
      await this.restart();
    }
  }
}

function settings(): Settings {
  const section = vscode.workspace.getConfiguration("puz");
  return { hover: section.get("hover", "svg"), effort: section.get("effort", 1), preview: true };
}
