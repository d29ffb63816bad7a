#!/bin/sh
# Runs a command on Linux x64 so that any arm64 program that it starts runs under Debian's qemu-user.
#
# kerf parses in child processes of itself, so naming qemu on the command line is not enough: the kernel has to know the
# format. It is told inside a user namespace (Linux 6.7 or later), which needs no root and changes nothing outside.
set -eu
if [ "${1:-}" != --inside ]; then exec unshare --map-root-user --mount sh "$0" --inside "$@"; fi
shift

formats=/proc/sys/fs/binfmt_misc
mount -t binfmt_misc none "$formats"
# An ELF header whose machine field, at offset 18, is AArch64.
magic='\x7fELF\x00\x00\x00\x00\x00\x00\x00\x00\x00\x00\x00\x00\x00\x00\xb7\x00'
mask='\xff\xff\xff\xff\x00\x00\x00\x00\x00\x00\x00\x00\x00\x00\x00\x00\x00\x00\xff\xff'
printf '%s' ":arm64:M::$magic:$mask:$(command -v qemu-aarch64):" >"$formats/register"
QEMU_LD_PREFIX=/usr/aarch64-linux-gnu exec "$@"
