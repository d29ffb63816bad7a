#!/usr/bin/env bash
# FUSE, to mount a disk that ignores case, and the tools that set and show ACLs and extended attributes.
set -euo pipefail
packages=(fuse3 python3-fusepy acl attr)
installed=$(dpkg-query -W -f '${db:Status-Status}\n' "${packages[@]}" 2>/dev/null | grep -cx installed || true)
if ((installed < ${#packages[@]})); then
  as_root() { if ((EUID == 0)); then "$@"; else sudo "$@"; fi; }
  as_root apt-get update -qq
  as_root env DEBIAN_FRONTEND=noninteractive apt-get install -qq -y --no-install-recommends "${packages[@]}"
fi
