#!/usr/bin/env bash
# Shows that recorded matches give the same checksums in debug and release, on x86-64 and on ARM.
#
#   tools/determinism.sh [FOLDER]
#
# With no folder of replays, it records 24 matches between bots. It needs an x86-64 Linux machine with
#   apt-get install gcc-aarch64-linux-gnu libc6-dev-arm64-cross qemu-user
#   rustup target add aarch64-unknown-linux-gnu
set -euo pipefail

replays=${1:+$(realpath "$1")}
cd "$(dirname "$0")/.."

arm=aarch64-unknown-linux-gnu
for tool in aarch64-linux-gnu-gcc qemu-aarch64; do
  command -v "$tool" >/dev/null || { echo "$tool is missing; see the top of $0" >&2; exit 1; }
done
[ -d "$(rustc --print sysroot)/lib/rustlib/$arm" ] || { echo "Rust's $arm target is missing; see the top of $0" >&2; exit 1; }
export CARGO_TARGET_AARCH64_UNKNOWN_LINUX_GNU_LINKER=aarch64-linux-gnu-gcc
export CARGO_TARGET_AARCH64_UNKNOWN_LINUX_GNU_RUNNER="qemu-aarch64 -L /usr/aarch64-linux-gnu"

scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT

checksums() {
  cargo run --quiet --target-dir target/determinism -p hindsight-online --example checksums "$@"
}

# The project's dev profile is optimised, which would prove less.
debug=(--config profile.dev.opt-level=0 --config profile.dev.package.hindsight-sim.opt-level=0)

if [ -z "$replays" ]; then
  replays=$scratch/replays
  checksums --release -- --record 24 "$replays"
fi

checksums --release -- "$replays" >"$scratch/expected"
cat "$scratch/expected"

compare() {
  local build=$1
  shift
  checksums "$@" -- "$replays" | diff "$scratch/expected" - || { echo "$build differs from x86-64 release" >&2; exit 1; }
  echo "$build: the same"
}

compare "x86-64 debug" "${debug[@]}"
compare "ARM release" --target "$arm" --release
compare "ARM debug" --target "$arm" "${debug[@]}"
