#!/usr/bin/env bash
# The Claude Code CLI, at the version that the skills and the worker were checked against.
set -euo pipefail
version=2.1.358
[[ $("$1/bin/claude" --version 2>/dev/null) == "$version"* ]] && exit 0
npm install --prefix "$1/claude" --no-audit --no-fund --loglevel=error "@anthropic-ai/claude-code@$version"
ln -sf "$1/claude/node_modules/.bin/claude" "$1/bin/claude"
"$1/bin/claude" --version
