#!/usr/bin/env bash
# zsh and fish, to try the completions and the aliases in.
set -euo pipefail
bash "$(dirname "$0")/../conda.sh" "$1" shells "zsh fish" zsh fish
