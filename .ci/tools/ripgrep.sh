#!/usr/bin/env bash
# ripgrep, whose choice of lines `kerf search` is compared with.
set -euo pipefail
bash "$(dirname "$0")/../conda.sh" "$1" ripgrep rg ripgrep
