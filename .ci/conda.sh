#!/usr/bin/env bash
# conda.sh TOOLS NAME "COMMAND..." PACKAGE...: installs conda-forge's packages into TOOLS/NAME and links the commands
# into TOOLS/bin, unless all are there.
set -euo pipefail
tools=$1 prefix=$1/$2
read -ra commands <<<"$3"
shift 3

missing=0
for name in "${commands[@]}"; do [[ -x $tools/bin/$name ]] || missing=1; done
((missing)) || exit 0
if ! command -v micromamba >/dev/null; then
  echo "$* is installed with micromamba, which is not on the PATH. Install micromamba, then run this again." >&2
  exit 1
fi
rm -rf "$prefix"
micromamba create --yes --quiet --prefix "$prefix" --override-channels --channel conda-forge "$@"
mkdir -p "$tools/bin"
for name in "${commands[@]}"; do ln -sf "$prefix/bin/$name" "$tools/bin/$name"; done
