#!/usr/bin/env bash
# Installs those of the named Debian packages that are missing.
set -euo pipefail

if ! command -v apt-get >/dev/null; then
  echo "There is no apt here, so make sure that you have your system's form of: $*" >&2
  exit 0
fi

# Newer releases have renamed some libraries, such as libasound2 to libasound2t64.
is_installed() {
  [[ $(dpkg-query -W -f '${Status}\n' "$1" "${1}t64" 2>/dev/null) == *"ok installed"* ]]
}

missing=()
for package in "$@"; do
  is_installed "$package" || missing+=("$package")
done
[ ${#missing[@]} -gt 0 ] || exit 0

as_root=(env DEBIAN_FRONTEND=noninteractive)
[ "$(id -u)" -eq 0 ] || as_root=(sudo "${as_root[@]}")
"${as_root[@]}" apt-get update -qq
for index in "${!missing[@]}"; do
  if apt-cache show "${missing[index]}t64" >/dev/null 2>&1; then
    missing[index]+=t64
  fi
done
"${as_root[@]}" apt-get install -y -qq --no-install-recommends "${missing[@]}"
