#!/usr/bin/env bash
# Fails if a crate has come to depend on one that docs/architecture.md says it must not.
set -euo pipefail
cd "$(dirname "$0")/.."

network='hindsight-netcode|hindsight-online|laminar|mdns-sd|minreq|socket2'
devices='hindsight-art|hindsight-sound|macroquad|miniquad|gilrs|kira|cpal|alsa|x11rb'

forbid() {
  local package=$1 pattern=$2 crates
  crates=$(cargo tree --locked --package "$package" --edges normal --prefix none --format '{p}')
  if grep -E "^($pattern) " <<<"$crates" >&2; then
    echo "$package must not depend on the above" >&2
    exit 1
  fi
}

for package in hindsight-play hindsight-art hindsight-sound hindsight-clip hindsight-workshop hindsight-editor hindsight-review hindsight-lessons; do
  forbid "$package" "$network"
done
for package in hindsight-editor hindsight-online hindsight-server hindsight-settings hindsight-tools; do
  forbid "$package" "$devices"
done
forbid hindsight-netcode 'hindsight-(sim|data)'
forbid hindsight hindsight-versus
echo "The crates' layers hold."
