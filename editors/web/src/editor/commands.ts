// What the buttons above the editor do to the text.

import type { EditorView } from "@codemirror/view";

import { choose, tell } from "../dialogs";
import type { Engine } from "../engine/engine";
import type { Params } from "../engine/protocol";
import { apply } from "./edits";

export class Commands {
  /** It counts the notebooks that were opened, since a command must not reach into a later one. */
  notebook = 0;

  constructor(
    private readonly view: EditorView,
    private readonly engine: Engine,
  ) {}

  /** Helps with a task, or else writes the results. The user may type while it waits. */
  async carryOut(task?: Params<"command">["task"]): Promise<void> {
    const notebook = this.notebook;
    // Without a search that was stopped, it could say that a task has no better answer.
    this.engine.resume();
    const reply = await this.engine.waitFor("command", () => ({ task }));
    if (!reply || notebook !== this.notebook) return;
    if (reply === "stopped") tell("Nothing was written, because the search was stopped.");
    else if ("message" in reply) tell(reply.message);
    else apply(this.view, reply.edits);
  }

  async format(): Promise<void> {
    const edits = await this.engine.ask("format", {});
    if (edits?.length === 0) tell("The notebook is tidy already.");
    else if (edits) apply(this.view, edits);
  }

  /** Offers what can be done at the cursor. */
  async offerActions(): Promise<void> {
    const { doc, selection } = this.view.state;
    const { from, to } = selection.main;
    const actions = await this.engine.waitFor("actions", () => ({ from, to }));
    // A menu that opened after the user had typed on would take their keys.
    if (!actions || this.view.state.doc !== doc) return;
    if (actions === "stopped" || (actions.length === 0 && this.engine.stopped.size > 0)) {
      tell("Nothing can be offered here, perhaps because a search was stopped.");
      return;
    }
    if (actions.length === 0) {
      tell("There is nothing to do here. Put the cursor on a task, a step or a problem.");
      return;
    }
    const titles = actions.map(({ title }) => title);
    const chosen = await choose("What should puz do here?", titles);
    if (chosen !== undefined && this.view.state.doc === doc)
      apply(this.view, actions[chosen].edits);
    this.view.focus();
  }
}
