#!/usr/bin/env bash
# Times a step of this checkout's simulation against that of another commit, by default release 0.1.0.
# Each plays its own built-in data. The two take turns, so that a busy machine slows both alike.
set -euo pipefail
cd "$(dirname "$0")/.."

commit=${1:-3643ef0}
turns=7
other=target/compare/$(git rev-parse --short "$commit")
if [ ! -d "$other" ]; then
  mkdir -p "$other"
  git archive "$commit" | tar -x -C "$other"
fi

# Prints the median time of a step in nanoseconds, for the checkout in a folder.
time_step() {
  (cd "$1" && cargo bench --quiet --package hindsight-sim --bench step -- one_step --min-time 1 2>&1) |
    awk -F '│' '/one_step/ { split($3, median, " "); print median[1] * (median[2] == "ns" ? 1 : 1000) }'
}

# Whatever else the machine does can only add time, so the best turn is the truest.
least() {
  printf '%s\n' "$@" | sort -n | sed -n 1p
}

before=()
now=()
for _ in $(seq "$turns"); do
  before+=("$(time_step "$other")")
  now+=("$(time_step .)")
done
awk -v commit="$commit" -v before="$(least "${before[@]}")" -v after="$(least "${now[@]}")" \
  'BEGIN { printf "a step: %.0f ns at %s, %.0f ns here, %.2f times\n", before, commit, after, after / before }'
