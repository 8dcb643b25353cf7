#!/usr/bin/env bash
# Measures what a full party of eight real processes sends, over one full match at about 100 ms.
#
#   tools/party-traffic.sh GAME [direct|host|server|plays|idle]…
#
# The pair play directly, through the host or through a server; or the host plays; or nobody does.
# All run on the loopback of a new network namespace, where nftables counts their datagrams. It needs
# nftables and iproute2. BOT and LINK choose the players' skill and each member's link.
set -euo pipefail

if [ $# -eq 0 ]; then
  sed -n '2,8s/^# \?//p' "$0" >&2
  exit 2
fi
if [ "$1" != --isolated ]; then
  exec unshare --map-root-user --net "$0" --isolated "$@"
fi
game=$2
shift 2
[ $# -gt 0 ] || set -- direct host server plays idle

bot=${BOT:-hard}
# Two members' links add up to a match's round trip.
read -ra link <<<"${LINK:---rtt 50 --jitter 5}"
host_port=7474 server_port=7475 idle_seconds=30 timeout_seconds=600
ip_and_udp_bytes=28
# A datagram's kind follows UDP's header and the framing. Behind a relay's byte it is the next one.
first='@th,104,8' second='@th,112,8' third='@th,120,8'
party_link=0x47 probe=0x48 host_relay=0x49 heartbeat=0x51 server_relay=0x60-0x6f

work=$(mktemp -d)
declare -A pids
stop_all() {
  [ ${#pids[@]} -eq 0 ] || kill "${pids[@]}" 2>/dev/null || true
  wait
  pids=()
}
trap 'stop_all; rm -rf "$work"' EXIT

start() {
  local name=$1
  shift
  : >"$work/$name.log"
  "$game" "$@" --home "$work/$name" >>"$work/$name.log" 2>&1 &
  pids[$name]=$!
}

wait_for() {
  local name=$1 pattern=$2 deadline=$((SECONDS + timeout_seconds))
  until grep -q "$pattern" "$work/$name.log"; do
    if [ $SECONDS -ge $deadline ] || ! kill -0 "${pids[$name]}" 2>/dev/null; then
      echo "$name never said '$pattern':" >&2
      cat "$work/$name.log" >&2
      exit 1
    fi
    sleep 0.05
  done
}

join() {
  start "$1" join "${destination[@]}" --headless "${link[@]}" --name "$@"
  wait_for "$1" "Connected to a party"
}

# Counts what the host sends, and by its kind what Bo does.
count_datagrams() {
  local bo_ports
  bo_ports=$(ss -Huanp | awk -v pid="pid=${pids[Bo]}," 'index($0, pid) { sub(/.*:/, "", $4); print $4 }')
  nft -f - <<RULES
table inet traffic {
  counter host {}; counter link {}; counter probes {}; counter heartbeats {}; counter match {}
  chain bo {
    $first $party_link counter name link accept
    $first $server_relay $second $party_link counter name link accept
    $first $heartbeat counter name heartbeats accept
    $first $probe counter name probes accept
    $first $host_relay $second $probe counter name probes accept
    $first $server_relay $second $host_relay $third $probe counter name probes accept
    counter name match
  }
  chain output {
    type filter hook output priority 0
    udp sport $host_port counter name host
    udp sport { ${bo_ports//$'\n'/,} } jump bo
  }
}
RULES
}

# As strict routers would.
keep_members_apart() {
  nft -f - <<RULES
table inet routers {
  chain input {
    type filter hook input priority 0
    udp sport != { $host_port, $server_port } udp dport != { $host_port, $server_port } drop
  }
}
RULES
}

open_party() {
  local case=$1 host=(--sit-out) bo=(--bot "$bot") cy=(--bot "$bot")
  destination=("127.0.0.1:$host_port")
  case $case in
    direct) ;;
    host) keep_members_apart ;;
    server)
      keep_members_apart
      start Server server --bind 127.0.0.1 --port $server_port
      wait_for Server "listening on"
      destination=(--server "127.0.0.1:$server_port" --room NIGHT)
      host+=("${destination[@]}")
      ;;
    plays) host=(--bot "$bot" "${link[@]}") cy=(--sit-out) ;;
    idle) bo=(--sit-out) cy=(--sit-out) ;;
    *) echo "There is no case called $case." >&2 && exit 2 ;;
  esac
  start Ada host --players 8 --bind 127.0.0.1 --port $host_port --headless --name Ada "${host[@]}"
  wait_for Ada "^invite"
  for name in Dinah Edgar Farah Gustav Hana; do
    join "$name" --sit-out
  done
  join Cy "${cy[@]}"
  join Bo "${bo[@]}"
}

measure() {
  local case=$1 frames=0 route=none began
  open_party "$case"
  count_datagrams
  [ "$case" = idle ] || wait_for Bo "Playing against"
  nft reset counters >/dev/null
  began=$(date +%s.%N)
  if [ "$case" = idle ]; then sleep $idle_seconds; else wait_for Bo "^match 1"; fi
  nft list counters >"$work/counters"
  if [ "$case" != idle ]; then
    frames=$(sed -n 's/^match 1.* after \([0-9]*\) frames.*/\1/p' "$work/Bo.log")
    route=$(sed -n 's/.*Route: \(.*\)\.$/\1/p' "$work/Bo.log" | sort -u | paste -sd/)
  fi
  awk -v name="$case" -v route="$route" -v frames="$frames" -v began="$began" -v ended="$(date +%s.%N)" \
    -v header=$ip_and_udp_bytes '
    function per_frame(counter) { return frames ? sprintf("%.1f", payload[counter] / frames) : "-" }
    $1 == "counter" { counter = $2 }
    $1 == "packets" { packets[counter] = $2; payload[counter] = $4 - header * $2 }
    END {
      seconds = ended - began
      printf "| %s | %s | %d | %.1f | %s | %s | %.0f | %.0f | %.0f | %.0f | %.0f |\n", name, route,
        frames, seconds, per_frame("match"), per_frame("probes"), payload["link"] / seconds,
        packets["link"] / seconds, payload["host"] / seconds, packets["host"] / seconds,
        (payload["host"] + header * packets["host"]) / seconds
    }' "$work/counters"
  stop_all
  nft flush ruleset
}

ip link set lo up
echo "| case | route | frames | seconds | a player's match, B/frame | its probes, B/frame | its link to the host, B/s | packets/s | the host's upload, B/s | packets/s | with IPv4 and UDP, B/s |"
echo "|---|---|--:|--:|--:|--:|--:|--:|--:|--:|--:|"
for case in "$@"; do
  measure "$case"
done
