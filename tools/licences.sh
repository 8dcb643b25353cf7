#!/usr/bin/env bash
# Prints the licence of every crate and font that is built into the game for a Rust target, or else
# for this machine. It needs jq.
set -euo pipefail
cd "$(dirname "$0")/.."

platform=${1:-$(rustc --print host-tuple)}
linked=$(cargo tree --locked --package hindsight --target "$platform" --edges normal,no-proc-macro \
  --prefix none --format '{p}' | cut -d ' ' -f 1,2 | sort -u | jq -R . | jq -s .)
crates=$(cargo metadata --locked --format-version 1 --filter-platform "$platform" | jq -r --argjson linked "$linked" '
  .packages[] | select(.source != null and ("\(.name) v\(.version)" | IN($linked[])))
  | [.name, .version, .license // "see below", (.manifest_path | rtrimstr("/Cargo.toml")),
     ([.repository // empty] + .authors | join(", "))]
  | @tsv')

echo "Hindsight is built with these crates. A text that several share is given once."
declare -A first_use
while IFS=$'\t' read -r name version licence folder makers; do
  printf '\n======== %s %s: %s\n%s\n' "$name" "$version" "$licence" "$makers"
  # grep leaves out files that are not text, such as Windows' import library for OEMLicense.dll.
  mapfile -t files < <(find "$folder" -maxdepth 3 -type f \
    \( -iname '*licen[cs]e*' -o -iname 'copying*' -o -iname 'notice*' -o -iname 'ofl*' \) ! -name '*.rs' \
    -exec grep -Il . {} + | sort)
  [ ${#files[@]} -gt 0 ] || echo "It ships no text; the standard one of that licence applies."
  for file in "${files[@]}"; do
    digest=$(tr -d '[:space:]' <"$file" | sha256sum)
    if [ -n "${first_use[$digest]:-}" ]; then
      printf -- '-------- %s: as %s\n' "${file#"$folder"/}" "${first_use[$digest]}"
    else
      first_use[$digest]="${file#"$folder"/} of $name $version"
      printf -- '-------- %s\n' "${file#"$folder"/}"
      cat "$file"
    fi
  done
done <<<"$crates"

printf '\n======== The Bangers font: OFL-1.1\n'
cat game/art/fonts/OFL.txt
