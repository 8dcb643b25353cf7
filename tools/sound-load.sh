#!/usr/bin/env bash
# Measures the game's audio thread while it plays a kept replay, and its underruns beside paplay's.
#
#   tools/sound-load.sh GAME [SECONDS] [BUSY_LOOPS]
#
# Both play into a private PulseAudio, which counts the underruns. It needs a display (xvfb-run will
# do), pulseaudio, pulseaudio-utils and libasound2-plugins. The defaults are 60 seconds and 4 loops.
# It fails if the game has more underruns than paplay.
set -euo pipefail

if [ $# -eq 0 ]; then
  sed -n '2,8s/^# \?//p' "$0" >&2
  exit 2
fi
game=$1 seconds=${2:-60} busy_loops=${3:-4}
replay=$(dirname "$0")/../tests/releases/0.1.0/match.hsreplay
timeout_seconds=60 warm_up_seconds=5
if [ "$seconds" -gt 60 ]; then
  echo "The replay is only long enough for 60 seconds." >&2
  exit 2
fi

work=$(mktemp -d)
pids=()
trap 'kill "${pids[@]}" 2>/dev/null || true; wait; rm -rf "$work"' EXIT

export HOME=$work XDG_RUNTIME_DIR=$work XDG_CONFIG_HOME=$work LC_ALL=C
export PULSE_SERVER=unix:$work/socket ALSA_CONFIG_PATH=$work/alsa.conf
export DBUS_SYSTEM_BUS_ADDRESS=unix:path=$work/no-bus DBUS_SESSION_BUS_ADDRESS=unix:path=$work/no-bus
echo 'pcm.default { type pulse }' >"$ALSA_CONFIG_PATH"

wait_for() {
  local what=$1 deadline=$((SECONDS + timeout_seconds))
  shift
  until "$@" >/dev/null 2>&1; do
    if [ $SECONDS -ge $deadline ]; then
      echo "Gave up waiting for $what." >&2
      tail "$work"/*.log >&2
      exit 1
    fi
    sleep 0.1
  done
}

has_stream() {
  pactl list sink-inputs | grep "media.name = \"$1\""
}

# The last buffer that the server has granted: its bytes, and those of one request.
last_buffer() {
  grep -B1 'Final latency' "$work/server.log" |
    sed -n 's/.*memblockq sanitized:.* tlength=\([0-9]*\),.* minreq=\([0-9]*\).*/\1 \2/p' | tail -1
}

underruns() {
  grep -c "Implicit underrun of '$1'" "$work/server.log" || true
}

# The nanoseconds for which the game's threads of this name have run.
thread_time() {
  local total=0 task ran
  for task in "/proc/$game_pid/task/"*; do
    if [ "$(<"$task/comm")" = "$1" ]; then
      read -r ran _ <"$task/schedstat"
      total=$((total + ran))
    fi
  done
  echo $total
}

sample() {
  echo "$(date +%s%N) $(thread_time cpal_alsa_out) $(thread_time threaded-ml)" \
    "$(underruns 'ALSA Playback') $(underruns paplay)"
}

pulseaudio -n --daemonize=no --exit-idle-time=-1 --use-pid-file=no --log-level=debug --log-target=stderr \
  -L "module-native-protocol-unix socket=$work/socket auth-anonymous=1" \
  -L "module-null-sink rate=48000 format=float32le norewinds=1" 2>"$work/server.log" &
pids+=($!)
wait_for "the server" pactl info

"$game" replay play "$replay" --home "$work/home" >"$work/game.log" 2>&1 &
game_pid=$!
pids+=("$game_pid")
wait_for "the game's sound" has_stream "ALSA Playback"
sleep $warm_up_seconds
read -r game_buffer game_request < <(last_buffer)

# The ALSA plugin's buffer comes on top of the sink's latency, which is one request. paplay's
# --latency includes the sink's, and the server makes that half of what two requests leave.
paplay --raw --format=float32le --rate=48000 --channels=2 --stream-name=paplay \
  --latency=$((game_buffer + game_request)) --process-time="$game_request" /dev/zero \
  2>"$work/paplay.log" &
pids+=($!)
wait_for "paplay's sound" has_stream paplay
read -r paplay_buffer paplay_request < <(last_buffer)

for _ in $(seq "$busy_loops"); do
  timeout $((seconds + warm_up_seconds)) sh -c 'while :; do :; done' &
  pids+=($!)
done
sleep 2
before=$(sample)
sleep "$seconds"
after=$(sample)
wait_for "the game's sound, which has stopped" has_stream "ALSA Playback"

awk -v buffers="$game_buffer $game_request $paplay_buffer $paplay_request" '
  NR == 1 { split($0, before) }
  NR == 2 {
    for (i = 1; i <= NF; i++) change[i] = $i - before[i]
    split(buffers, bytes)
    bytes_per_ms = 48 * 2 * 4
    printf "audio thread: %.2f%% of a core, and libpulse'\''s thread %.2f%%\n",
      100 * change[2] / change[1], 100 * change[3] / change[1]
    row = "%s: %d underruns, with a buffer of %.1f ms that is filled %.1f ms at a time\n"
    printf row, "game", change[4], bytes[1] / bytes_per_ms, bytes[2] / bytes_per_ms
    printf row, "paplay", change[5], bytes[3] / bytes_per_ms, bytes[4] / bytes_per_ms
    exit change[4] > change[5]
  }' <<<"$before"$'\n'"$after"
