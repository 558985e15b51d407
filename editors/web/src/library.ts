// The user's own notebooks, which the browser keeps. Each has its own key, so that opening a
// sample, a file or a link can never write over one.

import { slot } from "../../../src/render/page/script/homework/store.js";

export interface Notebook {
  /** A sample or a shared notebook has none, until its first edit makes it the user's own. */
  id?: string;
  name: string;
  text: string;
  /** Whether it came from a file with Windows line ends. */
  hasReturns?: boolean;
}

const stored = (id: string) => slot("localStorage", "notebook", id);
/** This tab's own comes before the one that any tab had last. */
const lastOpened = [slot("sessionStorage", "notebook"), slot("localStorage", "notebook")];

export function newId(): string {
  return `${Date.now().toString(36)}-${String(crypto.getRandomValues(new Uint32Array(1))[0])}`;
}

export function load(id: string): Notebook | undefined {
  const json = stored(id).get();
  return json ? { ...(JSON.parse(json) as Notebook), id } : undefined;
}

/** Returns whether the browser kept it. */
export function keep(id: string, { name, text, hasReturns }: Notebook): boolean {
  return stored(id).set(JSON.stringify({ name, text, hasReturns }));
}

export function forget(id: string): void {
  stored(id).set("");
}

/** The newest comes first. */
export function all(): Notebook[] {
  const keys = stored("").get() === undefined ? [] : Object.keys(localStorage);
  const ids = keys.flatMap((key) => /^\["puz","notebook","(.+)"\]$/.exec(key)?.[1] ?? []);
  return ids
    .sort()
    .reverse()
    .flatMap((id) => load(id) ?? []);
}

/** `place` is an id, or the name of a sample. */
export function rememberPlace(place: string): void {
  for (const memory of lastOpened) memory.set(place);
}

export function lastPlace(): string {
  return lastOpened.map((memory) => memory.get()).find(Boolean) ?? "";
}
