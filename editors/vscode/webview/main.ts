// Runs inside the preview: shows the pages that the extension sends, and reports the user's steps.

import type {
  Drawn,
  FromWebview,
  Page,
  SavedState,
  Status,
  Step,
  ToWebview,
} from "../src/preview/messages";
import { Toolbar } from "./toolbar";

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
    "puz-step": CustomEvent<Step>;
  }
}

const editor = acquireVsCodeApi();
const nonce = document.currentScript?.nonce ?? "";
const toolbar = new Toolbar((kind) => {
  editor.postMessage({ kind });
});
const notice = Object.assign(document.createElement("p"), { className: "notice", hidden: true });
const root = document.createElement("div");
document.body.append(toolbar.element, notice, root);

let shown: Drawn | undefined;
let waiting: Drawn | undefined;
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
}

function showStatus(status: Status): void {
  toolbar.enable(status.tools);
  notice.textContent = status.notice;
  notice.hidden = status.notice === null;
  root.hidden = !notice.hidden;
  editor.setState({ uri: status.uri, scroll: editor.getState()?.scroll ?? 0 });
}

function install({ style, script }: Page): void {
  document.head.append(
    Object.assign(document.createElement("style"), { nonce, textContent: style }),
    Object.assign(document.createElement("script"), { nonce, textContent: script }),
  );
}

window.addEventListener("message", ({ data }: MessageEvent<ToWebview>) => {
  if (data.kind === "status") showStatus(data);
  else waiting = data;
  showWhenIdle();
});
window.addEventListener("scroll", () => {
  const state = editor.getState();
  if (shown && state) editor.setState({ ...state, scroll: window.scrollY });
});
window.addEventListener("pointerdown", () => (isPointerDown = true), true);
for (const release of ["pointerup", "pointercancel", "contextmenu", "blur"]) {
  window.addEventListener(release, () => {
    isPointerDown = false;
    // The click comes after the release.
    setTimeout(showWhenIdle);
  });
}
document.addEventListener("puz-step", ({ detail: step }) => {
  if (shown) editor.postMessage({ kind: "step", step, history: shown.history });
});
// VS Code opens web addresses and anchors, but would look for a file on the webview's own site.
root.addEventListener("click", (event) => {
  const link = event.target instanceof Element ? event.target.closest("a") : null;
  const address = link?.getAttribute("href");
  if (!address || address.startsWith("#") || URL.canParse(address)) return;
  event.preventDefault();
  event.stopPropagation();
  editor.postMessage({ kind: "link", address });
});
editor.postMessage({ kind: "ready" });
