// A language server that refuses to write results, with the protocol's code for a failed request.

import process from "node:process";

import { createProtocolConnection, ResponseError } from "vscode-languageserver-protocol/node";

const connection = createProtocolConnection(process.stdin, process.stdout);
connection.onRequest("initialize", () => ({
  capabilities: { executeCommandProvider: { commands: ["puz.writeResults"] } },
}));
connection.onRequest("workspace/executeCommand", () => new ResponseError(-32803, "Not today."));
connection.listen();
