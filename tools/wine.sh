#!/usr/bin/env bash
# Tries the Windows build under wine: its commands, online play against the Linux build, and a real
# window. It installs what it needs, and leaves screenshots and what the game printed in target/wine.
#
#   tools/wine.sh [HINDSIGHT.EXE LINUX_BINARY]
#
# With no arguments it first makes a dev build of each.
set -euo pipefail
if [ $# -ne 0 ] && [ $# -ne 2 ]; then
  echo "usage: tools/wine.sh [HINDSIGHT.EXE LINUX_BINARY]" >&2
  exit 2
fi
exe=${1:+$(realpath "$1")}
linux=${2:+$(realpath "$2")}
cd "$(dirname "$0")/.."

tools/install.sh gcc-mingw-w64-x86-64-win32 wine wine64 jq xvfb libgl1 libgl1-mesa-dri libglx-mesa0 \
  openbox xdotool wmctrl xclip imagemagick tk tkdnd
target=$(cargo metadata --no-deps --format-version 1 | jq -r .target_directory)
if [ $# -eq 0 ]; then
  tools/build-windows.sh --bin hindsight
  cargo build --locked --bin hindsight
  exe=$target/x86_64-pc-windows-gnu/debug/hindsight.exe
  linux=$target/debug/hindsight
fi

pictures=$target/wine
rm -rf "$pictures"
mkdir -p "$pictures"
work=$(mktemp -d)
# Without the overrides, wine would offer to download .NET and a browser, and add to the desktop's menus.
export WINEPREFIX=$work/prefix WINEDEBUG=-all WINEDLLOVERRIDES='mscoree,mshtml,winemenubuilder.exe='
clean_up() {
  wineserver --kill || true
  jobs -p | xargs -r kill 2>/dev/null || true
  wait
  rm -rf "$work"
}
trap clean_up EXIT

readonly SCREEN_WIDTH=1280 SCREEN_HEIGHT=720 TIMEOUT_SECONDS=120
replay=$PWD/tests/releases/0.1.0/match.hsreplay

picture() { import -window root "$pictures/$1.png"; }

fail() {
  picture failure
  echo "FAILED: $1. The display is in $pictures/failure.png." >&2
  exit 1
}

# Waits for what the first argument describes, which is when the rest succeed as a command.
wait_for() {
  local deadline=$((SECONDS + TIMEOUT_SECONDS))
  until "${@:2}"; do
    [ $SECONDS -lt $deadline ] || fail "waited in vain for $1"
    sleep 0.2
  done
}

start_desktop() {
  Xvfb -displayfd 3 -noreset -nolisten tcp -screen 0 "${SCREEN_WIDTH}x${SCREEN_HEIGHT}x24" 3>"$work/display" 2>/dev/null &
  wait_for "a display" test -s "$work/display"
  DISPLAY=:$(<"$work/display")
  export DISPLAY
  openbox >/dev/null 2>&1 &
  wait_for "a window manager" wmctrl -m >/dev/null 2>&1
}

start_wine() {
  mkdir "$WINEPREFIX"
  # Otherwise wine would stop after each command, and take seconds to start again.
  wineserver --persistent
  wineboot --init >/dev/null 2>&1
  # Rust's standard library needs this part of Windows 10, which wine has only since 8.14.
  local library=$WINEPREFIX/drive_c/windows/system32/bcryptprimitives.dll
  [ -e "$library" ] || x86_64-w64-mingw32-gcc -shared -o "$library" -x c - -ladvapi32 <<'C'
#include <windows.h>
#include <ntsecapi.h>
__declspec(dllexport) BOOL WINAPI ProcessPrng(BYTE *data, SIZE_T size) { return RtlGenRandom(data, size); }
C
  printf '#!/usr/bin/env bash\nexec wine %q "$@"\n' "$exe" >"$work/hindsight"
  chmod +x "$work/hindsight"
}

# Sets `window` to the one whose title matches a pattern.
find_window() {
  local found
  found=$(xdotool search --onlyvisible --name "$1" 2>/dev/null) && window=$found
}

see() { wait_for "the screen '$1'" find_window "^Hindsight - $1\$"; }
has_no_window() { ! find_window '^Hindsight'; }
press() { xdotool windowactivate --sync "$window" key --delay 100 "$@"; }
geometry() { wmctrl -lG | awk '/Hindsight - / { print $3, $4, $5, $6 }'; }
has_geometry() { [ "$(geometry)" = "$1" ]; }

# Lets a screen's opening animation end.
settled_picture() {
  sleep 2
  picture "$1"
}

# Starts the game, and waits for the screen that the first argument names.
open_game() {
  "$work/hindsight" "${@:2}" --home "$work/home" --window 640x360 >>"$pictures/game.log" 2>&1 &
  game=$!
  see "$1"
}

close_game() {
  wmctrl -i -c "$window"
  wait_for "the window to close" has_no_window
  wait "$game" || fail "the game ended with status $?"
}

# Drags from a small window of Tk's to the game's. The arguments are DND_Files or DND_Text, and the thing.
drop() {
  wish /dev/stdin "$@" <<'TCL' &
package require tkdnd
wm title . Source
wm geometry . 80x80+0+0
tkdnd::drag_source register . [lindex $argv 0]
bind . <<DragInitCmd>> {list copy [lindex $argv 0] [lindex $argv 1]}
TCL
  local tk=$! source
  source=$(xdotool search --sync --onlyvisible --name '^Source$')
  xdotool windowactivate --sync "$source" mousemove --window "$source" 10 10 mousedown 1
  for step in 20 40 60; do xdotool sleep 0.3 mousemove --window "$source" $step $step; done
  for step in 200 220 240; do xdotool sleep 0.5 mousemove --window "$window" $step $step; done
  xdotool sleep 1 mouseup 1 sleep 3
  kill $tk
}

# Starts a Linux host with no window, and sets `invite`.
host_on_linux() {
  rm -f "$work/host"
  "$linux" host --headless --bind 127.0.0.1 --port 0 --home "$work/linux" --bot masher --matches 1 \
    --rounds 1 --round-seconds 10 >"$work/host" 2>/dev/null &
  host=$!
  wait_for "an invite" grep -qs '^invite ' "$work/host"
  invite=$(sed -n 's/^invite //p' "$work/host")
}

check_the_file() {
  local headers resources version
  headers=$(x86_64-w64-mingw32-objdump -p "$exe")
  grep -q 'Subsystem.*Windows GUI' <<<"$headers" || fail "a double click would open a console"
  resources=$(x86_64-w64-mingw32-windres -i "$exe" -J coff -O rc)
  version=$("$work/hindsight" --version | cut -d ' ' -f 2)
  for part in RT_GROUP_ICON "\"ProductVersion\", \"$version\"" PerMonitorV2; do
    grep -qaF "$part" <<<"$resources" || fail "the resources lack $part"
  done
  echo "ok: it is a windowed program, with an icon, version $version and a manifest"
}

check_commands() {
  for kept in tests/releases/*/*.hsreplay; do
    "$work/hindsight" replay verify "$kept" --sync-test --home "$work/home" | cat
  done
  echo "ok: the kept replays verify"

  # `script` is the terminal. Nothing is redirected, so the game has to find cmd's console.
  cp "$exe" "$work/hindsight.exe"
  (cd "$work" && script -qec 'wine cmd /c hindsight.exe --version' terminal >/dev/null </dev/null)
  grep -aq "$("$linux" --version | cut -d ' ' -f 2)" "$work/terminal" || fail "nothing was printed in a terminal"
  echo "ok: it prints in a terminal"

  tools/interop.sh "$work/hindsight" "$linux"
}

check_the_message_box() {
  # This starts it as a double click does, with no console and no streams.
  wine start /unix "$exe" missing.hsreplay </dev/null >/dev/null 2>&1
  wait_for "a message box" find_window '^Hindsight$'
  settled_picture message-box
  press Return
  wait_for "the message box to close" has_no_window
  echo "ok: with no terminal, an error is shown in a message box"
}

check_menus_and_full_screen() {
  open_game Welcome
  press Escape
  see Title
  settled_picture title
  press Up Up Return
  see Settings
  settled_picture settings
  press Escape
  see Title

  xdotool windowmove --sync "$window" 300 200
  sleep 1
  local before
  before=$(geometry)
  press F11
  wait_for "full screen" has_geometry "0 0 $SCREEN_WIDTH $SCREEN_HEIGHT"
  settled_picture full-screen
  press F11
  wait_for "the window to go back to $before" has_geometry "$before"
  settled_picture restored
  echo "ok: the menus work, and full screen goes back to the same place"
}

check_drops() {
  drop DND_Files "$work/home"
  picture dropped-folder
  see Title
  drop DND_Files "$replay"
  see Replay
  host_on_linux
  drop DND_Text "come and play: $invite"
  see Lobby
  kill "$host"
  see 'Connection closed'
  close_game
  echo "ok: a dropped replay plays, a dropped invite joins, and a dropped folder does no harm"
}

check_the_clipboard() {
  host_on_linux
  open_game Title
  press Return
  see Online
  press Down Return
  see Join
  xclip -selection clipboard <<<"$invite" 2>/dev/null
  # Wine takes a moment to notice.
  sleep 2
  press ctrl+a ctrl+v Return
  see Lobby
  kill "$host"
  see 'Connection closed'
  close_game
  echo "ok: a pasted invite joins"
}

throw_fireballs() {
  press t
  find_window '^Hindsight - Results'
}

# A fighter's keys come by Raw Input, and not as the menus' do.
check_a_fighters_keys() {
  open_game Match versus --fighter ember --opponent ember --rounds 1 --round-seconds 10
  wait_for "the result" throw_fireballs
  settled_picture results
  see 'Results: Player 1 wins'
  close_game
  echo "ok: the keyboard moves a fighter"
}

check_arguments() {
  open_game Replay "$replay"
  settled_picture replay
  close_game

  host_on_linux
  open_game Lobby "$invite"
  settled_picture lobby
  press Return
  see 'Online match 1'
  settled_picture online
  wait "$host" || fail "the Linux host ended with status $?"
  grep -q checksum "$work/host" || fail "the Linux host did not finish its match"
  close_game
  echo "ok: a replay and an invite open as arguments, and the window plays a match against Linux"
}

check_a_crash() {
  HINDSIGHT_CRASH_AT=100 open_game '.*' demo
  wait_for "the crash" test -e "$work/home/logs/last-crash"
  settled_picture crash
  press Escape
  wait_for "the window to close" has_no_window
  local status=0
  wait "$game" || status=$?
  [ $status -eq 101 ] || fail "a crash ended with status $status"
  grep -rq HINDSIGHT_CRASH_AT "$work/home/logs" || fail "the crash left no log"
  echo "ok: a crash leaves a log and a note"
}

start_desktop
start_wine
check_the_file
check_commands
check_the_message_box
check_menus_and_full_screen
check_drops
check_the_clipboard
check_a_fighters_keys
check_arguments
check_a_crash
echo "All passed. The screenshots are in $pictures."
