# shellcheck shell=bash
# What the benchmarks share. Each runs in a folder of its own, with the tools on the path.
set -euo pipefail

root=$(cd "$(dirname "$0")/../.." && pwd)
build=${BUILD:-$root/build}
PATH=$build/bin:$PATH
export LC_ALL=C MAKEFLAGS=
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
cd "$work"

data() {
    local path
    path=$(grep -o "[^ ]*/$1\$" "$root/data/manifest.sha256")
    [[ -f $root/out/downloads/$path ]] || "$root/pipelines/fetch.sh" "$path" "$root/out/downloads"
    echo "$root/out/downloads/$path"
}

calculate() {
    awk "BEGIN { print $1 }"
}

# measure COMMAND...: sets seconds and megabytes, and keeps the output in the file KEEP, if that is set.
measure() {
    local start=$EPOCHREALTIME
    env time -f %M -o memory "$@" >"${KEEP:-/dev/null}" || return
    seconds=$(calculate "$EPOCHREALTIME - $start")
    megabytes=$(($(<memory) / 1024))
}

# rate NAME COUNT COMMAND...
rate() {
    measure "${@:3}" 2>/dev/null
    printf '%-34s %8.3f s %10.0f a second %6d MB\n' "$1" "$seconds" "$(calculate "$2 / $seconds")" "$megabytes"
}
