#!/usr/bin/env bash
# The compilers that judge what `kerf move` and `kerf rename` leave, as conda-forge builds them. One that is on the PATH is used as it is.
set -euo pipefail
mkdir -p "$1/bin"

# COMMANDS PACKAGE...: the first command decides whether the packages are needed.
provide() {
  command -v "${1%% *}" >/dev/null || bash "$(dirname "$0")/../conda.sh" "$tools" "compilers/${1%% *}" "$@"
}

tools=$1
provide "go gofmt" go-nocgo
provide javac openjdk
provide "cargo rustc" rust
provide python3 python
provide php php
if [[ ! -x $tools/bin/tsc ]]; then
  npm install --silent --no-audit --no-fund --prefix "$tools/compilers/tsc" typescript@5.9
  ln -sf "$tools/compilers/tsc/node_modules/.bin/tsc" "$tools/bin/tsc"
fi
