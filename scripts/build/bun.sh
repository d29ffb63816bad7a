#!/bin/sh
# Runs the pinned Bun with the given arguments, after installing the locked dependencies if they have changed.
# Every npm script starts here, so each works in a fresh clone on a machine with only Node and git.
set -eu
checkout=$(cd "$(dirname "$0")/../.." && pwd)
bun=$(sh "$checkout/scripts/build/fetch-bun.sh")

installed=$checkout/node_modules/.cache/installed
wanted=$(cat "$checkout/package.json" "$checkout/bun.lock" | cksum)
if [ ! -f "$installed" ] || [ "$(cat "$installed")" != "$wanted" ]; then
  (cd "$checkout" && "$bun" install --frozen-lockfile --ignore-scripts --no-summary </dev/null >&2)
  echo "$wanted" >"$installed"
fi

PATH=${bun%/*}:$PATH
exec "$bun" "$@"
