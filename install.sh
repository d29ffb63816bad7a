#!/bin/sh
# Installs or upgrades kerf for the current user. Nothing is replaced until the download has passed its checksum and
# the new binary has run. The work is in main, called on the last line, so a script that arrives cut short does nothing.
set -eu

# A release's own copy of this script has its address here.
published_at=''

usage() {
  cat <<'END'
Usage: sh install.sh [--uninstall]

  KERF_INSTALL_DIR   where the commands go (default: ~/.local/bin)
  KERF_RELEASE_URL   the folder that holds a release's archives and SHA256SUMS
  XDG_DATA_HOME      where completions and licences go (default: ~/.local/share)
END
}

fail() {
  printf 'install.sh: %s\n' "$1" >&2
  exit 1
}

has() { command -v "$1" >/dev/null 2>&1; }

platform() {
  case $(uname -sm) in
    "Linux x86_64") echo linux-x64 ;;
    "Linux aarch64" | "Linux arm64") echo linux-arm64 ;;
    "Darwin arm64") echo darwin-arm64 ;;
    # A shell under Rosetta says x86_64 on Apple silicon.
    "Darwin x86_64") if [ "$(sysctl -n hw.optional.arm64 2>/dev/null)" = 1 ]; then echo darwin-arm64; else echo darwin-x64; fi ;;
    *) fail "there is no kerf for $(uname -sm); it runs on Linux and macOS, on x64 and arm64" ;;
  esac
}

download() {
  if has curl; then
    curl --fail --silent --show-error --location --retry 2 --output "$2" --url "$1"
  elif has wget; then
    wget -q -O "$2" -- "$1"
  else
    fail "curl or wget is needed to download kerf"
  fi || fail "could not download $1; nothing was changed"
}

sha256() {
  if has sha256sum; then
    sha256sum
  elif has shasum; then
    shasum -a 256
  else
    fail "sha256sum or shasum is needed to check the download"
  fi <"$1"
}

# Leaves this platform's checked archive unpacked in $stage.
fetch_release() {
  target=$(platform)
  download "$url/SHA256SUMS" "$stage/SHA256SUMS"
  line=$(grep "^[0-9a-f]\{64\}  kerf-[^/ ]*-$target\.tar\.gz$" "$stage/SHA256SUMS") ||
    fail "$url/SHA256SUMS lists no archive for $target; nothing was changed"
  archive=${line##* }
  download "$url/$archive" "$stage/archive"
  actual=$(sha256 "$stage/archive")
  [ "${actual%% *}" = "${line%% *}" ] || fail "$archive does not match its checksum; nothing was changed. Try again"
  tar -xzf "$stage/archive" -C "$stage" || fail "could not unpack $archive; nothing was changed"
}

is_our_link() { [ -L "$1" ] && [ "$(readlink "$1")" = kerf ]; }

# Prints a program of this name that is on the PATH and is not this kerf, wherever it comes in the order.
other_program() (
  set -f
  IFS=:
  for folder in $PATH; do
    if [ -f "$folder/$1" ] && [ -x "$folder/$1" ] && ! [ "$folder/$1" -ef "$bin/kerf" ]; then
      echo "$folder/$1"
      exit 0
    fi
  done
  exit 1
)

# A name that another program has is left to it, even if that program came after an earlier install.
link_short_names() {
  for link in "$bin"/*; do
    if is_our_link "$link" && other=$(other_program "${link##*/}"); then
      rm "$link"
      echo "Removed the short name ${link##*/}, since $other exists."
    fi
  done
  for link in "$stage"/*; do
    name=${link##*/}
    if ! is_our_link "$link" || is_our_link "$bin/$name"; then continue; fi
    other=$(other_program "$name") || other=$bin/$name
    if [ -e "$other" ] || [ -L "$other" ]; then
      echo "Skipped the short name $name, since $other exists."
    else
      ln -s kerf "$bin/$name"
    fi
  done
}

# Calls its argument with each file of the archive that is not a command, and the place for it.
each_extra() {
  "$1" completions/kerf.bash "$data/bash-completion/completions/kerf"
  "$1" completions/_kerf "$data/zsh/site-functions/_kerf"
  "$1" completions/kerf.fish "$data/fish/vendor_completions.d/kerf.fish"
  "$1" LICENSE "$data/doc/kerf/LICENSE"
  "$1" THIRD-PARTY.md "$data/doc/kerf/THIRD-PARTY.md"
}

copy_extra() { { mkdir -p "${2%/*}" && cp "$stage/$1" "$2"; } || echo "Skipped $2, which cannot be written."; }

remove_extra() { rm -f "$2"; }

install_kerf() {
  url=${KERF_RELEASE_URL:-$published_at}
  url=${url%/}
  [ -n "$url" ] || fail "this copy belongs to no release; set KERF_RELEASE_URL to the folder that holds the archives"
  [ ! -d "$bin/kerf" ] || fail "$bin/kerf is a directory; move it, or set KERF_INSTALL_DIR"

  # Beside the destination: the temp folder may forbid running programs, and a rename is atomic only within one disk.
  { mkdir -p "$bin" && stage=$(mktemp -d "$bin/.kerf-install.XXXXXX"); } ||
    fail "cannot write to $bin; set KERF_INSTALL_DIR to a folder of your own"
  trap 'rm -rf "$stage"' EXIT
  trap 'exit 130' HUP INT TERM
  fetch_release
  version=$("$stage/kerf" --version) ||
    fail "the new binary does not run here (on Linux it needs glibc, which Alpine lacks); nothing was changed"

  # A rename leaves a running kerf undisturbed, and macOS kills a signed program that was overwritten in place.
  mv -f "$stage/kerf" "$bin/kerf"
  link_short_names
  each_extra copy_extra
  echo "Installed $version as $bin/kerf"
  case :$PATH: in
    *:"$bin":*) [ "$(command -v kerf)" = "$bin/kerf" ] || echo "$(command -v kerf) comes before it on your PATH." ;;
    *) echo "Add $bin to your PATH." ;;
  esac
  echo "Next, in your project: kerf init claude   (kerf init --help lists the other agents)"
}

uninstall_kerf() {
  [ -f "$bin/kerf" ] || fail "there is no kerf in $bin; set KERF_INSTALL_DIR to the folder that it was installed in"
  for link in "$bin"/*; do
    if is_our_link "$link"; then rm "$link"; fi
  done
  rm "$bin/kerf"
  each_extra remove_extra
  rmdir "$data/doc/kerf" 2>/dev/null || true
  echo "Removed kerf from $bin"
}

main() {
  bin=${KERF_INSTALL_DIR:-${HOME:?set HOME or KERF_INSTALL_DIR}/.local/bin}
  case $bin in /*) bin=${bin%/} ;; *) bin=$PWD/${bin%/} ;; esac
  data=${XDG_DATA_HOME:-${HOME:-${bin%/*}}/.local/share}
  case $* in
    "") install_kerf ;;
    --uninstall) uninstall_kerf ;;
    -h | --help) usage ;;
    *) usage >&2 && exit 2 ;;
  esac
}

main "$@"
