#!/usr/bin/env bash
# fetch.sh PATH CACHE: downloads a file of data/manifest.sha256 to CACHE/PATH, if its checksum holds.
set -euo pipefail

path=$1 target=$2/$1
manifest=$(dirname "$0")/../data/manifest.sha256
mirror=${DATA_MIRROR:-https://raw.githubusercontent.com}

die() {
    echo "fetch: $*" >&2
    exit 1
}

expected=$(awk -v path="$path" '$2 == path { print $1 }' "$manifest")
[[ $expected ]] || die "$path is not in data/manifest.sha256"

mkdir -p "$(dirname "$target")"
part=$target.part-$$
trap 'rm -f "$part"' EXIT
curl --fail --silent --show-error --location --retry 3 --output "$part" --url "${mirror%/}/$path" ||
    die "cannot download $path from $mirror; DATA_MIRROR names another source"
[[ $(sha256sum <"$part") == "$expected  -" ]] || die "$path from $mirror has the wrong checksum"
mv "$part" "$target"
