#!/usr/bin/env bash
# Runs every test, those that open windows too, and first installs what they need.
# Arguments go to `cargo test`.
set -euo pipefail
cd "$(dirname "$0")/.."

tools/install.sh xvfb xdotool libgl1 libgl1-mesa-dri libglx-mesa0 libx11-6 libxi6 libxkbcommon0 \
  libasound2 libudev1
cargo test --locked --no-fail-fast "$@" -- --include-ignored
