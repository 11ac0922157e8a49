#!/usr/bin/env bats
# shellcheck disable=SC2016 # forms have dollar signs
load helpers

data() {
    stream '{"id":"a","question":"one","form":"f","domain":"x"}' \
        '{"id":"b","question":"two","form":"f","domain":"y","split":"dev","tags":[1]}' \
        '{"id":"c","question":"one","form":"f","domain":"y","split":"test","tags":[]}' '{"kind":"mine"}'
}

ids() {
    data | pick "$@" | records example .id | xargs
}

@test "by split, domain, pattern and field" {
    same "$(ids --split test)" c
    same "$(ids --split train,dev --domain y)" b
    same "$(ids --match 'question=^o')" "a c"
    same "$(ids --match 'question=^o' --invert)" b
    same "$(ids --has tags)" b
}

@test "other kinds pass unless --kind is given" {
    same "$(data | pick --split test | records mine .kind)" mine
    same "$(data | pick --kind example | records mine .kind)" ""
    same "$(ids --kind mine)" ""
}

@test "--set relabels and drops nothing" {
    same "$(data | pick --split dev --set split=test --set seed=2 --set domain=7 | records example '[.split, .seed, .domain]' | paste -s)" \
        $'["train",null,"x"]\t["test",2,"7"]\t["test",null,"y"]'
    refuses 2 "a split is" pick --set split=valid
}

@test "--in matches each example of the other stream once" {
    same "$(ids --in <(pairs one f | ingest))" a
    same "$(ids --in <(pairs one f one f | ingest))" "a c"
    same "$(ids --in <(pairs two g | ingest) --on question)" b
}

@test "a bad pattern is bad usage" {
    refuses 2 "bad pattern" pick --match 'form=('
}
