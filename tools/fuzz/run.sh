#!/usr/bin/env bash
# Fuzzes each decoder for a while.
#
#   tools/fuzz/run.sh [SECONDS] [TARGET...]
#
# It needs `cargo install cargo-fuzz`.
set -euo pipefail
cd "$(dirname "$0")/../.."

seconds=${1:-60}
targets=("${@:2}")
[ ${#targets[@]} -gt 0 ] || mapfile -t targets < <(cargo fuzz list --fuzz-dir tools/fuzz)

# The JSON formats start from real files, which random bytes would take long to find.
corpus=tools/fuzz/corpus
if [ ! -d "$corpus" ]; then
  mkdir -p "$corpus"/{log,saved_run,link}
  cargo run --quiet -- lab --headless --home "$corpus/home" --spike 0.1 --stop-at 8 \
    --save "$corpus/saved_run/run.json" --save-link "$corpus/link/link.json"
  mv "$corpus"/home/logs/* "$corpus/log"
  rm -r "${corpus:?}/home"
fi

# The decoders have no unsafe code, so a sanitizer would only slow them, and need a nightly compiler.
for target in "${targets[@]}"; do
  echo "== $target"
  cargo fuzz run --fuzz-dir tools/fuzz --sanitizer none --debug-assertions --release "$target" -- \
    -max_total_time="$seconds" -timeout=10 -verbosity=0 -print_final_stats=1
done
