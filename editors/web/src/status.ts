// The line at the foot: what was found, and what is being searched for.

import { openLintPanel } from "@codemirror/lint";
import type { EditorView } from "@codemirror/view";

import { button, element } from "../../../src/render/page/script/dom.js";
import type { Engine } from "./engine/engine";
import type { Reply } from "./engine/protocol";

const counted = (count: number, noun: string) =>
  count > 0 ? [`${String(count)} ${noun}${count > 1 ? "s" : ""}`] : [];

export class Status {
  readonly element: HTMLElement;
  private readonly problems: HTMLButtonElement;
  private readonly search = Object.assign(element("span", ""), { role: "status" });
  private readonly stop: HTMLButtonElement;
  private readonly resume: HTMLButtonElement;

  constructor(
    view: EditorView,
    private readonly engine: Engine,
  ) {
    this.problems = button("problems", "Starting…", () => openLintPanel(view));
    this.stop = button("", "Stop", () => {
      engine.stop();
    });
    this.resume = button("", "Search again", () => {
      engine.resume();
    });
    this.element = element("footer", "", this.problems, this.search, this.stop, this.resume);
    for (const type of ["progress", "long"]) engine.addEventListener(type, this.showSearch);
    this.showSearch();
  }

  showChecked({ problems, isFinal }: Reply<"check">): void {
    const found = ["error", "warning"].flatMap((severity) =>
      counted(problems.filter((it) => it.severity === severity).length, severity),
    );
    const isWhole = isFinal && this.engine.stopped.size === 0;
    this.problems.textContent = (found.join(", ") || "No problems") + (isWhole ? "" : " so far");
  }

  showUnchecked(): void {
    this.problems.textContent = "Not checked";
  }

  private readonly showSearch = (): void => {
    const { job, stopped } = this.engine;
    const isLong = job?.isLong === true;
    this.stop.hidden = !isLong;
    this.resume.hidden = isLong || stopped.size === 0;
    const idle = stopped.size > 0 ? "A search was stopped." : "";
    this.search.textContent = isLong ? `Working out ${job.label}…` : idle;
  };
}
