# Pushing a tag such as v0.2.0 builds the program for each system, and attaches it to a release.
# Started by hand, it only builds.
name: Release

on:
  push:
    tags: ["v[0-9]*"]
  workflow_dispatch:

permissions:
  contents: read

defaults:
  run:
    shell: bash

jobs:
  build:
    strategy:
      fail-fast: false
      matrix:
        include:
          # The oldest, as the program needs a C library at least as new as the one it is built with.
          - { runner: ubuntu-22.04, system: linux-x86_64 }
          - { runner: windows-latest, system: windows-x86_64 }
          - { runner: macos-latest, system: macos-arm64 }
    runs-on: ${{ matrix.runner }}
    env:
      CARGO_PROFILE_RELEASE_STRIP: symbols
      # Otherwise it needs the Visual C++ runtime to be installed.
      CARGO_TARGET_X86_64_PC_WINDOWS_MSVC_RUSTFLAGS: -C target-feature=+crt-static
    steps:
      - uses: actions/checkout@v5
      - name: Install the oldest Rust that is supported
        run: |
          rust=$(sed -n 's/^rust-version = "\(.*\)"/\1/p' Cargo.toml)
          rustup toolchain install "$rust" --profile minimal
          rustup default "$rust"
      - run: cargo build --locked --release
      - name: Package and try
        run: packaging/package ${{ matrix.system }} target/release dist
      - name: Compare the version with the tag
        if: github.ref_type == 'tag'
        run: test "$(target/release/hexwatch --version)" = "hexwatch ${GITHUB_REF_NAME#v}"
      - uses: actions/upload-artifact@v5
        with:
          name: ${{ matrix.system }}
          path: dist/*
          if-no-files-found: error

  publish:
    if: github.ref_type == 'tag'
    needs: build
    runs-on: ubuntu-latest
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v5
        with:
          merge-multiple: true
      - env:
          GH_TOKEN: ${{ github.token }}
          GH_REPO: ${{ github.repository }}
        run: |
          sha256sum hexwatch-* > SHA256SUMS
          gh release create "$GITHUB_REF_NAME" hexwatch-* SHA256SUMS --verify-tag \
            --title "Hexwatch ${GITHUB_REF_NAME#v}" --notes "CHANGELOG.md in each archive says what is new."
