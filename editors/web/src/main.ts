// Puts the editor, the engine and the preview together.

import { acceptCompletion, moveCompletionSelection } from "@codemirror/autocomplete";
import { defaultKeymap, history, historyKeymap, redo, undo } from "@codemirror/commands";
import { lintGutter, lintKeymap, setDiagnostics } from "@codemirror/lint";
import { searchKeymap } from "@codemirror/search";
import { Compartment, EditorState, Transaction } from "@codemirror/state";
import { EditorView, type ViewUpdate, keymap, lineNumbers } from "@codemirror/view";

import { button, element } from "../../../src/render/page/script/dom.js";
import { Desk } from "./desk";
import { notice, tell } from "./dialogs";
import { Commands } from "./editor/commands";
import { decorate, decorations } from "./editor/decorations";
import { changeBetween } from "./editor/edits";
import { completions, diagnostic, hovers } from "./editor/popups";
import { Engine } from "./engine/engine";
import { engineModule } from "./engine/module";
import { Preview } from "./preview";
import { Status } from "./status";

/** The preview is drawn after a pause in typing, and jobs that end together are shown together. */
const PAUSE_MS = 120;

/** Runs a task once at a time. If it is wanted again meanwhile, it runs once more afterwards. */
function coalesced(task: () => Promise<unknown>): () => void {
  let [isRunning, isWanted] = [false, false];
  async function run(): Promise<void> {
    for (isRunning = true; isWanted; await task()) isWanted = false;
    isRunning = false;
  }
  return () => {
    isWanted = true;
    if (!isRunning) void run();
  };
}

async function main(): Promise<void> {
  const engine = new Engine(await engineModule());
  const view = new EditorView();
  const [commands, preview] = [new Commands(view, engine), new Preview(view, engine)];
  const status = new Status(view, engine);

  const paint = coalesced(() =>
    decorate(view, engine, ({ statement, help }, text) => {
      void commands.carryOut({ statement, help, text: text.toWellFormed() });
    }),
  );
  const draw = coalesced(() => preview.draw());
  let drawing: ReturnType<typeof setTimeout> | undefined;
  const check = coalesced(async () => {
    const reply = await engine.check();
    if (!reply) return;
    const { state } = view;
    view.dispatch(
      setDiagnostics(
        state,
        reply.problems.map((it) => diagnostic(it, state.doc)),
      ),
    );
    status.showChecked(reply);
    view.dom.dispatchEvent(new Event("checked"));
    paint();
    clearTimeout(drawing);
    drawing = setTimeout(draw, PAUSE_MS);
  });
  const checkSoon = coalesced(() => new Promise((done) => setTimeout(done, PAUSE_MS)).then(check));
  engine.addEventListener("progress", checkSoon);
  engine.addEventListener("fault", (event) => {
    status.showUnchecked();
    const reason = String((event as CustomEvent).detail);
    tell(`The engine has restarted, because ${reason}. Your text is as you left it.`);
  });

  function onUpdate(update: ViewUpdate): void {
    if (update.docChanged) {
      const text = update.state.doc.toString();
      engine.edit(text);
      preview.notice(update);
      check();
      if (!update.transactions.some((it) => it.annotation(Transaction.remote)))
        desk.change({ text });
    } else if (update.viewportChanged) {
      paint();
    }
  }

  const dark = matchMedia("(prefers-color-scheme: dark)");
  const theme = new Compartment();
  dark.addEventListener("change", () => {
    view.dispatch({ effects: theme.reconfigure(EditorView.darkTheme.of(dark.matches)) });
  });
  const keys = keymap.of([
    { key: "Mod-.", run: () => (void commands.offerActions(), true) },
    { key: "Shift-Alt-f", run: () => (void commands.format(), true) },
    { key: "Tab", run: (it) => acceptCompletion(it) || moveCompletionSelection(true)(it) },
    ...[defaultKeymap, historyKeymap, searchKeymap, lintKeymap].flat(),
  ]);
  const extensions = [
    [lineNumbers(), lintGutter(), history(), keys, EditorView.lineWrapping],
    [decorations, hovers(engine), completions(engine), EditorView.updateListener.of(onUpdate)],
    EditorView.contentAttributes.of({ "aria-label": "Notebook text", tabindex: "0" }),
  ];

  const desk = new Desk({
    open(doc) {
      const look = theme.of(EditorView.darkTheme.of(dark.matches));
      view.setState(EditorState.create({ doc, extensions: [extensions, look] }));
      commands.notebook++;
      engine.edit(doc);
      engine.stopped.clear();
      preview.notice();
      preview.element.scrollTop = 0;
      check();
    },
    follow(text) {
      const changes = changeBetween(view.state.doc.toString(), text);
      const annotations = [Transaction.remote.of(true), Transaction.addToHistory.of(false)];
      view.dispatch({ changes, annotations });
    },
    focus() {
      view.focus();
    },
    isMaster: () => engine.ask("isMaster", {}),
  });
  addEventListener("keydown", (event) => {
    if (event.key !== "s" || !(event.ctrlKey || event.metaKey)) return;
    event.preventDefault();
    desk.save();
  });

  const tools = element(
    "span",
    "group",
    button("", "Undo", () => undo(view)),
    button("", "Redo", () => redo(view)),
    button("", "Actions", () => void commands.offerActions()),
    button("", "Format", () => void commands.format()),
    button("", "Write results", () => void commands.carryOut()),
  );
  // A button that a pointer left focused would be pressed again by the next space that is typed.
  tools.addEventListener("click", ({ detail }) => {
    if (detail > 0) view.focus();
  });
  const header = element("header", "bar", element("b", "", "puz"), desk.element, tools);
  const panes = element("main", "", view.dom, preview.element);
  document.body.replaceChildren(header, notice, panes, status.element);
  await desk.start();
}

main().catch((error: unknown) => {
  document.body.textContent = `puz could not start in this browser: ${String(error)}`;
});
