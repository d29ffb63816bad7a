#!/bin/sh
# npm's `prepare` step: builds the binary that `npm pack` and an install from a git URL put in the package.
set -eu
cd "$(dirname "$0")/../.."

# For `npm install -g GIT_URL`, npm clones the repository and runs a second npm in it to install dependencies. That one
# inherits -g, so it replaces the package's new folder with a link to the clone, which is about to be deleted.
# The second npm is the one that sets _PACOTE_NO_PREPARE_; the first runs this step again, and can undo the link.
if [ "${npm_config_global:-}" = true ] && [ -n "${_PACOTE_NO_PREPARE_:-}" ]; then exit 0; fi
target=${npm_config_global_prefix:-}/lib/node_modules/kerf
case $(pwd -P) in
  */_cacache/tmp/git-clone*)
    if [ -L "$target" ] && [ "$(cd "$target" && pwd -P)" = "$(pwd -P)" ]; then
      rm "$target"
      mkdir "$target"
    fi
    ;;
esac

exec sh scripts/build/ensure.sh
