#!/usr/bin/env bash
# Keeps one of each kind of file that this version writes in tests/releases/, with what it printed
# for them, and a program that uses its public API in tests/compat/. CI holds every later version
# to those.
set -euo pipefail
cd "$(dirname "$0")/.."

tools/install.sh jq
# This builds the binary too, and shares its work with the tests.
cargo test --locked --test releases --no-run
binary=$(cargo metadata --no-deps --format-version 1 | jq -r .target_directory)/debug/hindsight

checkout=$PWD
folder=$checkout/tests/releases/$("$binary" --version | cut -d ' ' -f 2)
[ ! -e "$folder" ] || { echo "$folder is already kept, and must not change" >&2; exit 1; }
scratch=$(mktemp -d)
kept=$scratch/kept
mkdir "$kept"

clean_up() {
  jobs -p | xargs -r kill
  rm -rf "$scratch"
}
trap clean_up EXIT

# Runs a command with the home folder $1, so that nobody's own settings or fighters get in.
at() { "$binary" "${@:2}" --home "$scratch/$1"; }

# The same in the background, with its output in $1.out.
start_at() {
  : >"$scratch/$1.out"
  "$binary" "${@:2}" --home "$scratch/$1" >"$scratch/$1.out" &
}

# Waits for the process at $1 to print a line that starts with $2, and gives the rest of it.
printed() {
  for _ in $(seq 600); do
    sed -n "s/^$2 //p" "$scratch/$1.out" | grep -m 1 . && return
    sleep 0.1
  done
  echo "the $1 never printed \"$2\"" >&2
  exit 1
}

expect_status() {
  local status=0
  "${@:2}" || status=$?
  [ "$status" -eq "$1" ] || { echo "${*:2} exited with $status, not $1" >&2; exit 1; }
}

# Keeps the first replay of the home folder $1 as $2, and what `replay info` prints for it as $3.
keep_replay() {
  local replays=("$scratch/$1"/replays/*)
  cp "${replays[0]}" "$2"
  at "$1" replay info "$2" --json >"$3"
}

keep_data() {
  at designer data export data
  rm -r data/schemas data/.taplo.toml

  # Boxer leaves all that he can to the defaults. His jab links into itself, which the audit finds.
  mkdir -p data/fighters/boxer/combos
  echo 'moves.jab = { input = "5L", startup = 4, active = 3, recovery = 7, hitstun = 30 }' \
    >data/fighters/boxer/moves.toml
  expect_status 1 at designer data audit data --fighter boxer --json --out found >audit.json
  mv found/boxer/001-* data/fighters/boxer/combos/found.toml
  rm -r found

  at designer data table data --json | jq -c . >table.json
  at designer data balance data --fighter ember --matches 1 --json | jq -c . >balance.json
  cp "$checkout/tests/releases/scenario.toml" .
  at designer script scenario.toml --data data --json >scenario.json
}

# Frost is a fighter, and these are rules, that only their author has.
mod=$scratch/mod
keep_pack() {
  at designer data new frost --from ember --data "$mod"
  sed -i 's/^health = .*/health = 9500/' "$mod/fighters/frost/moves.toml"
  printf 'format = 2\n[damage]\nchip = 40\n' >"$mod/rules.toml"
  at designer data pack frost --data "$mod" --out frost.hsfighter
  at friend data install frost.hsfighter
  cp -r "$scratch/friend/installed" .
  at friend data list --json | jq '.installed[].file |= sub(".*/"; "")' >installed.json
  at friend data table data --fighter frost --json | jq -c . >frost-table.json
}

bots=(--headless --bot hard --fighter gale --opponent basalt --seed 1)

keep_match() {
  at match lab "${bots[@]}" --record
  keep_replay match match.hsreplay info.json
  at match replay review match.hsreplay --all --json | jq -c . >review.json
}

keep_lab_files() {
  # An early desync keeps the logs small. Wrong predictions put rollbacks in them.
  expect_status 1 at lab lab "${bots[@]}" --mispredict 0 --desync 0.25
  cp "$scratch"/lab/logs/*-p1.json desync-p1.json
  cp "$scratch"/lab/logs/*-p2.json desync-p2.json
  expect_status 1 at lab inspect desync-p{1,2}.json >inspect.txt

  at lab lab "${bots[@]}" --preset bad-wifi --duplicate 2 --corrupt 1 --drift 1 \
    --spike 5 --blackout 10:1 --lag-switch 15 --hitch 20 \
    --save lab-run.json --report lab-report.json --save-link link.json

  at lab lab "${bots[@]}" --link link.json --rounds 1 --round-seconds 10 \
    --delay-p2 4 --max-rollback-p2 5 --fps-p2 30 \
    --save link-run.json --report link-report.json --trace "$scratch/trace.csv"
  head -n 400 "$scratch/trace.csv" >link-trace.csv
}

player=(--headless --bot hard --seed 1 --matches 1 --password sesame)
host=(host --name Ada --bind 127.0.0.1 --port 0 --rounds 1 --round-seconds 10 "${player[@]}")

# The host sends Frost and the changed rules, and the guest's replay is kept.
keep_online_match() {
  start_at server server --bind 127.0.0.1 --port 0
  local server_process=$! server invite
  server=$(printed server "listening on")
  start_at host "${host[@]}" --server "$server" --room K7QX2M --data "$mod" --fighter frost
  invite=$(printed host invite)
  jq -n --arg invite "$invite" --arg address "$(printed host "listening on")" --arg server "$server" \
    '{$invite, needs_password: true, $address, $server, room: "K7QX2M"}' >invite.json
  at guest join "$invite" --name Zoë --fighter gale --accept-fighters "${player[@]}"
  wait $!
  kill "$server_process"
  wait "$server_process" || true
  keep_replay guest online.hsreplay online-info.json
}

keep_crash() {
  HINDSIGHT_CRASH_AT=150 start_at crash "${host[@]}"
  expect_status 1 at witness join "$(printed crash "listening on")" "${player[@]}" --timeout 5
  expect_status 101 wait $!
  mkdir crash
  cp -r "$scratch"/crash/{logs,seats} crash
  # The backtrace's paths are those of this computer.
  sed -i '/^ *at /d' crash/logs/crash-*.txt
  keep_replay crash crash/unfinished.hsreplay crash/info.json
}

cd "$kept"
keep_data
keep_pack
keep_match
keep_lab_files
keep_online_match
keep_crash

cd "$checkout"
tools/list-commands.sh "$binary" >"$kept/commands.txt"
HINDSIGHT_KEEP=$kept cargo test --locked --package hindsight-client --lib write_the_players_files
rm "$kept"/*.lock

tools/compat/generate.py .
cargo check --locked --package hindsight-compat

mv "$kept" "$folder"
