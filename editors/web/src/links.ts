// A notebook in the fragment of a link, which a browser sends to no server.

import type { Notebook } from "./library";
import { bytesOf, packed, unpacked } from "./packing";

/** The engine would refuse a larger one. */
export const MOST_BYTES = 32 << 20;

const fragment = () => new URLSearchParams(location.hash.slice(1));

export const hasNotebook = (): boolean => fragment().has("notebook");

export async function linkTo({ name, text }: Notebook): Promise<string> {
  const notebook = (await packed(text)).replaceAll("+", "-").replaceAll("/", "_");
  const parts = new URLSearchParams({ name, notebook: notebook.replaceAll("=", "") });
  return `${location.href.split("#")[0]}#${parts.toString()}`;
}

/** There is none if the link is damaged. */
export async function linkedNotebook(): Promise<Notebook | undefined> {
  const [name, notebook] = ["name", "notebook"].map((key) => fragment().get(key));
  try {
    // A link in a sentence may take the full stop or the bracket after it along.
    const base64 = /^[\w-]*/.exec(notebook ?? "")?.[0] ?? "";
    const bytes = bytesOf(base64.replaceAll("-", "+").replaceAll("_", "/"));
    return { name: name ?? "shared.puz", text: await unpacked(bytes, MOST_BYTES).text() };
  } catch {
    return undefined;
  }
}

/** After this, a reload shows what the user has open, and not what the link held. */
export function leaveLink(): void {
  if (hasNotebook()) history.replaceState(null, "", location.href.split("#")[0]);
}
