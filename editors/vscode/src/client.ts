// One run of the language server, from its start to its end.

import {
  CloseAction,
  type ErrorHandler,
  LanguageClient,
  type LanguageClientOptions,
  RevealOutputChannelOn,
} from "vscode-languageclient/node";

export class Client extends LanguageClient {
  /** From the server's first answer until it is told to end. */
  private isInService = false;
  private giveUp: (() => void) | undefined;

  constructor(command: string, options: LanguageClientOptions) {
    super(
      "puz",
      { command, args: ["lsp"] },
      {
        ...options,
        // The library's own notices quote the protocol's methods and codes. They belong in the log.
        revealOutputChannelOn: RevealOutputChannelOn.Never,
        initializationFailedHandler: () => false,
      },
    );
  }

  /** Settles once the server has answered, has failed to, or has been ended while it was silent. */
  launch(): Promise<"running" | "failed" | "ended"> {
    return new Promise((resolve) => {
      this.giveUp = () => {
        resolve("ended");
      };
      this.start().then(
        () => {
          this.isInService = true;
          resolve("running");
        },
        () => {
          resolve("failed");
        },
      );
    });
  }

  /** The library kills a program that does not stop when asked, or that never answered. */
  async end(): Promise<void> {
    this.isInService = false;
    this.giveUp?.();
    await this.dispose().catch((error: unknown) => {
      this.warn("The server did not stop by itself.", error, false);
    });
  }

  /** A server that crashes is started again, but a program that never answered is not. */
  override createDefaultErrorHandler(maxRestartCount?: number): ErrorHandler {
    const usual = super.createDefaultErrorHandler(maxRestartCount);
    return {
      error: (...details) => usual.error(...details),
      closed: () => (this.isInService ? usual.closed() : { action: CloseAction.DoNotRestart }),
    };
  }

  /** Whoever launches or ends the server tells the user how that went. */
  override error(message: string, data?: unknown, isShown: boolean | "force" = true): void {
    super.error(message, data, this.isInService && isShown);
  }
}
