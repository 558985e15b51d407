// Runs inside the preview: shows the pages that the extension sends, and reports the user's steps.

import type { FromWebview, Page, SavedState, Step, ToWebview } from "../src/preview/messages";

declare function acquireVsCodeApi(): {
  postMessage(message: FromWebview): void;
  getState(): SavedState | undefined;
  setState(state: SavedState): void;
};

declare global {
  interface Window {
    /** Defined by the page's own script. */
    puzPage: { mount(root: HTMLElement): void };
  }
  interface DocumentEventMap {
    "puz-step": CustomEvent<Omit<Step, "version">>;
  }
}

const editor = acquireVsCodeApi();
const nonce = document.currentScript?.nonce ?? "";
const root = document.body.appendChild(document.createElement("div"));

let shown: ToWebview | undefined;
let waiting: ToWebview | undefined;
let isPointerDown = false;

/** A click is lost if its target is replaced before the button comes up. */
function showWhenIdle(): void {
  if (!waiting || isPointerDown) return;
  const update = waiting;
  waiting = undefined;

  const scroll = shown ? window.scrollY : (editor.getState()?.scroll ?? 0);
  if (!shown) install(update.page);
  if (update.page.body !== shown?.page.body) {
    root.innerHTML = update.page.body;
    window.puzPage.mount(root);
    window.scrollTo({ top: scroll, behavior: "instant" });
  }
  shown = update;
  save();
}

function install({ style, script }: Page): void {
  document.head.append(
    Object.assign(document.createElement("style"), { nonce, textContent: style }),
    Object.assign(document.createElement("script"), { nonce, textContent: script }),
  );
}

function save(): void {
  if (shown) editor.setState({ uri: shown.uri, scroll: window.scrollY });
}

window.addEventListener("message", ({ data }: MessageEvent<ToWebview>) => {
  waiting = data;
  showWhenIdle();
});
window.addEventListener("scroll", save);
window.addEventListener("pointerdown", () => (isPointerDown = true), true);
for (const release of ["pointerup", "pointercancel", "contextmenu", "blur"]) {
  window.addEventListener(release, () => {
    isPointerDown = false;
    // The click comes after the release.
    setTimeout(showWhenIdle);
  });
}
document.addEventListener("puz-step", ({ detail: { statement, step } }) => {
  if (!shown) return;
  editor.postMessage({ kind: "step", version: shown.page.version, statement, step });
});
editor.postMessage({ kind: "ready" });
