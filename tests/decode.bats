#!/usr/bin/env bats
# shellcheck disable=SC2016 # forms have dollar signs
load helpers

setup_file() {
    export MODEL=$BATS_FILE_TMPDIR/model
    ingest "$DEMO/trains.tsv" | train_small --epochs 30 --save "$MODEL" >/dev/null
}

@test "the model may be in the stream, before or after the examples, or in a file" {
    ingest --test "$DEMO/trains.tsv" >data
    decode --model "$MODEL" data | dump --format tsv >expected
    decode "$MODEL" data | dump --format tsv | cmp - expected
    decode data "$MODEL" | dump --format tsv | cmp - expected
    (($(awk -F '\t' '$2 == $3' expected | wc -l) > 40))
    refuses 1 "no model" decode data
    refuses 1 "test set is empty" decode "$MODEL"
}

@test "a prediction does not depend on the other questions, or on the gold form" {
    head -n 100 "$DEMO/trains.tsv" | cut -f 1 >questions
    for beam in 1 3; do
        decode --text --model "$MODEL" --beam "$beam" questions >together
        tac questions | decode --text --model "$MODEL" --beam "$beam" | tac | cmp - together
        sed 's/$/\trubbish/' questions | ingest --split test | decode --model "$MODEL" --beam "$beam" |
            records example .prediction | cmp - together
    done
}

@test "an unsure model's best form is the same with or without its confidence" {
    ingest "$DEMO/trains.tsv" | train_small --epochs 6 --save unsure >/dev/null
    cut -f 1 "$DEMO/trains.tsv" >questions
    decode --text --model unsure --beam 5 questions >plain
    decode --text --model unsure --beam 5 --nbest 1 questions | cut -f 1 | cmp - plain
    run ! cmp -s plain <(decode --text --model unsure --beam 1 questions)
}

@test "--text gives a line for each line, empty or unknown" {
    printf 'find trains\n\n \nzzz qqq\nFind  TRAINS?' | decode --text --model "$MODEL" >answers
    same "$(awk '{ printf "%d", (NF > 0) }' answers)" 10011
    same "$(head -n 1 answers)" "$(tail -n 1 answers)"
}

@test "--text answers a line before the next arrives" {
    coproc decode --text --model "$MODEL"
    local to=${COPROC[1]} process=$COPROC_PID answer
    for _ in 1 2; do
        echo "find trains" >&"$to"
        read -r -t 60 answer <&"${COPROC[0]}"
        [[ $answer == "( "* ]]
    done
    exec {to}>&-
    wait "$process"
}

@test "a decoder that loops is cut off and marked" {
    pairs q 'a a a a a a a a a a a a' | ingest | train_small --epochs 1 --hidden 1 --init-range 0 >loops
    same "$(echo q | ingest --split test | decode --model loops | records example '[.truncated, (.prediction | length)]')" "[true,87]"
}

@test "a flipped bit in a model is detected" {
    cp "$MODEL" damaged
    printf '\x55\x55' | dd of=damaged bs=1 seek=20000 conv=notrunc status=none
    refuses 1 "damaged" decode --text --model damaged </dev/null
    LC_ALL=C sed 's/leeds/leedz/' "$MODEL" >misspelt
    refuses 1 "damaged" decode --text --model misspelt </dev/null
}
