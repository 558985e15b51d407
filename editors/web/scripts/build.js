// Builds dist/puz.html: the engine as WebAssembly and the editor, packed into one page.
import { execFileSync } from "node:child_process";
import { createHash } from "node:crypto";
import { mkdirSync, readFileSync, readdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { brotliCompressSync, constants, gzipSync } from "node:zlib";

import { buildSync } from "esbuild";

const web = join(import.meta.dirname, "..");
const repository = join(web, "../..");

/** A notebook that needs more memory ends the engine, and not the browser's tab. */
const MOST_MEMORY = 1 << 30;
const STACK = 16 << 20;

function engine() {
  const flags = [
    "-Ctarget-feature=+simd128",
    `-Clink-arg=--max-memory=${String(MOST_MEMORY)}`,
    `-Clink-arg=-zstack-size=${String(STACK)}`,
    // The messages of panics would otherwise tell where the builder keeps their packages.
    `--remap-path-prefix=${process.env.CARGO_HOME ?? join(process.env.HOME ?? "", ".cargo")}=`,
  ];
  const command =
    "rustc --locked --lib --crate-type cdylib --no-default-features --features web " +
    "--profile web --target wasm32-unknown-unknown --target-dir target/web";
  // With less inlining and unrolling it is a quarter smaller, and hardly slower.
  const limits = ["inline-threshold=50", "inlinehint-threshold=100", "unroll-runtime=false"];
  execFileSync(
    "cargo",
    [...command.split(" "), "--", ...limits.map((it) => `-Cllvm-args=-${it}`)],
    {
      cwd: repository,
      env: { ...process.env, CARGO_ENCODED_RUSTFLAGS: flags.join("\x1f") },
      stdio: "inherit",
    },
  );
  return readFileSync(join(repository, "target/web/wasm32-unknown-unknown/web/puz.wasm"));
}

/** @param {string} entry @param {Record<string, unknown>} constants */
function bundled(entry, constants = {}) {
  /** @type {Record<string, string>} */
  const define = {};
  for (const [name, value] of Object.entries(constants)) define[name] = JSON.stringify(value);
  return buildSync({
    entryPoints: [join(web, "src", entry)],
    define,
    bundle: true,
    minify: true,
    // The decoder names its own address for a fetch that is never made.
    logOverride: { "empty-import-meta": "silent" },
    write: false,
  }).outputFiles[0].text;
}

/** Each with its first heading, and the tour first. */
function samples() {
  const names = readdirSync(join(repository, "samples")).filter((name) => name.endsWith(".puz"));
  const sorted = names.sort().sort((a, b) => Number(b === "tour.puz") - Number(a === "tour.puz"));
  return sorted.map((name) => {
    const text = readFileSync(join(repository, "samples", name), "utf8");
    return { name, text, title: /^> # (.*)/m.exec(text)?.[1] ?? name };
  });
}

/** The notices that the licences of the bundled packages ask for. */
function licences() {
  const listed = execFileSync("npm", ["ls", "--omit=dev", "--all", "--parseable"], { cwd: web });
  const folders = [repository, ...listed.toString().trim().split(/\r?\n/).slice(1)];
  const texts = folders.map((folder) => {
    const name = readdirSync(folder).find((it) => /^LICENSE(-MIT.*)?$/.test(it)) ?? "LICENSE";
    return readFileSync(join(folder, name), "utf8");
  });
  return [...new Set(texts)].join("\n");
}

const packed = (/** @type {string | Buffer} */ content) =>
  gzipSync(content, { level: 9, memLevel: 9 }).toString("base64");

const wasm = engine();
const loader = bundled("loader.ts");
const editor = bundled("main.ts", { SAMPLES: samples(), WORKER: bundled("engine/worker.ts") });
/** @type {Record<string, string>} */
const parts = {
  LICENCES: licences(),
  HASH: createHash("sha256").update(loader).digest("base64"),
  STYLE: `<style>${bundled("style.css")}</style>`,
  LOADER: `<script>${loader}</script>`,
  DECODER: packed(readFileSync(new URL(import.meta.resolve("brotli-dec-wasm/web/bg.wasm")))),
  ENGINE: brotliCompressSync(wasm, { params: { [constants.BROTLI_PARAM_LGWIN]: 24 } }).toString(
    "base64",
  ),
  EDITOR: packed(editor),
};
const shell = readFileSync(join(web, "src/shell.html"), "utf8");
const page = shell.replace(/<!-- (STYLE|LOADER) -->|\{([A-Z]+)\}/g, (whole) => {
  return parts[whole.replace(/\W/g, "")];
});
mkdirSync(join(web, "dist"), { recursive: true });
writeFileSync(join(web, "dist/puz.wasm"), wasm);
writeFileSync(join(web, "dist/puz.html"), page);
console.log(`editors/web/dist/puz.html has ${String(Buffer.byteLength(page))} bytes`);
