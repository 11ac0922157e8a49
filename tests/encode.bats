#!/usr/bin/env bats
load helpers

@test "each stage gives each question its own vector, whatever else is in the file" {
    damp_stream >data
    damp_small --save model data >/dev/null
    encode --model model data >fine
    same "$(records example '.vector | length' <fine | sort | uniq -c | xargs)" "280 32"
    same "$(pick --split test data | encode --model model | records example .vector)" "$(pick --split test fine | records example .vector)"
    [[ $(encode --stage coarse --model model data | records example .vector) != "$(records example .vector <fine)" ]]
    same "$(encode --split dev --model model data | records example 'select(.vector) | .split' | sort -u)" dev
    cluster-ch --project fine | report --plot points --format svg | shows 'CH [0-9]'
}

@test "any model encodes, from the stream too, but only in a stage that it has" {
    ingest --train "$DEMO/plants_train.tsv" --test <(echo 'a question') | adapt_small >trained
    same "$(encode trained | records example '.vector | length')" 32
    refuses 1 "no coarse stage" encode --stage coarse trained
}
