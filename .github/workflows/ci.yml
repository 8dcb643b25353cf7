name: CI

on:
  push:
    branches: [main]
  pull_request:

permissions:
  contents: read

jobs:
  linux:
    # The oldest runner, so that the packages run on the most systems.
    runs-on: ubuntu-22.04
    timeout-minutes: 45
    steps:
      - uses: actions/checkout@v4
      - run: rustup update stable && rustup default stable
      - run: .ci/run
      - run: tools/package.sh
      - uses: actions/upload-artifact@v4
        with:
          name: hindsight-linux
          path: target/dist/hindsight*

  others:
    strategy:
      fail-fast: false
      matrix:
        os: [windows-latest, macos-latest]
    runs-on: ${{ matrix.os }}
    timeout-minutes: 45
    steps:
      - uses: actions/checkout@v4
      - run: rustup update stable && rustup default stable
      - run: cargo test --locked --no-fail-fast
      - run: cargo build --locked --profile packaged
      - uses: actions/upload-artifact@v4
        with:
          name: hindsight-${{ matrix.os }}
          path: |
            target/packaged/hindsight
            target/packaged/hindsight.exe
            target/packaged/hindsight-server
            target/packaged/hindsight-server.exe
