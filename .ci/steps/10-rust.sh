# Lints the Rust, runs the README's test command, and builds the binary that later steps use.
cargo fmt --check
cargo clippy --locked --all-targets --all-features -- -D warnings
cargo test --locked
cargo build --locked --release
