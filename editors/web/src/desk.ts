// The notebook that is open: choosing it, keeping it, saving it and sharing it.

import { button, element, isCopied, textField } from "../../../src/render/page/script/dom.js";
import { download, fileButton } from "../../../src/render/page/script/homework/files.js";
import { choose, notice, tell } from "./dialogs";
import * as library from "./library";
import type { Notebook } from "./library";
import { MOST_BYTES, hasNotebook, leaveLink, linkTo, linkedNotebook } from "./links";

declare const SAMPLES: (Notebook & { title: string })[];

const NOT_KEPT = "This browser is not keeping your work. Use “Save” before you leave this page.";
const DELETED = "This notebook was deleted in another tab. To keep it, change it or use “Save”.";
const MASTER =
  "This notebook is a master. Its seed, its secrets and its answers go with the link, " +
  "so do not give it to students.";
/** Some mail and chat programs cut off a longer link. */
const LONG_LINK = 8000;

export interface Editor {
  open(text: string): void;
  /** Takes the text that another tab has given the same notebook. */
  follow(text: string): void;
  focus(): void;
  isMaster(): Promise<boolean | undefined>;
}

export class Desk {
  readonly element: HTMLElement;
  private readonly menu = Object.assign(element("select", ""), { ariaLabel: "Notebook" });
  private readonly name = Object.assign(textField("name"), { ariaLabel: "Name" });
  private notebook: Notebook = SAMPLES[0];
  /** Notebooks that the browser would not keep last as long as the page. */
  private readonly unkept = new Map<string, Notebook>();

  constructor(private readonly editor: Editor) {
    this.element = element(
      "span",
      "group",
      this.menu,
      this.name,
      button("", "New", () => {
        this.open({ name: "untitled.puz", text: "" });
        editor.focus();
      }),
      fileButton("Open", this.openFile),
      button("", "Save", this.save),
      button("", "Share", () => void this.share()),
      button("", "Delete", () => void this.delete()),
    );
    this.menu.addEventListener("change", () => {
      this.open(this.find(this.menu.value) ?? this.notebook);
    });
    this.name.addEventListener("input", () => {
      this.change({ name: this.name.value });
    });
    addEventListener("hashchange", () => void this.followLink());
    for (const type of ["storage", "focus"]) addEventListener(type, this.followOtherTabs);
    addEventListener("beforeunload", (event) => {
      if (this.unkept.size > 0) event.preventDefault();
    });
  }

  async start(): Promise<void> {
    if (!(await this.followLink())) this.open(this.find(library.lastPlace()) ?? SAMPLES[0], false);
  }

  /** The first change to a sample or a shared notebook makes a copy that is the user's own. */
  change(part: Partial<Notebook>): void {
    const { id = library.newId(), name } = this.notebook;
    const isNew = id !== this.notebook.id;
    this.notebook = { ...this.notebook, ...part, id };
    if (library.keep(id, this.notebook)) {
      this.unkept.delete(id);
    } else {
      if (!this.unkept.has(id)) tell(NOT_KEPT);
      this.unkept.set(id, this.notebook);
    }
    if (isNew) {
      leaveLink();
      library.rememberPlace(id);
    }
    if (isNew || name !== this.notebook.name) this.list();
  }

  readonly save = (): void => {
    const { name, text, hasReturns } = this.notebook;
    const stem = name.trim().replace(/\.puz$/i, "") || "untitled";
    download(`${stem}.puz`, hasReturns ? text.replaceAll("\n", "\r\n") : text);
  };

  private find(place: string): Notebook | undefined {
    const sample = SAMPLES.find(({ name }) => name === place);
    return sample ?? this.unkept.get(place) ?? library.load(place);
  }

