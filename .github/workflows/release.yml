# On a tag such as v1.2.3, makes every platform's package and puts them in a draft release.
name: Release

on:
  push:
    tags: ["v*"]
  workflow_dispatch:

permissions:
  contents: read

defaults:
  run:
    shell: bash

jobs:
  linux:
    runs-on: ubuntu-latest
    # The packages run wherever the C library is as new as this image's.
    container: ubuntu:22.04
    timeout-minutes: 60
    steps:
      - name: Install a compiler and Rust
        run: |
          apt-get update
          apt-get install -y --no-install-recommends build-essential ca-certificates curl git libasound2 libudev1
          curl --proto '=https' --fail --silent --show-error https://sh.rustup.rs | sh -s -- -y --profile minimal
          echo "$HOME/.cargo/bin" >>"$GITHUB_PATH"
      - uses: actions/checkout@v5
      - run: tools/package.sh linux
      - uses: actions/upload-artifact@v4
        with:
          name: linux
          path: target/dist/hindsight*
          if-no-files-found: error

  windows:
    runs-on: windows-latest
    timeout-minutes: 60
    steps:
      - uses: actions/checkout@v5
      - run: rustup update stable && rustup default stable
      # .cargo/config.toml links the C runtime in, and tools/package.sh checks that.
      - run: cargo build --locked --profile packaged --bins
      - run: for replay in tests/releases/*/*.hsreplay; do target/packaged/hindsight.exe replay verify "$replay"; done
      - uses: actions/upload-artifact@v4
        with:
          name: windows
          path: target/packaged/hindsight*.exe
          if-no-files-found: error

  macos:
    runs-on: macos-latest
    timeout-minutes: 90
    steps:
      - uses: actions/checkout@v5
      - run: rustup update stable && rustup default stable && rustup target add x86_64-apple-darwin
      - name: Build for Apple's processors and Intel's
        run: |
          cargo build --locked --profile packaged --bins --target aarch64-apple-darwin --target x86_64-apple-darwin
          mkdir programs
          for name in hindsight hindsight-server; do
            lipo -create -output "programs/$name" target/*-apple-darwin/packaged/"$name"
          done
      - run: for replay in tests/releases/*/*.hsreplay; do programs/hindsight replay verify "$replay"; done
      - uses: actions/upload-artifact@v4
        with:
          name: macos
          path: programs
          if-no-files-found: error

  packages:
    needs: [linux, windows, macos]
    runs-on: ubuntu-latest
    timeout-minutes: 15
    permissions:
      contents: write
    steps:
      - uses: actions/checkout@v5
      - run: rustup update stable && rustup default stable
      - uses: actions/download-artifact@v4
        with:
          path: built
      # An artefact loses its files' modes. These set the run bit again, inside the archives.
      - run: tools/package.sh windows built/windows
      - run: tools/package.sh macos built/macos
      - run: mv built/linux/* target/dist
      - uses: actions/upload-artifact@v4
        with:
          name: packages
          path: target/dist/hindsight*
      - name: Draft the release
        if: github.ref_type == 'tag'
        env:
          GH_TOKEN: ${{ github.token }}
        run: |
          if [ ! -f "target/dist/hindsight-${GITHUB_REF_NAME#v}-macos.tar.gz" ]; then
            echo "The tag $GITHUB_REF_NAME is not the version in Cargo.toml." >&2
            exit 1
          fi
          gh release create "$GITHUB_REF_NAME" --draft --title "Hindsight ${GITHUB_REF_NAME#v}" --generate-notes target/dist/hindsight*
