#!/usr/bin/env bash
# Keeps one of each kind of file that this version writes in tests/releases/, with what it printed
# for them, and a program that uses its public API in tests/compat/. CI holds every later version
# to those.
set -euo pipefail
cd "$(dirname "$0")/.."

tools/install.sh jq

hindsight() { cargo run --quiet --locked -- "$@"; }

# A desync, and `inspect` on finding one, exit with 1.
expect_failure() {
  local status=0
  "$@" || status=$?
  [ "$status" -eq 1 ] || { echo "$* exited with $status, not 1" >&2; exit 1; }
}

folder=tests/releases/$(hindsight --version | cut -d ' ' -f 2)
[ ! -e "$folder" ] || { echo "$folder is already kept, and must not change" >&2; exit 1; }
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
kept=$scratch/kept

hindsight data export "$kept/data"
rm -r "$kept/data/schemas" "$kept/data/.taplo.toml"
hindsight data table "$kept/data" --json >"$kept/table.json"

bots=(--headless --bot hard --fighter gale --opponent basalt --seed 1 --home "$scratch")

hindsight lab "${bots[@]}" --record
replays=("$scratch"/replays/*)
cp "${replays[0]}" "$kept/match.hsreplay"
hindsight replay info "$kept/match.hsreplay" --json >"$kept/info.json"

# An early desync keeps the logs small. Wrong predictions put rollbacks in them.
expect_failure hindsight lab "${bots[@]}" --mispredict 0 --desync 0.25
cp "$scratch"/logs/*-p1.json "$kept/desync-p1.json"
cp "$scratch"/logs/*-p2.json "$kept/desync-p2.json"
expect_failure hindsight inspect "$kept"/desync-p{1,2}.json >"$kept/inspect.txt"

hindsight lab "${bots[@]}" --preset bad-wifi --duplicate 2 --corrupt 1 --drift 1 \
  --spike 5 --blackout 10:1 --lag-switch 15 --hitch 20 \
  --save "$kept/lab-run.json" --report "$kept/lab-report.json"

cp tests/releases/settings.toml "$kept"

target=$(cargo metadata --no-deps --format-version 1 | jq -r .target_directory)
tools/list-commands.sh "$target/debug/hindsight" >"$kept/commands.txt"

tools/compat/generate.py .
cargo check --locked --package hindsight-compat

mv "$kept" "$folder"
