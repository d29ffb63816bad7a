#!/bin/sh
# Prints the path of the pinned Bun for a platform (default: this one), fetching it from the npm registry once.
#
# It unpacks Bun's platform package rather than installing `bun`, whose install script npm may refuse to run.
# `packageManager` in package.json is the pin.
set -eu
checkout=$(cd "$(dirname "$0")/../.." && pwd)
version=$(sed -n 's/.*"packageManager": "bun@\([^"]*\)".*/\1/p' "$checkout/package.json")

case ${1:-$(uname -sm)} in
  linux-x64 | "Linux x86_64") name=bun-linux-x64 ;;
  linux-arm64 | "Linux aarch64" | "Linux arm64") name=bun-linux-aarch64 ;;
  darwin-x64 | "Darwin x86_64") name=bun-darwin-x64 ;;
  darwin-arm64 | "Darwin arm64") name=bun-darwin-aarch64 ;;
  *)
    echo "kerf builds on Linux and macOS, for x64 and arm64; this is ${1:-$(uname -sm)}" >&2
    exit 2
    ;;
esac

home=$checkout/node_modules/.cache/$name-$version
if [ ! -x "$home/bun" ]; then
  echo "Fetching $name $version" >&2
  mkdir -p "$home"
  draft=$(mktemp -d "$home/draft.XXXXXX")
  trap 'rm -rf "$draft"' EXIT
  # An npm command that is running this script passes its own flags down, --dry-run among them.
  (cd "$draft" && npm pack "@oven/$name@$version" --dry-run=false --pack-destination=. --loglevel=error >/dev/null)
  tar -xzf "$draft"/*.tgz -C "$draft" package/bin/bun
  chmod 755 "$draft/package/bin/bun"
  mv -f "$draft/package/bin/bun" "$home/bun"
fi
echo "$home/bun"
