#!/usr/bin/env bash
# Lints the Python in this folder with ruff, which it first installs under target/.
set -euo pipefail
cd "$(dirname "$0")/../.."

version=0.17.8
venv=target/ruff-$version
if [ ! -x "$venv/bin/ruff" ]; then
  python3 -c 'import ensurepip' 2>/dev/null || tools/install.sh python3 python3-venv
  python3 -m venv "$venv"
  "$venv/bin/pip" install --quiet --disable-pip-version-check "ruff==$version"
fi
"$venv/bin/ruff" check tools/compat
"$venv/bin/ruff" format --check tools/compat
