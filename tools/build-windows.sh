#!/usr/bin/env bash
# Builds for 64-bit Windows on Linux, into target/x86_64-pc-windows-gnu. Arguments go to `cargo build`.
set -euo pipefail
cd "$(dirname "$0")/.."

windows=x86_64-pc-windows-gnu
tools/install.sh gcc-mingw-w64-x86-64-win32

if [ -d "$(rustc --print target-libdir --target $windows)" ]; then
  exec cargo build --locked --target $windows "$@"
fi
if ! command -v micromamba >/dev/null; then
  echo "Rust's standard library for Windows is missing. Run: rustup target add $windows" >&2
  exit 1
fi

# conda-forge has the standard library's source, so it can be built along with the game.
version=$(rustc --version | cut -d ' ' -f 2)
package=${CARGO_TARGET_DIR:-$PWD/target}/rust-src-$version
[ -d "$package" ] || micromamba create --yes --quiet --no-deps -c conda-forge -p "$package" "rust-src=$version" >&2
export RUSTC_BOOTSTRAP=1 __CARGO_TESTS_ONLY_SRC_ROOT=$package/lib/rustlib/src/rust/library
exec cargo build --locked -Zbuild-std --target $windows "$@"
