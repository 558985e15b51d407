// The texts that a notebook has gone through by steps alone.

/** So many steps can be undone. */
const DEPTH = 200;

/**
 * Steps add no statement, so all these texts number their tasks alike, and a click on the page of
 * one is good for any other. Typing starts a new history, so that Undo never takes typing back.
 */
export class History {
  private texts: string[] = [];
  private count = 0;

  /** A number that two texts share if only steps lie between them. */
  id(text: string): number {
    if (!this.texts.includes(text)) {
      this.texts = [text];
      this.count += 1;
    }
    return this.count;
  }

  /** Notes a step from a text of this history. What was undone can then not be redone. */
  add(before: string, after: string): void {
    this.texts = [...this.texts.slice(0, this.texts.indexOf(before) + 1), after].slice(-DEPTH - 1);
  }

  /** The text one step before or after this one. */
  neighbour(text: string, way: "undo" | "redo"): string | undefined {
    const place = this.texts.indexOf(text);
    return place < 0 ? undefined : this.texts[place + (way === "undo" ? -1 : 1)];
  }
}

/** The one replacement of whole lines, by offsets, that turns a text into another. */
export function difference(from: string, to: string): { start: number; end: number; text: string } {
  const [old, fresh] = [from.split(/(?<=\n)/), to.split(/(?<=\n)/)];
  const shorter = Math.min(old.length, fresh.length);
  let [head, tail] = [0, 0];
  while (head < shorter && old[head] === fresh[head]) head += 1;
  while (head + tail < shorter && old.at(-1 - tail) === fresh.at(-1 - tail)) tail += 1;
  return {
    start: old.slice(0, head).join("").length,
    end: old.slice(0, old.length - tail).join("").length,
    text: fresh.slice(head, fresh.length - tail).join(""),
  };
}
