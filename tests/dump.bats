#!/usr/bin/env bats
# shellcheck disable=SC2016 # forms have dollar signs
load helpers

@test "JSON Lines carry a model there and back without loss" {
    ingest "$DEMO/plants_train.tsv" | train_small >model
    dump model >first.jsonl
    ingest first.jsonl | dump | grep -v '"tool":"ingest"' | cmp - <(grep -v '"tool":"ingest"' first.jsonl)
    same "$(echo 'red plants' | decode --text --model <(ingest first.jsonl))" \
        "$(echo 'red plants' | decode --text --model model)"
}

@test "values that JSON lacks are escaped" {
    local line='{"kind":"odd","bin":{"$msgpack":"c40200ff"},"keys":{"$msgpack":"810102"},"x":0.1,"n":-3}'
    same "$(stream "$line" | dump --kind odd)" "$line"
}

@test "a pipe through JSON still shows a cut" {
    refuses 1 "cut short" ingest < <(numbered 5 | ingest | dump | head -n 3)
}

@test "tsv gives question, form and any prediction, one line each" {
    stream '{"question":"a","form":"b"}' '{"kind":"example","question":"c\td\n","form":"e","prediction":"f"}' >data
    same "$(dump --format tsv data)" $'a\tb\nc d \te\tf'
    same "$(dump --format tsv --header --fields id,form data)" $'id\tform\ntrain-1\tb\ntrain-2\te'
}

@test "text shows the chosen fields" {
    same "$(numbered 1 | ingest | dump --format text --fields form | xargs)" "form ( form 1 )"
}

@test "the summary gives counts, lengths, coverage, settings and provenance" {
    ingest --train <(pairs 'a b' '( f x )' 'a b c d' y) --test <(pairs 'a z' '( f z )') --domain geo >data
    dump --format summary data | tr -s ' ' >printed
    grep -qx 'geo, train 2 3.0 4 2.5 4' printed
    grep -qx 'Training knows 4 question words; 50.0% of their uses in test.' printed
    train_small data | dump --format summary >printed
    grep -qx 'The model knows 5 form tokens; 75.0% of their uses in test.' printed
    grep -q 'preset=kennardi epochs=2' printed
    same "$(sed '1,/^Made by/d' printed | awk '{ print $1 }' | xargs)" "ingest train"
}

@test "a field that no record has is pointed out" {
    pairs a b | ingest | dump --format tsv --fields question,from 2>said >/dev/null
    same "$(cat said)" "dump: no record has the field 'from'"
}
