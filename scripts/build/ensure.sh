#!/bin/sh
# Makes dist/kerf as it ships, unless it was already made from these sources. Leaves standard input and output alone.
set -eu
cd "$(dirname "$0")/../.."
exec </dev/null >&2

# Contents, not times: a checkout or a copy can give a changed file any date.
wanted=$(find src rules scripts/build build.ts package.json bun.lock -type f -exec cksum {} + 2>&1 | sort | cksum)
is_current() { [ -x dist/kerf ] && [ -f dist/stamp ] && [ "$(cat dist/stamp)" = "$wanted" ]; }
if is_current; then exit 0; fi

# Agents start commands side by side; one of them builds while the others wait. The link's target is the holder's id.
mkdir -p dist
misses=0
until failure=$(ln -s "$$" dist/lock 2>&1); do
  if holder=$(readlink dist/lock); then
    if kill -0 "$holder" 2>/dev/null; then sleep 1; else rm -f dist/lock; fi
  elif [ $((misses += 1)) -gt 3 ]; then
    echo "kerf cannot be built here: $failure"
    exit 2
  fi
done
trap 'rm -f dist/lock' EXIT
trap 'exit 130' INT TERM
if is_current; then exit 0; fi

echo "Building dist/kerf"
sh scripts/build/bun.sh build.ts --shipped
echo "$wanted" >dist/stamp
