#!/usr/bin/env bash
# Builds a .tar.gz and a .deb for this machine's architecture, in target/dist.
# They run on systems whose C library is as new as this one's, so build on the oldest that you support.
set -euo pipefail
cd "$(dirname "$0")/.."
umask 022

tools/install.sh binutils dpkg jq
cargo build --profile packaged --locked --bins

target=$(cargo metadata --no-deps --format-version 1 | jq -r .target_directory)
version=$("$target/packaged/hindsight" --version | cut -d ' ' -f 2)
dist=$target/dist
mkdir -p "$dist"
scratch=$(mktemp -d "$dist/staging.XXXXXX")
trap 'rm -rf "$scratch"' EXIT

# The archive is laid out as a prefix, so it runs where it is unpacked, or from ~/.local.
name=hindsight-$version-linux-$(uname -m)
tree=$scratch/$name
docs=$tree/share/doc/hindsight
install -Ds -t "$tree/bin" "$target/packaged/hindsight" "$target/packaged/hindsight-server"
"$tree/bin/hindsight" extras "$tree/share"
mkdir -p "$docs"
cp -r README.md LICENSE-APACHE LICENSE-MIT docs "$docs"
install -Dm644 tools/hindsight-server.service "$docs/tools/hindsight-server.service"
install -Dm644 netcode/README.md "$docs/netcode/README.md"
tools/licences.sh >"$docs/THIRD-PARTY-LICENCES"
gzip -9n "$tree"/share/man/man6/*
chmod -R u=rwX,go=rX "$tree"
tar -C "$scratch" --owner=0 --group=0 --sort=name -czf "$scratch/$name.tar.gz" "$name"

root=$scratch/deb
mkdir -p "$root/DEBIAN"
mv "$tree" "$root/usr"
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
Section: games
Priority: optional
Description: two-player fighting game with rollback netcode
 Three fighters, played online, on one machine or against the CPU, with a
 training room, replays, a netcode lab and frame data that can be edited live.
CONTROL
deb=hindsight_${version}_$architecture.deb
dpkg-deb --root-owner-group --build "$root" "$scratch/$deb" >/dev/null

mv "$scratch/$name.tar.gz" "$scratch/$deb" "$dist"
printf '%s\n' "$dist/$name.tar.gz" "$dist/$deb"
