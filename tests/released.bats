#!/usr/bin/env bats
# Streams and models that a released version wrote, from made-up examples. Never make them again.
load helpers

@test "version 1 models give the predictions that they gave then" {
    for name in kennardi adapt sql_0.3 sql_0.4 frames_0.5 values_0.7 names_0.8; do
        local stored=$ROOT/tests/fixtures/version1/$name
        dump --format tsv "$stored.stream" >expected
        same "$(wc -l <expected)" 12
        cut -f 1 expected | decode --text --model "$stored.model" | cmp - <(cut -f 3 expected)
    done
}

@test "version 1 scores still make a report, and its models still train" {
    local stored=$ROOT/tests/fixtures/version1
    report "$stored/adapt.stream" | shows -E '^exact .* 12 '
    ingest "$DEMO/plants_test.tsv" | cat "$stored/kennardi.model" - | train --quiet --epochs 1 >tuned
    same "$(records model .settings.hidden <tuned)" 16
}

@test "a model that has SQL's qualified columns whole keeps them so when it trains on" {
    local stored=$ROOT/tests/fixtures/version1/sql_0.3
    pick --kind example --set split=train "$stored.stream" | cat "$stored.model" - | train --quiet --epochs 1 >tuned
    same "$(records model .symbols <tuned)" "$(records model .symbols <"$stored.model")"
}
