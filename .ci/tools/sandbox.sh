#!/usr/bin/env bash
# bubblewrap and socat, which Claude Code's sandbox needs on Linux.
set -euo pipefail
bash "$(dirname "$0")/../conda.sh" "$1" sandbox "bwrap socat" bubblewrap socat
