// What the puz server adds to the Language Server Protocol.

import {
  NotificationType,
  RequestType,
  type TextDocumentIdentifier,
  type WorkspaceEdit,
} from "vscode-languageclient/node";

import type { Page, Step } from "./preview/messages";

export interface Settings {
  hover: "svg" | "text";
  effort: number;
  preview: boolean;
}

interface InDocument {
  textDocument: TextDocumentIdentifier;
}

export const WRITE_RESULTS = "puz.writeResults";

/** A search has ended, so the same text has new results. */
export const ANALYSED = new NotificationType<{ uri: string; version: number }>("puz/analysed");

export const PREVIEW = new RequestType<InDocument, Page | null, void>("puz/preview");

/** Gives null if the version is not the document's present one, or the task cannot take the step. */
export const STEP = new RequestType<
  InDocument & Step & { version: number },
  WorkspaceEdit | null,
  void
>("puz/step");
