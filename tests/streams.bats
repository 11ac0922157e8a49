#!/usr/bin/env bats
# shellcheck disable=SC2016 # forms have dollar signs
load helpers

filters() {
    printf '%s\n' pick 'subsample --fraction 1' vocab 'rewrite x y' augment split-query 'anonymise --reverse' \
        'score --split train' 'train --preset kennardi --epochs 0' 'transfer --quiet --from model' \
        'decode --model model --split train' 'sketch --lambda' relevance 'encode --model model' 'cluster-ch --by exact'
}

prepare() {
    ingest --domain plants "$DEMO/plants_train.tsv" | vocab --vectors <(demo_vectors) | dump |
        jq -c 'select(.kind != "vocab") | if .id then .vector = [.question | length] | .exact = (.id < "train-5") else . end' | ingest >data
    train_small --epochs 0 --save model data >/dev/null
}

@test "a cut stream fails in every tool, whose own output is then not whole" {
    prepare
    head -c -4 data >in_a_record
    head -c -10 data >between_records
    while read -ra tool; do
        for cut in in_a_record between_records; do
            refuses 1 "cut short" "${tool[@]}" <"$cut"
            mv refused.out passed_on
            refuses 1 "did an earlier tool fail" dump passed_on
        done
    done < <(filters)
}

@test "text, or nothing, where a stream belongs is refused" {
    prepare
    while read -ra tool; do
        refuses 1 'must go through `ingest`' "${tool[@]}" <"$DEMO/trains.tsv"
        refuses 1 "empty" "${tool[@]}" </dev/null
    done < <(filters; echo dump; echo report)
}

@test "unknown fields and kinds survive every tool" {
    prepare
    stream '{"kind":"mine","x":[1,{"y":null}]}' '{"split":"dev","domain":"plants","question":"q","form":"f","extra":-2.5}' >>data
    while read -ra tool; do
        "${tool[@]}" <data 2>/dev/null >out
        same "$(records mine .x <out)" '[1,{"y":null}]'
        same "$(records example '.extra // empty' <out)" -2.5
    done < <(filters)
}

@test "streams joined with cat are a stream, equal ids and all, unless one is cut" {
    numbered 2 | ingest >one
    same "$(cat one one | records example .id | xargs)" "train-1 train-2 train-1 train-2"
    refuses 1 "cut short" dump < <(head -c -10 one; cat one)
}

@test "a newer format version is refused by name" {
    refuses 1 "format version 2" dump < <(printf '\x82\xa4kind\xa6header\xa7version\x02')
}

@test "a record that claims to be huge is refused at once" {
    refuses 1 "limit" dump < <(printf '\x81\xa1a\xdd\x7f\xff\xff\xff')
}

@test "a full disk is an error" {
    numbered 2 | ingest >data
    for tool in pick dump; do
        refuses 1 "No space left" bash -c "$tool data >/dev/full"
    done
}

@test "a reader that closes early ends things quietly" {
    numbered 50000 >pairs.tsv
    env --default-signal=PIPE bash -c 'ingest pairs.tsv | pick | dump | head -n 1' >/dev/null 2>errors
    same "$(cat errors)" ""
}

@test "a terminal gets a readable view" {
    stream '{"split":"test","question":"a \u001b[2J b","form":"f","prediction":"f"}' >data
    script -qec 'score data' /dev/null >screen
    grep -q 'exact: 100.0% (1 of 1)' screen
    grep -q 'question  *a  \[2J b' screen
}

@test "provenance has resolved options and no paths" {
    ingest "$DEMO/trains.tsv" | subsample --count 3 >data
    same "$(records provenance '[.tool, .options.seed]' <data | xargs)" '[ingest,null] [subsample,1]'
    run ! grep -q trains.tsv data
}