  private open(notebook: Notebook, isChosen = true): void {
    this.notebook = { ...notebook, text: notebook.text.replace(/\r\n?/g, "\n") };
    this.name.value = notebook.name;
    if (isChosen) {
      leaveLink();
      library.rememberPlace(notebook.id ?? notebook.name);
      notice.replaceChildren();
    }
    if (this.unkept.has(notebook.id ?? "")) tell(NOT_KEPT);
    this.editor.open(this.notebook.text);
    this.list();
  }

  private list(): void {
    const { id, name, text } = this.notebook;
    const byId = new Map([...library.all(), ...this.unkept.values()].map((it) => [it.id, it]));
    const own = [...byId.values()];
    const group = (label: string, options: HTMLOptionElement[]) =>
      Object.assign(element("optgroup", "", ...options), { label, hidden: options.length === 0 });
    const isSample = !id && SAMPLES.some((it) => it.name === name && it.text === text);
    this.menu.replaceChildren(
      ...(id || isSample ? [] : [new Option(name, "")]),
      group(
        "Yours",
        own.map((it, place) => {
          const older = own.slice(place + 1).filter((other) => other.name === it.name).length;
          return new Option(older > 0 ? `${it.name} (${String(older + 1)})` : it.name, it.id);
        }),
      ),
      group(
        "Samples",
        SAMPLES.map((it) => new Option(it.title, it.name)),
      ),
    );
    this.menu.value = id ?? (isSample ? name : "");
    document.title = `${name} – puz`;
  }

  private readonly openFile = (text: string, name: string): void => {
    if (text.length > MOST_BYTES || text.includes("\0")) {
      tell(`${name} is not a notebook: it is too large, or it is not plain text.`);
      return;
    }
    this.open({ name, text, hasReturns: text.includes("\r\n") });
    if (text.includes("\uFFFD")) {
      tell(`Some of ${name} is not UTF-8, and is shown as “\uFFFD”. Your file has not changed.`);
    }
    this.change({});
  };

  private readonly followOtherTabs = (): void => {
    const { id, text } = this.notebook;
    const wasKept = id !== undefined && !this.unkept.has(id);
    const kept = wasKept ? library.load(id) : undefined;
    if (wasKept && !kept) {
      this.unkept.set(id, this.notebook);
      tell(DELETED);
    } else if (kept) {
      this.notebook = kept;
      this.name.value = kept.name;
      if (kept.text !== text) this.editor.follow(kept.text);
    }
    this.list();
  };

  /** Returns whether a notebook was opened. */
  private async followLink(): Promise<boolean> {
    if (!hasNotebook()) return false;
    const notebook = await linkedNotebook();
    if (notebook) this.open(notebook, false);
    tell(
      notebook
        ? "Someone shared this notebook with you. If you change it, you get your own copy."
        : "The notebook in this link cannot be read, so it is not the one below. The link may have been cut short.",
    );
    return notebook !== undefined;
  }

  private async share(): Promise<void> {
    const notebook = this.notebook;
    // Where the engine cannot tell, the warning does no harm.
    const mayBeMaster = (await this.editor.isMaster()) ?? true;
    if (mayBeMaster && (await choose(MASTER, ["Share it all the same"])) === undefined) return;
    const link = await linkTo(notebook);
    const field = Object.assign(textField("link", link), { readOnly: true, ariaLabel: "Link" });
    const notes = [
      (await isCopied(link)) ? "The link is copied." : "Copy this link.",
      location.protocol === "file:" && "It works only where puz.html is at the same address.",
      link.length > LONG_LINK && "It is long, and some programs may cut it short.",
    ];
    tell(`${notes.filter(Boolean).join(" ")} `, field);
    field.select();
  }

  private async delete(): Promise<void> {
    const { id, name } = this.notebook;
    if (!id) {
      tell("This is not one of your own notebooks, so there is nothing to delete.");
    } else if ((await choose(`Delete ${name} from this browser?`, ["Delete it"])) !== undefined) {
      library.forget(id);
      this.unkept.delete(id);
      this.open(library.all().at(0) ?? SAMPLES[0]);
    }
  }
}
