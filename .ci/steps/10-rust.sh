# Lints the Rust, runs the README's test command, and builds the binary that later steps use.
cargo fmt --check
cargo clippy --locked --all-targets --all-features -- -D warnings
cargo test --locked
# That leaves out the web editor's engine, whose few tests need no optimising.
cargo test --locked --lib --features web --config profile.dev.package.puz.opt-level=0 web::
cargo build --locked --release
