// Starts, configures and stops the language server.

import { homedir } from "node:os";
import * as vscode from "vscode";
import { CancellationToken, DidChangeConfigurationNotification } from "vscode-languageclient/node";

import { Client } from "./client";
import { findExecutable } from "./executable";
import { ANALYSED, type Settings } from "./protocol";
import { inTurn } from "./turns";

/** After so many milliseconds of silence the user is told, though the program may yet answer. */
const SLOW_START = 15_000;

export class Server {
  readonly log = vscode.window.createOutputChannel("puz", { log: true });
  private readonly changed = new vscode.EventEmitter<string>();
  private latest: Client | undefined;
  /** Settles when the latest restart has ended, however it went. */
  private settled = Promise.resolve();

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
  async client(): Promise<Client | undefined> {
    const awaited = this.settled;
    await awaited;
    if (awaited !== this.settled) return this.client();
    return this.latest?.isRunning() ? this.latest : undefined;
  }

  /** It does not wait for an earlier start, which may never end. */
  restart(): Promise<void> {
    // Of restarts that overlap, only the last starts a server.
    const turn: Promise<void> = this.stop().then(() =>
      this.settled === turn ? this.start() : undefined,
    );
    return (this.settled = turn);
  }

  async stop(): Promise<void> {
    await this.latest?.end();
  }

  private async start(): Promise<void> {
    const command = this.find();
    if (command === undefined) return;

    this.log.info(`starting ${command}`);
    const client = (this.latest = this.connect(command));
    const notice = setTimeout(() => {
      void this.complain(`${command} has not answered. Check that it is the puz program.`);
    }, SLOW_START);
    const outcome = await client.launch();
    clearTimeout(notice);
    if (outcome === "failed") {
      void this.complain(`${command} could not be started. Check that it is the puz program.`);
    }
  }

  private find(): string | undefined {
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
    if (command === undefined) void this.complain(whyMissing(setting));
    return command;
  }

  private connect(command: string): Client {
    const client = new Client(command, {
      documentSelector: ["file", "untitled"].map((scheme) => ({ scheme, language: "puz" })),
      initializationOptions: settings,
      outputChannel: this.log,
      middleware: {
        workspace: {
          handleApplyEdit: (edit, apply) => inTurn(() => apply(edit, CancellationToken.None)),
        },
        // Only once the server has the new text is it worth asking about.
        didOpen: async (document, send) => {
          await send(document);
          this.changed.fire(document.uri.toString());
        },
        didChange: async (change, send) => {
          await send(change);
          this.changed.fire(change.document.uri.toString());
        },
      },
    });
    client.onNotification(ANALYSED, ({ uri }) => {
      this.changed.fire(vscode.Uri.parse(uri).toString());
    });
    return client;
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

  private async complain(message: string): Promise<void> {
    const choice = await vscode.window.showErrorMessage(message, "Open Setting", "Try Again");
    if (choice === "Open Setting") {
      await vscode.commands.executeCommand("workbench.action.openSettings", "puz.path");
    } else if (choice === "Try Again") {
      await this.restart();
    }
  }
}

function whyMissing(setting: string): string {
  return setting.trim() === ""
    ? "The puz program was not found. Install the .vsix file made for this kind of computer, " +
        "which has it inside, or run “cargo install --path . --locked” in puz's source folder."
    : "The setting puz.path does not name a program. Correct it, or empty it to let puz be found.";
}

function settings(): Settings {
  const section = vscode.workspace.getConfiguration("puz");
  return { hover: section.get("hover", "svg"), effort: section.get("effort", 1), preview: true };
}
