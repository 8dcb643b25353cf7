#!/usr/bin/env bash
# Makes packages in target/dist. It runs on Linux.
#
#   tools/package.sh                  both of the next two
#   tools/package.sh linux            a .deb and a .tar.gz for this machine's architecture
#   tools/package.sh windows          a .zip
#   tools/package.sh SYSTEM FOLDER    packs the two programs in FOLDER, for linux, windows or macos
#
# Linux packages run on systems whose C library is as new as this one's, so build on the oldest that
# you support.
set -euo pipefail
programs=${2:+$(realpath "$2")}
cd "$(dirname "$0")/.."
umask 022

case $#:${1:-} in
  0: | 1:linux | 1:windows | 2:linux | 2:windows | 2:macos) ;;
  *)
    echo "usage: tools/package.sh [linux | windows], or tools/package.sh linux|windows|macos FOLDER" >&2
    exit 2
    ;;
esac

tools/install.sh binutils dpkg jq zip
metadata=$(cargo metadata --no-deps --format-version 1)
target=$(jq -r .target_directory <<<"$metadata")
version=$(jq -r '.packages[] | select(.name == "hindsight") | .version' <<<"$metadata")
dist=$target/dist
mkdir -p "$dist"
scratch=$(mktemp -d "$dist/staging.XXXXXX")
trap 'rm -rf "$scratch"' EXIT

# The arguments are a folder, and the Rust target whose libraries' licences go into it.
add_docs() {
  mkdir -p "$1"
  cp -r README.md LICENSE-APACHE LICENSE-MIT docs "$1"
  install -Dm644 tools/hindsight-server.service "$1/tools/hindsight-server.service"
  install -Dm644 netcode/README.md "$1/netcode/README.md"
  tools/licences.sh "$2" >"$1/THIRD-PARTY-LICENCES"
}

# Moves a finished file from the scratch folder, so that dist never holds half of one.
publish() {
  mv "$scratch/$1" "$dist"
  echo "$dist/$1"
}

make_tar() {
  chmod -R u=rwX,go=rX "$scratch/$1"
  tar -C "$scratch" --owner=0 --group=0 --sort=name -czf "$scratch/$1.tar.gz" "$1"
  publish "$1.tar.gz"
}

# Makes a .deb of a prefix, which is used up.
make_deb() {
  local root=$scratch/deb architecture libc
  mkdir -p "$root/DEBIAN"
  mv "$1" "$root/usr"
  mv "$root/usr/share/zsh/site-functions" "$root/usr/share/zsh/vendor-completions"
  {
    echo "Hindsight is under the MIT licence, below, or /usr/share/common-licenses/Apache-2.0."
    echo "THIRD-PARTY-LICENCES covers the libraries and the fonts that are built into it."
    echo
    cat LICENSE-MIT
  } >"$root/usr/share/doc/hindsight/copyright"

  architecture=$(dpkg --print-architecture)
  libc=$(objdump -p "$root/usr/bin/hindsight" | grep -o 'GLIBC_[0-9.]*' | cut -d _ -f 2 | sort -V | tail -n 1)
  # X11 and OpenGL are loaded only when a window opens, so headless play can go without them.
  cat >"$root/DEBIAN/control" <<CONTROL
Package: hindsight
Version: $version
Architecture: $architecture
Maintainer: The Hindsight developers
Installed-Size: $(du -sk "$root/usr" | cut -f 1)
Depends: libc6 (>= $libc), libgcc-s1, libasound2t64 | libasound2, libudev1
Recommends: libgl1, libx11-6, libxi6, libxkbcommon0
Suggests: fonts-noto-cjk
Section: games
Priority: optional
Description: two-player fighting game with rollback netcode
 Six fighters, played online in parties of up to eight, on one machine or
 against the CPU, with lessons, a training room, replays, a netcode lab and
 frame data that can be edited live.
CONTROL
  local deb=hindsight_${version}_$architecture.deb
  dpkg-deb --root-owner-group --build "$root" "$scratch/$deb" >/dev/null
  publish "$deb"
}

package_linux() {
  local from=${programs:-$target/packaged} name
  [ -n "$programs" ] || cargo build --profile packaged --locked --bins
  name=hindsight-$version-linux-$(uname -m)
  # The archive is laid out as a prefix, so it runs where it is unpacked, or from ~/.local.
  local tree=$scratch/$name
  install -Ds -t "$tree/bin" "$from/hindsight" "$from/hindsight-server"
  "$tree/bin/hindsight" extras "$tree/share"
  gzip -9n "$tree"/share/man/man6/*
  add_docs "$tree/share/doc/hindsight" "$(rustc --print host-tuple)"
  make_tar "$name"
  make_deb "$tree"
}

package_windows() {
  local name=hindsight-$version-windows-x86_64
  local tree=$scratch/$name
  if [ -n "$programs" ]; then
    install -D -t "$tree" "$programs"/hindsight{,-server}.exe
  else
    tools/build-windows.sh --profile packaged --bins
    install -Ds --strip-program x86_64-w64-mingw32-strip -t "$tree" \
      "$target"/x86_64-pc-windows-gnu/packaged/hindsight{,-server}.exe
  fi
  local imports
  imports=$(objdump -p "$tree"/*.exe | grep 'DLL Name')
  if grep -iE 'vcruntime|msvcp|libgcc|libwinpthread' <<<"$imports" >&2; then
    echo "A program needs that library of its compiler's, which Windows does not have." >&2
    exit 1
  fi
  add_docs "$tree" x86_64-pc-windows-gnu
  (cd "$scratch" && zip -9qrX "$name.zip" "$name")
  publish "$name.zip"
}

package_macos() {
  local name=hindsight-$version-macos
  install -D -t "$scratch/$name" "$programs"/hindsight{,-server}
  add_docs "$scratch/$name" aarch64-apple-darwin
  make_tar "$name"
}

for system in ${1:-linux windows}; do
  "package_$system"
done
