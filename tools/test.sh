#!/usr/bin/env bash
# Runs every test, those with windows and with routers too, and first installs what they need.
# Arguments go to `cargo test`.
set -euo pipefail
cd "$(dirname "$0")/.."

tools/install.sh xvfb xdotool libgl1 libgl1-mesa-dri libglx-mesa0 libx11-6 libxi6 libxkbcommon0 \
  libasound2 libudev1 ffmpeg

# Debian's coturn would start serving this machine's own network. The tests start theirs elsewhere.
install_coturn_but_not_its_service() {
  local as_root=()
  [ "$(id -u)" -eq 0 ] || as_root=(sudo)
  [ ! -d /run/systemd/system ] || "${as_root[@]}" systemctl mask coturn.service
  tools/install.sh coturn
  if [ -x /etc/init.d/coturn ] && [ ! -d /run/systemd/system ]; then
    "${as_root[@]}" /etc/init.d/coturn stop
    "${as_root[@]}" update-rc.d coturn disable
  fi
}

# These measure tables for the manual, and take minutes.
skip=(--skip how_often_each_level_wins --skip the_longest_frames --skip many_more_fighters)
# Installing PulseAudio would remove a desktop's PipeWire. The tests start a server of their own.
if command -v pulseaudio >/dev/null || ! command -v pipewire >/dev/null; then
  tools/install.sh pulseaudio pulseaudio-utils libasound2-plugins
else
  skip+=(--skip with_pulseaudio)
  echo "Skipping the tests with PulseAudio: installing it would remove PipeWire." >&2
fi
if unshare --net true 2>/dev/null; then
  # miniupnpd's service is in a package of its own, which is not needed.
  tools/install.sh iproute2 nftables miniupnpd-nftables python3
  command -v turnserver >/dev/null || install_coturn_but_not_its_service
else
  skip+=(--skip networks:: --skip three_windows)
  trap 'echo "Skipped the tests with networks of their own: they need the right to make network namespaces." >&2' EXIT
fi
# The slowest tests play in real time, and mostly sleep.
export RUST_TEST_THREADS=${RUST_TEST_THREADS:-$((2 * $(getconf _NPROCESSORS_ONLN)))}
cargo test --locked --no-fail-fast "$@" -- --include-ignored "${skip[@]}"
