// Colours, notes after lines of work, and the buttons after a task, all as the engine gives them.

import { StateEffect, StateField } from "@codemirror/state";
import { Decoration, type DecorationSet, EditorView, WidgetType } from "@codemirror/view";

import { button, element } from "../../../../src/render/page/script/dom.js";
import type { Engine } from "../engine/engine";
import type { Lens } from "../engine/protocol";

const replace = StateEffect.define<DecorationSet>();

/** Until the engine has answered, the old ones move with the text. */
export const decorations = StateField.define<DecorationSet>({
  create: () => Decoration.none,
  update: (old, change) =>
    change.effects.find((effect) => effect.is(replace))?.value ?? old.map(change.changes),
  provide: (field) => EditorView.decorations.from(field),
});

class Note extends WidgetType {
  constructor(
    private readonly words: string,
    private readonly action?: () => void,
  ) {
    super();
  }

  /** A button is made anew, since it stands for a task in one version of the text. */
  override eq(other: Note): boolean {
    return this.words === other.words && !this.action && !other.action;
  }

  toDOM(): HTMLElement {
    const { words, action } = this;
    if (!action) return element("span", "note", words);
    const made = Object.assign(
      button("lens", words, () => undefined),
      { tabIndex: -1 },
    );
    // It acts at once, because it may be replaced before the mouse comes up.
    made.addEventListener("mousedown", (event) => {
      event.preventDefault();
      if (event.button === 0) action();
    });
    return made;
  }
}

/** `use` gets the text that the lens was made for. */
export async function decorate(
  view: EditorView,
  engine: Engine,
  use: (lens: Lens, text: string) => void,
): Promise<void> {
  const { doc } = view.state;
  const reply = await engine.ask("decorations", { ...view.viewport });
  if (!reply) return;
  const note = (at: number, widget: Note, side: number) =>
    Decoration.widget({ widget, side }).range(at);
  const lensNote = (lens: Lens) =>
    new Note(lens.title, () => {
      use(lens, doc.toString());
    });
  const all = [
    ...reply.colours.map(([from, to, name]) => Decoration.mark({ class: name }).range(from, to)),
    ...reply.hints.map(([at, words]) => note(at, new Note(words), 1)),
    ...reply.lenses.map((lens, place) => note(doc.lineAt(lens.at).to, lensNote(lens), 2 + place)),
  ];
  view.dispatch({ effects: replace.of(Decoration.set(all, true)) });
}
