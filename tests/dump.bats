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
