// Finds the puz program.

import { accessSync, constants, statSync } from "node:fs";
import path from "node:path";

export const PROGRAM = process.platform === "win32" ? "puz.exe" : "puz";

export interface Places {
  /** The `puz.path` setting. */
  setting: string;
  /** The extension's own folder. */
  extension: string;
  /** The value of `PATH`. */
  searchPath: string;
  home: string;
  /** What a relative setting starts from. An untrusted workspace is not given. */
  workspace: string | undefined;
}

/** A setting that names no program is an error, not a reason to run some other copy. */
export function findExecutable(places: Places): string | undefined {
  return candidates(places).find(isExecutable);
}

function candidates({ setting, extension, searchPath, home, workspace }: Places): string[] {
  // A relative entry of PATH could lead into the workspace.
  const folders = searchPath.split(path.delimiter).filter((folder) => path.isAbsolute(folder));
  folders.push(path.join(home, ".cargo", "bin"));

  // Windows Explorer's "Copy as path" adds the quotes.
  const chosen = setting
    .trim()
    .replace(/^"(.*)"$/, "$1")
    .replace(/^~(?=[/\\])/, () => home);
  if (chosen === "") {
    return [path.join(extension, "bin"), ...folders].map((folder) => path.join(folder, PROGRAM));
  }
  const file = path.extname(chosen) === "" ? chosen + path.extname(PROGRAM) : chosen;
  if (path.isAbsolute(file)) return [file];
  if (path.basename(file) === file) return folders.map((folder) => path.join(folder, file));
  return workspace === undefined ? [] : [path.join(workspace, file)];
}

function isExecutable(file: string): boolean {
  try {
    accessSync(file, constants.X_OK);
    return statSync(file).isFile();
  } catch {
    return false;
  }
}
