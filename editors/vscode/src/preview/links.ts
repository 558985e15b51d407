// Opens the files that a notebook's prose links to.

import * as vscode from "vscode";

/** `address` is a path from the notebook's folder. Gives the reason if nothing is opened. */
export async function openLink(
  notebook: vscode.Uri,
  address: string,
  column: vscode.ViewColumn,
): Promise<string | undefined> {
  if (notebook.scheme === "untitled")
    return "Save the notebook first: its links start at its folder.";

  const { path } = vscode.Uri.parse(new URL(address, notebook.toString()).href);
  const target = notebook.with({ path });
  const found = await vscode.workspace.fs.stat(target).then(undefined, () => undefined);
  if (!found) return `There is no file ${vscode.workspace.asRelativePath(target)}.`;

  await (found.type & vscode.FileType.Directory
    ? vscode.commands.executeCommand("revealInExplorer", target)
    : vscode.commands.executeCommand("vscode.open", target, column));
  return undefined;
}
