#!/usr/bin/env bash
# same_examples.sh NAME KNOWN REBUILT RELEASED: checks that two files have the same lines in any
# order, except for exactly KNOWN that differ only in their spaces.
set -euo pipefail
export LC_ALL=C

name=$1 known=$2 rebuilt=$(sort "$3") released=$(sort "$4")

differing=$(comm -23 <(echo "$rebuilt") <(echo "$released") | wc -l)
if [[ -z $rebuilt || $differing -ne $known ]] ||
    ! cmp -s <(tr -d ' ' <<<"$rebuilt" | sort) <(tr -d ' ' <<<"$released" | sort); then
    diff <(echo "$rebuilt") <(echo "$released") | head -n 20 >&2 || true
    echo "$name is not as released: $differing examples differ, where $known may" >&2
    exit 1
fi
total=$(wc -l <<<"$rebuilt")
echo "$name: $((total - known)) of $total examples are as released, and $known differ in a space"
