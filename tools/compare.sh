#!/usr/bin/env bash
# Times a benchmark of this checkout against that of another commit, by default release 0.1.0.
# Each uses its own built-in data. The two take turns, so that a busy machine slows both alike.
set -euo pipefail
cd "$(dirname "$0")/.."

case ${1:-} in
  step) bench=(--package hindsight-sim --bench step -- one_step) row=one_step ;;
  frame) bench=(--package hindsight-art --bench frame -- 'High, 720') row='High, 720' ;;
  low-frame) bench=(--package hindsight-art --bench frame -- 'Low, 720') row='Low, 720' ;;
  *)
    echo "usage: $0 step|frame|low-frame [COMMIT]" >&2
    exit 2
    ;;
esac
commit=${2:-3643ef0}
turns=5
other=target/compare/$(git rev-parse --short "$commit")
if [ ! -d "$other" ]; then
  mkdir -p "$other"
  git archive "$commit" | tar -x -C "$other"
fi

# Prints the median time in nanoseconds, for the checkout in a folder.
time_in() {
  (cd "$1" && cargo bench --quiet "${bench[@]}" --min-time 1) |
    awk -F '│' -v row="$row" '
      BEGIN { scale["ns"] = 1; scale["µs"] = 1000; scale["ms"] = 1000000 }
      index($1, row) && NF > 3 { split($3, median, " "); print median[1] * scale[median[2]]; found = 1 }
      END { if (!found) { print "The benchmark gave no time for " row "." >"/dev/stderr"; exit 1 } }'
}

# Whatever else the machine does can only add time, so the best turn is the truest.
least() {
  printf '%s\n' "$@" | sort -n | sed -n 1p
}

before=()
now=()
for _ in $(seq "$turns"); do
  before+=("$(time_in "$other")")
  now+=("$(time_in .)")
done
awk -v what="$1" -v commit="$commit" -v before="$(least "${before[@]}")" -v after="$(least "${now[@]}")" \
  'BEGIN { printf "%s: %.0f ns at %s, %.0f ns here, %.2f times\n", what, before, commit, after, after / before }'
