#!/usr/bin/env bash
# What checks a release: linters for the workflow and the scripts, Ruby for the formula, QEMU for the arm64 binary.
set -euo pipefail
bash "$(dirname "$0")/../conda.sh" "$1" actionlint "actionlint shellcheck" actionlint shellcheck
bash "$(dirname "$0")/../apt.sh" ruby qemu-user libc6-arm64-cross libstdc++6-arm64-cross
