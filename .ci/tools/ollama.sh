#!/usr/bin/env bash
# Ollama, as conda-forge builds it for the CPU.
set -euo pipefail
bash "$(dirname "$0")/../conda.sh" "$1" ollama ollama 'ollama=*=cpu*'
