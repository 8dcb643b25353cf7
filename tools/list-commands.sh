#!/usr/bin/env bash
# Prints each command of a Hindsight binary on a line, followed by its long options.
#
#   tools/list-commands.sh BINARY
set -euo pipefail

binary=$1

list() {
  local help options commands
  help=$("$binary" "$@" --help)
  mapfile -t options < <(sed -nE 's/^ {2,6}(-[a-zA-Z], )?(--[a-z0-9-]+).*/\2/p' <<<"$help")
  echo "$@" "${options[@]}"
  mapfile -t commands < <(sed -n '/^Commands:/,/^$/p' <<<"$help" | sed -nE 's/^  ([a-z-]+) .*/\1/p')
  for command in "${commands[@]}"; do
    [ "$command" = help ] || list "$@" "$command"
  done
}

list
