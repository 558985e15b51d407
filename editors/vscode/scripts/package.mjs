// Builds a .vsix with the puz program inside.
//
//   npm run package -- [--binary FILE] [--target darwin-arm64] [--out FILE]
//
// Without --binary, cargo builds the program for this computer.

import { execFileSync } from "node:child_process";
import fs from "node:fs";
import path from "node:path";
import process from "node:process";
import { parseArgs } from "node:util";

import { createVSIX } from "@vscode/vsce";
import { build } from "esbuild";

const { values } = parseArgs({
  options: {
    binary: { type: "string" },
    target: { type: "string", default: `${process.platform}-${process.arch}` },
    out: { type: "string" },
  },
});
const { target } = values;
const program = target.startsWith("win32") ? "puz.exe" : "puz";
const repository = path.resolve("../..");

/** Paths start where npm was called, not where it runs this script. @param {string} file */
const fromCaller = (file) => path.resolve(process.env.INIT_CWD ?? ".", file);

function buildProgram() {
  const options = ["--release", "--locked", "--target-dir", "target"];
  execFileSync("cargo", ["build", ...options], { cwd: repository, stdio: "inherit" });
  return path.join(repository, "target", "release", program);
}

/** The licences of the packages that these files came from. @param {string[]} files */
function licences(files) {
  const packages = files.flatMap((file) => /^.*node_modules\/(?:@[^/]+\/)?[^/]+/.exec(file) ?? []);
  const notices = [...new Set(packages)].flatMap((folder) =>
    fs
      .readdirSync(folder)
      .filter((name) => /^licen[cs]e/i.test(name))
      .map((name) => `${path.basename(folder)}\n\n${fs.readFileSync(`${folder}/${name}`, "utf8")}`),
  );
  return notices.join("\n\n");
}

const binary = values.binary === undefined ? buildProgram() : fromCaller(values.binary);
for (const folder of ["bin", "dist"]) fs.rmSync(folder, { recursive: true, force: true });
fs.cpSync(binary, `bin/${program}`, { dereference: true });
fs.chmodSync(`bin/${program}`, 0o755);
fs.copyFileSync(path.join(repository, "LICENSE"), "LICENSE");

const common = { bundle: true, minify: true, target: "es2022" };
await build({ ...common, entryPoints: ["webview/main.ts"], outfile: "dist/webview.js" });
await build({ ...common, entryPoints: ["webview/main.css"], outfile: "dist/webview.css" });
const { metafile } = await build({
  ...common,
  entryPoints: ["src/extension.ts"],
  outfile: "dist/extension.js",
  platform: "node",
  external: ["vscode"],
  metafile: true,
});
fs.writeFileSync("dist/third-party-licences.txt", licences(Object.keys(metafile.inputs)));

await createVSIX({
  target,
  packagePath: values.out === undefined ? `puz-${target}.vsix` : fromCaller(values.out),
  dependencies: false,
  allowMissingRepository: true,
});
