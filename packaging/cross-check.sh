#!/usr/bin/env bash
# Type-checks the program and its tests for Windows and macOS, from any system. Nothing is linked or run.
#
# It needs Rust's standard library for each target: `rustup target add TARGET`.
set -euo pipefail
cd "$(dirname "$0")/.."

[ $# -gt 0 ] || set -- x86_64-pc-windows-msvc aarch64-apple-darwin
for target in "$@"; do
    # The allocator is the only C. Telling Cargo that it is already built spares a cross compiler and an SDK.
    cargo check --locked --all-targets --target "$target" \
        --config "target.$target.mimalloc.rustc-link-lib = ['mimalloc']"
done
