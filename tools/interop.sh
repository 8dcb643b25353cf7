#!/usr/bin/env bash
# Plays this build against another of the same rules version, on loopback: each as host, with a
# spectator, directly and through each one's server. Fails unless everyone, the referee too, ends
# with the same checksums.
set -euo pipefail
cd "$(dirname "$0")/.."

if [ $# -lt 1 ]; then
  echo "usage: tools/interop.sh OTHER_BINARY [THIS_BINARY]" >&2
  exit 2
fi
other=$(realpath "$1")
[ $# -ge 2 ] || cargo build --quiet --release
this=$(realpath "${2:-target/release/hindsight}")

work=$(mktemp -d)
clean_up() {
  [ $? -eq 0 ] || tail "$work"/*/*-messages >&2 || true
  jobs -p | xargs -r kill 2>/dev/null || true
  rm -rf "$work"
}
trap clean_up EXIT

# Prints the rest of the first line of a file that starts with a prefix, once there is one.
wait_for_line() {
  for _ in $(seq 100); do
    if grep -qs "^$2" "$1"; then
      sed -n "s/^$2//p" "$1" | head -1
      return
    fi
    sleep 0.1
  done
  echo "Nothing in $1 starts with '$2'." >&2
  return 1
}

# The arguments are the host's binary, the guest's and spectator's, and perhaps the server's.
play() {
  local host=$1 guest=$2 server=${3:-}
  local run
  run=$(mktemp -d -p "$work")
  local common=(--headless --matches 2 --home "$run")
  local hosting=(--bind 127.0.0.1 --port 0) joining
  if [ -n "$server" ]; then
    "$server" server --bind 127.0.0.1 --port 0 >"$run/server" 2>"$run/server-messages" &
    local server_id=$!
    joining=(--server "$(wait_for_line "$run/server" "listening on ")" --room DOJO)
    hosting+=("${joining[@]}" --referee)
  fi
  "$host" host "${common[@]}" "${hosting[@]}" --bot masher --rounds 1 --round-seconds 5 --delay 1 \
    >"$run/host" 2>"$run/host-messages" &
  local players=($!)
  if [ -n "$server" ]; then
    wait_for_line "$run/host" "room " >/dev/null
  else
    joining=("$(wait_for_line "$run/host" "listening on ")")
  fi
  "$guest" watch "${joining[@]}" "${common[@]}" >"$run/spectator" 2>"$run/spectator-messages" &
  players+=($!)
  "$guest" join "${joining[@]}" "${common[@]}" --bot masher --delay 3 --rtt 100 --jitter 10 --loss 5 \
    >"$run/guest" 2>"$run/guest-messages"
  for id in "${players[@]}"; do wait "$id"; done
  [ -z "$server" ] || kill "$server_id"

  checksums() { grep -o 'checksum [0-9a-f]*' "$run/$1"; }
  [ "$(checksums host | wc -l)" -eq 2 ]
  for who in guest spectator ${server:+server}; do
    diff <(checksums host) <(checksums "$who")
  done
  echo "equal: host $host, guest $guest${server:+, server $server}"
  rm "$run"/*-messages
}

play "$this" "$other"
play "$other" "$this"
play "$this" "$other" "$other"
play "$other" "$this" "$this"
