#!/bin/sh
# Has a kerf binary do real work in an empty folder: slice through an unpacked grammar and through one built into the
# addon, then read and write.
set -eu
[ $# -eq 1 ] || { echo "usage: smoke.sh /PATH/TO/kerf" >&2; exit 2; }
kerf=$1
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
mkdir "$work/project"
cd "$work/project"
export KERF_CACHE_DIR="$work/state"

expect() {
  case $2 in
    *"$1"*) ;;
    *) printf 'Expected "%s" in:\n%s\n' "$1" "$2" >&2; exit 1 ;;
  esac
}

printf 'def tax(price):\n    return price * 0.2\n' >rates.py
printf 'from rates import tax\n\n\ndef total(price):\n    return price + tax(price)\n' >shop.py
printf 'function trim(name: string) {\n  return name.trim();\n}\n\nexport const greet = (name: string) => trim(name);\n' >greet.ts

expect 'def total(price)' "$("$kerf" slice --symbol tax --mode upstream)"
expect 'export const greet' "$("$kerf" slice --symbol trim --mode upstream)"
header=$("$kerf" read 'rates.py#tax' | sed -n '/^\[rates\.py#/p')
printf '@@ %s\n@@ replace 2\n    return price * 0.25\n' "$header" | "$kerf" write >/dev/null
expect 'price * 0.25' "$(cat rates.py)"
echo "$("$kerf" --version) slices, reads and writes"
