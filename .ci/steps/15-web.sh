# Builds the web editor, and with it the library for WebAssembly, where `usize` has 32 bits.
source .ci/tools.sh
wasm_toolchain 1.96.0
npm run --prefix editors/web build
npm run --prefix editors/web lint
test "$(wc -c <editors/web/dist/puz.html)" -lt 2000000
RUSTFLAGS='-D warnings' cargo check --locked --no-default-features --target wasm32-unknown-unknown --target-dir target/core
