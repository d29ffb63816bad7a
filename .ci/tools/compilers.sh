#!/usr/bin/env bash
# The compilers that judge what `kerf move` and `kerf rename` leave, as conda-forge builds them. One that is on the PATH is used as it is.
set -euo pipefail
mkdir -p "$1/bin"

# COMMANDS PACKAGE...: the first command decides whether the packages are needed.
provide() {
  local commands=($1) prefix=$tools/compilers/${1%% *}
  shift
  PATH=$tools/bin:$PATH command -v "${commands[0]}" >/dev/null && return
  rm -rf "$prefix"
  micromamba create --yes --quiet --prefix "$prefix" --override-channels --channel conda-forge "$@"
  for name in "${commands[@]}"; do ln -sf "$prefix/bin/$name" "$tools/bin/$name"; done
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
