// Makes the extension's edits one at a time. VS Code may apply two that are under way together
// although both were made for the same text, and the second then changes the wrong lines.

let last: Promise<unknown> = Promise.resolve();

/** `edit` must check the document's version itself, once its turn has come. */
export function inTurn<T>(edit: () => T | PromiseLike<T>): Promise<T> {
  const result = last.then(edit);
  last = result.catch(() => undefined);
  return result;
}
