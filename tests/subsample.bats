#!/usr/bin/env bats
# shellcheck disable=SC2016 # forms have dollar signs
load helpers

kept() {
    subsample "$@" | records example .id
}

@test "keeps the share of train in order, and all of test" {
    ingest --train <(numbered 100) --test <(numbered 5) >data
    kept --fraction 0.29 data >ids
    same "$(grep -c train ids) $(grep -c test ids)" "29 5"
    grep train ids | sort -cV
}

@test "property: subsets nest, for any seed and size" {
    for seed in 1 2 3 4 5 6; do
        numbered $((17 * seed + 9)) | ingest >data
        : >smaller
        for fraction in 0.1 0.25 0.5 0.9 1; do
            kept --fraction "$fraction" --seed "$seed" data | sort >larger
            same "$(comm -23 smaller larger)" ""
            (($(wc -l <larger) > $(wc -l <smaller)))
            mv larger smaller
        done
    done
}

@test "the seed decides" {
    numbered 100 | ingest >data
    same "$(kept --count 9 --seed 3 data)" "$(kept --count 9 --seed 3 data)"
    [[ $(kept --count 9 --seed 3 data) != "$(kept --count 9 --seed 4 data)" ]]
}

@test "the first N, of one domain" {
    { numbered 3 | ingest --domain a; numbered 3 | ingest --domain b; } >data
    same "$(subsample --first --count 2 --domain b data | records example '.domain + .id[-1:]' | xargs)" "a1 a2 a3 b1 b2"
    refuses 1 "domain 'c'" subsample --count 2 --domain c data
}

@test "a fraction that rounds to none is an error" {
    refuses 1 "is none" subsample --fraction 0.1 < <(numbered 9 | ingest)
    refuses 2 "--fraction or --count" subsample
}

@test "the folds part the training set between them" {
    numbered 23 | ingest >data
    for fold in 1 2 3 4 5; do
        subsample --fold "$fold" data | tee parted | pick --split test | records example .id
        same "$(records example .id <parted)" "$(records example .id <data)"
    done | sort -V >tested
    same "$(cat tested)" "$(records example .id <data)"
    refuses 1 "would mix" subsample --fold 1 parted
}
