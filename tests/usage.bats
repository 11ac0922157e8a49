#!/usr/bin/env bats
# shellcheck disable=SC2016 # forms have dollar signs
load helpers

tools() {
    basename -s .c "$ROOT"/tools/*.c
}

@test "every tool has help with an example, and a version" {
    for tool in $(tools); do
        "$tool" --help >help.txt
        for heading in Usage: Reads: Writes: Options: Example:; do
            grep -q "^$heading" help.txt
        done
        "$tool" --version | shows -E "^$tool \(sempipe\) [0-9.]+$"
    done
}

@test "every tool refuses a misspelt option with status 2" {
    for tool in $(tools); do
        refuses 2 "unknown option --sead" "$tool" --sead 1
    done
}

@test "values out of range are refused with the range" {
    refuses 2 "from 0 to 1, not '10'" subsample --fraction 10
    refuses 2 "whole number" train --epochs 1.5
    refuses 2 "not 'nan'" train --rate nan
    refuses 2 "train|dev|test" ingest --split valid
    refuses 2 "needs a value" decode --beam
}

@test "help gives defaults" {
    train --help | tr -s ' \n' ' ' | shows 'kennardi: 150'
    decode --help | shows 'default: test'
}
