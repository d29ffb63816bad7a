#!/usr/bin/env bash
# Ollama, as conda-forge builds it for the CPU.
set -euo pipefail
prefix=$1/ollama
if [[ ! -x $prefix/bin/ollama ]]; then
  if ! command -v micromamba >/dev/null; then
    echo "ollama.sh: ollama is installed with micromamba, which is not on the PATH. Install micromamba, then run this again." >&2
    exit 1
  fi
  rm -rf "$prefix"
  micromamba create --yes --quiet --prefix "$prefix" --override-channels --channel conda-forge 'ollama=*=cpu*'
fi
mkdir -p "$1/bin"
ln -sf "$prefix/bin/ollama" "$1/bin/ollama"
