// Hovers, completions and the messages of problems.

import { autocompletion, snippetCompletion } from "@codemirror/autocomplete";
import type { Diagnostic } from "@codemirror/lint";
import type { Extension, Text } from "@codemirror/state";
import { hoverTooltip } from "@codemirror/view";

import { element } from "../../../../src/render/page/script/dom.js";
import type { Engine } from "../engine/engine";
import type { Problem } from "../engine/protocol";
import { apply } from "./edits";

/** The engine has escaped whatever in it comes from the notebook. */
function card(html: string): HTMLElement {
  return Object.assign(element("div", "card"), { innerHTML: html });
}

/** CodeMirror wants braces round every place to fill in, and no `\` before a dollar sign. */
function template(snippet: string): string {
  return snippet.replace(/\\\$|\$(\d+)/g, (_, place?: string) => (place ? `\${${place}}` : "$"));
}

export function hovers(engine: Engine): Extension {
  return hoverTooltip(
    async (_, at) => {
      const hover = await engine.ask("hover", { at });
      if (!hover) return null;
      return { pos: hover.from, end: hover.to, create: () => ({ dom: card(hover.html) }) };
    },
    { hideOnChange: true },
  );
}

export function completions(engine: Engine): Extension {
  return autocompletion({
    icons: false,
    // Enter at the end of a finished line must start a new line, so nothing is chosen at first.
    selectOnOpen: false,
    override: [
      async (context) => {
        if (!context.explicit && !context.matchBefore(/[\p{L}_][\p{L}\p{N}_]*/u)) return null;
        context.addEventListener("abort", () => undefined, { onDocChange: true });
        const reply = await engine.ask("complete", { at: context.pos });
        if (!reply) return null;
        const options = reply.options.map(({ label, detail, html, snippet }) =>
          snippetCompletion(template(snippet), {
            label,
            detail: detail ?? undefined,
            info: html ? () => card(html) : undefined,
          }),
        );
        return { from: reply.from, options, filter: false };
      },
    ],
  });
}

/** Its fixes apply only to `doc`, the text that they were made for. */
export function diagnostic({ fixes, code, ...problem }: Problem, doc: Text): Diagnostic {
  return {
    ...problem,
    source: code,
    actions: fixes.map(({ title, edits }) => ({
      name: title,
      apply(view) {
        if (view.state.doc === doc) apply(view, edits);
        view.focus();
      },
    })),
  };
}
