#!/bin/sh
# `npm start`: builds if need be, then becomes kerf in the directory where the command was typed.
set -eu
checkout=$(cd "$(dirname "$0")/../.." && pwd)
sh "$checkout/scripts/build/ensure.sh" || exit 2
cd "${INIT_CWD:-.}"
exec "$checkout/dist/kerf" "$@"
