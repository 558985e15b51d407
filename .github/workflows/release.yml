# A tag such as v0.1.0 makes a draft release, with the program and a .vsix for each platform, and puz.html.
name: Release

on:
  push:
    tags: ["v[0-9]+.[0-9]+.[0-9]+"]

permissions:
  contents: read

defaults:
  run:
    shell: bash

jobs:
  check:
    runs-on: ubuntu-24.04
    steps:
      - uses: actions/checkout@v5
        with:
          persist-credentials: false
      - name: Install Rust
        run: rustup toolchain install stable --profile minimal --no-self-update && rustup default stable
      - name: Check that the tag is the version of the crate and of the extension
        run: |
          crate=$(cargo metadata --no-deps --format-version 1 | jq -r '.packages[] | select(.name == "puz") | .version')
          extension=$(jq -r .version editors/vscode/package.json)
          echo "tag $GITHUB_REF_NAME, crate $crate, extension $extension"
          test "v$crate" = "$GITHUB_REF_NAME"
          test "v$extension" = "$GITHUB_REF_NAME"
      - run: cargo test --locked

  build:
    needs: check
    strategy:
      fail-fast: false
      matrix:
        include:
          - { runner: ubuntu-24.04, target: x86_64-unknown-linux-musl, platform: linux-x64 }
          - { runner: ubuntu-24.04-arm, target: aarch64-unknown-linux-musl, platform: linux-arm64 }
          - { runner: macos-15-intel, target: x86_64-apple-darwin, platform: darwin-x64 }
          - { runner: macos-15, target: aarch64-apple-darwin, platform: darwin-arm64 }
          - { runner: windows-2025, target: x86_64-pc-windows-msvc, platform: win32-x64 }
    runs-on: ${{ matrix.runner }}
    env:
      TARGET: ${{ matrix.target }}
      PLATFORM: ${{ matrix.platform }}
      PUZ: target/${{ matrix.target }}/release/puz${{ matrix.platform == 'win32-x64' && '.exe' || '' }}
      CARGO_PROFILE_RELEASE_STRIP: symbols
      # A student's computer may have no Visual C++ runtime.
      CARGO_TARGET_X86_64_PC_WINDOWS_MSVC_RUSTFLAGS: -C target-feature=+crt-static
    steps:
      - name: Keep line ends as they are committed
        run: git config --global core.autocrlf false
      - uses: actions/checkout@v5
        with:
          persist-credentials: false
      - uses: actions/setup-node@v5
        with:
          node-version: 22
      - name: Install Rust
        run: rustup toolchain install stable --profile minimal --no-self-update --target "$TARGET" && rustup default stable
      - name: Install the C compiler for musl
        if: runner.os == 'Linux'
        run: |
          sudo apt-get update -q
          sudo apt-get install -qy musl-tools
          echo "CC_${TARGET//-/_}=musl-gcc" >> "$GITHUB_ENV"
      - run: cargo build --locked --release --target "$TARGET"
      - name: Check that the program gives the samples' results
        run: '"$PUZ" run --check samples/*.puz'
      - name: Pack the program
        run: |
          name="puz-$GITHUB_REF_NAME-$TARGET"
          mkdir release "$name"
          cp -R "$PUZ" LICENSE README.md docs samples "$name"
          cp -R editors/neovim "$name/neovim"
          if [ "$RUNNER_OS" = Windows ]; then
            7z a "release/$name.zip" "$name"
          else
            tar czf "release/$name.tar.gz" "$name"
          fi
      - name: Pack the extension
        working-directory: editors/vscode
        run: |
          npm ci --ignore-scripts
          npm run package -- --binary "../../$PUZ" --target "$PLATFORM" \
            --out "../../release/puz-$GITHUB_REF_NAME-$PLATFORM.vsix"
      - uses: actions/upload-artifact@v4
        with:
          name: ${{ matrix.platform }}
          path: release
          if-no-files-found: error

  web:
    needs: check
    runs-on: ubuntu-24.04
    steps:
      - uses: actions/checkout@v5
        with:
          persist-credentials: false
      - uses: actions/setup-node@v5
        with:
          node-version: 22
      - name: Install Rust
        run: rustup toolchain install stable --profile minimal --no-self-update --target wasm32-unknown-unknown && rustup default stable
      - run: npm run --prefix editors/web build
      - uses: actions/upload-artifact@v4
        with:
          name: web
          path: editors/web/dist/puz.html
          if-no-files-found: error

  publish:
    needs: [build, web]
    runs-on: ubuntu-24.04
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v5
        with:
          merge-multiple: true
      - name: Make the draft release
        env:
          GH_TOKEN: ${{ github.token }}
          GH_REPO: ${{ github.repository }}
        run: |
          sha256sum puz-* puz.html > SHA256SUMS
          gh release create "$GITHUB_REF_NAME" --draft --verify-tag --generate-notes puz-* puz.html SHA256SUMS
