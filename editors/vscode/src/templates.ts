// Offers the file templates as completions, but only in a file that has nothing in it yet.
// They have no prefix in snippets.json, since VS Code would offer a prefix on every line.

import * as vscode from "vscode";

import templates from "../snippets.json";

export function offerTemplates(): vscode.Disposable {
  return vscode.languages.registerCompletionItemProvider("puz", {
    provideCompletionItems(document, position) {
      const word = document.getWordRangeAtPosition(position);
      if (document.getText().trim() !== (word ? document.getText(word) : "")) return [];
      return Object.entries(templates).map(([label, { description, body }]) => {
        const item = new vscode.CompletionItem(label, vscode.CompletionItemKind.File);
        item.detail = description;
        item.insertText = new vscode.SnippetString(body.join("\n"));
        // After the keywords, so that `m` and Tab does not start a whole game.
        item.sortText = `z${label}`;
        return item;
      });
    },
  });
}
