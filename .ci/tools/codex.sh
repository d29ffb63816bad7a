#!/usr/bin/env bash
# The Codex CLI, at the version that `kerf init codex` and the MCP server were checked against.
set -euo pipefail
version=0.177.3
[[ $("$1/bin/codex" --version 2>/dev/null) == *"$version"* ]] && exit 0
npm install --prefix "$1/codex" --no-audit --no-fund --loglevel=error "@openai/codex@$version"
ln -sf "$1/codex/node_modules/.bin/codex" "$1/bin/codex"
"$1/bin/codex" --version
