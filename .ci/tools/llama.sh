#!/usr/bin/env bash
# llama.cpp's server, as conda-forge builds it for the CPU.
set -euo pipefail
prefix=$1/llama
if [[ ! -x $prefix/bin/llama-server ]]; then
  if ! command -v micromamba >/dev/null; then
    echo "llama.sh: llama.cpp is installed with micromamba, which is not on the PATH. Install micromamba, then run this again." >&2
    exit 1
  fi
  rm -rf "$prefix"
  micromamba create --yes --quiet --prefix "$prefix" --override-channels --channel conda-forge 'llama.cpp=*=cpu*'
fi
mkdir -p "$1/bin"
ln -sf "$prefix/bin/llama-server" "$1/bin/llama-server"
