// The notebook as a page beside the editor. A step that is made on it is written into the text.

import type { EditorView, ViewUpdate } from "@codemirror/view";

import { element } from "../../../src/render/page/script/dom.js";
import { tell } from "./dialogs";
import { Sheet } from "./sheet";
import { apply } from "./editor/edits";
import type { Engine } from "./engine/engine";
import type { Params } from "./engine/protocol";

declare global {
  interface DocumentEventMap {
    "puz-step": CustomEvent<Params<"step">>;
  }
}

const STEP = "input.step";

export class Preview {
  private readonly sheet = new Sheet();
  readonly element = Object.assign(element("section", "preview", this.sheet.element), {
    ariaLabel: "Preview",
    tabIndex: 0,
  });
  private body = "";
  /** Whether each task still has the place that the page gives it. A step changes none. */
  private isCurrent = false;
  private steps = Promise.resolve();
  /** A click is lost if its target is replaced before the button comes up. */
  private released = Promise.resolve();

  constructor(
    private readonly view: EditorView,
    private readonly engine: Engine,
  ) {
    document.addEventListener("puz-step", ({ detail }) => {
      const { body, isCurrent } = this;
      this.steps = this.steps.then(() => this.write(detail, isCurrent ? undefined : body));
    });
    this.element.addEventListener("pointerdown", () => {
      this.released = new Promise((resolve) => {
        const listening = new AbortController();
        const release = () => {
          listening.abort();
          setTimeout(resolve);
        };
        for (const type of ["pointerup", "pointercancel", "contextmenu", "blur", "change"]) {
          addEventListener(type, release, listening);
        }
      });
    });
    this.element.addEventListener("click", ({ target }) => {
      const link = target instanceof Element ? target.closest("a") : null;
      if (link && !link.getAttribute("href")?.startsWith("#")) link.target = "_blank";
    });
  }

  notice(update?: ViewUpdate): void {
    const isStep = update?.transactions.every((it) => !it.docChanged || it.isUserEvent(STEP));
    this.isCurrent &&= Boolean(isStep);
  }

  async draw(): Promise<void> {
    const { doc } = this.view.state;
    const body = await this.engine.ask("preview", {});
    await this.released;
    if (body === undefined || doc !== this.view.state.doc) return;
    const isWanted = () => doc === this.view.state.doc;
    // Half of one page and half of another is equal to no page.
    this.body = "?";
    if (!(await this.sheet.show(body, isWanted))) return;
    this.body = body;
    this.isCurrent = true;
  }

  /** A page that was drawn before the last edit will do, if it would be drawn the same now. */
  private async write(step: Params<"step">, oldBody?: string): Promise<void> {
    const fits = oldBody ? oldBody === (await this.engine.ask("preview", {})) : this.isCurrent;
    const edits = fits && (await this.engine.ask("step", step));
    if (edits) apply(this.view, edits, STEP);
    else tell("That step was not written, because the notebook has changed. Try it again.");
  }
}
