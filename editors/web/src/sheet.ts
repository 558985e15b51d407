// A page that is drawn again piece by piece, so that a long one never holds up typing.

import { element } from "../../../src/render/page/script/dom.js";
import { fit } from "../../../src/render/page/script/fit.js";
import { enliven } from "../../../src/render/page/script/mount.js";

/** After this long, keys get their turn. */
const TURN_MS = 10;
const SECTION = "<section ";

interface Piece {
  html: string;
  nodes: ChildNode[];
}

export class Sheet {
  readonly element = element("article", "puz");
  /** Each reaches from one exercise or example to the next. */
  private readonly pieces: Piece[] = [];

  /** Returns whether it got to the end while the page was still wanted. */
  async show(body: string, isWanted: () => boolean): Promise<boolean> {
    const inside = body.slice(body.indexOf(">") + 1, body.lastIndexOf("</article>"));
    const all = inside.split(SECTION).map((rest, place) => (place > 0 ? SECTION + rest : rest));
    for (const { nodes } of this.pieces.splice(all.length)) for (const it of nodes) it.remove();
    let turnEnd = performance.now() + TURN_MS;
    for (const [place, html] of all.entries()) {
      if (this.pieces.at(place)?.html === html) continue;
      if (performance.now() > turnEnd) {
        await new Promise((resolve) => setTimeout(resolve));
        if (!isWanted()) return false;
        turnEnd = performance.now() + TURN_MS;
      }
      this.replace(place, html);
    }
    return true;
  }

  private replace(place: number, html: string): void {
    // The engine has escaped whatever comes from the notebook, and the page's policy runs no script.
    const { content } = Object.assign(element("template", ""), { innerHTML: html });
    const nodes = [...content.childNodes];
    this.element.insertBefore(content, this.pieces.at(place + 1)?.nodes[0] ?? null);
    for (const old of this.pieces.at(place)?.nodes ?? []) old.remove();
    this.pieces[place] = { html, nodes };
    enliven(this.element);
    for (const node of nodes) if (node instanceof Element) fit(node);
  }
}
