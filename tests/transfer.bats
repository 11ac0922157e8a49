#!/usr/bin/env bats
# shellcheck disable=SC2016 # forms have dollar signs
load helpers

setup_file() {
    ingest "$DEMO/trains.tsv" | train_small --epochs 1 >"$BATS_FILE_TMPDIR/source"
}

# The tensors that are the same in the source and in the stream on standard input.
copied() {
    cat - "$BATS_FILE_TMPDIR/source" | records tensor '.name + " " + .checksum' | sort | uniq -d |
        cut -d. -f1 | uniq | xargs
}

from_source() {
    ingest "$DEMO/plants_train.tsv" | transfer --from "$BATS_FILE_TMPDIR/source" "$@"
}

@test "copies both LSTMs and attention by default, and says so" {
    from_source >start 2>said
    same "$(copied <start)" "attention decoder encoder"
    grep -q "copied encoder" said
    grep -q "started afresh: words, symbols, output" said
}

@test "the user chooses what is copied" {
    from_source --copy encoder,decoder >start
    same "$(copied <start)" "decoder encoder"
    refuses 2 "--copy takes" transfer --copy lstm
}

@test "shared tokens carry their rows, wherever they lie" {
    tac "$DEMO/trains.tsv" | ingest | transfer --from "$BATS_FILE_TMPDIR/source" --shared-tokens >reordered
    head -n 20 "$DEMO/trains.tsv" | cut -f 1 >questions
    same "$(train --epochs 0 reordered | decode --text --model - questions)" \
        "$(decode --text --model "$BATS_FILE_TMPDIR/source" questions)"
    from_source --shared-tokens 2>&1 >/dev/null | shows -E 'copied words: [1-9][0-9] of [0-9]+ tokens'
}

@test "an option beats the stored setting, and a conflict of shapes is an error" {
    from_source >start
    same "$(train --quiet --epochs 1 --rate 0.5 start | records model '.settings | [.rate, .hidden]')" "[0.5,24]"
    refuses 1 "conflict of shapes: this run has --hidden 30" train --hidden 30 start
}

@test "the source must be a model" {
    numbered 2 | ingest >data
    refuses 1 "holds no model" transfer --from data data
}
