#!/usr/bin/env bash
# llama.cpp's server, as conda-forge builds it for the CPU.
set -euo pipefail
bash "$(dirname "$0")/../conda.sh" "$1" llama llama-server 'llama.cpp=*=cpu*'
