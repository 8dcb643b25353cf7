#!/usr/bin/env bash
# Keeps a replay, a settings file and a data folder of this version in tests/releases/, with what it
# printed for them. The tests hold every later version to those.
set -euo pipefail
cd "$(dirname "$0")/.."

hindsight() { cargo run --quiet --locked -- "$@"; }

folder=tests/releases/$(hindsight --version | cut -d ' ' -f 2)
[ ! -e "$folder" ] || { echo "$folder is already kept, and must not change" >&2; exit 1; }
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
kept=$scratch/kept

hindsight data export "$kept/data"
rm -r "$kept/data/schemas" "$kept/data/.taplo.toml"
hindsight data table "$kept/data" --json >"$kept/table.json"

hindsight lab --headless --record --bot hard --fighter gale --opponent basalt --seed 1 --home "$scratch"
replays=("$scratch"/replays/*)
cp "${replays[0]}" "$kept/match.hsreplay"
hindsight replay info "$kept/match.hsreplay" --json >"$kept/info.json"

cp tests/releases/settings.toml "$kept"
mv "$kept" "$folder"
