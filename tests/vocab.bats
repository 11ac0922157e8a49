#!/usr/bin/env bats
# shellcheck disable=SC2016 # forms have dollar signs
load helpers

@test "learns from training examples alone" {
    ingest --train <(pairs 'A b' 'f(x)' 'a? c' g) --test <(pairs 'z z z' h) >data
    same "$(vocab data | records vocab '[.field, .tokens]')" $'["question",["a"]]\n["form",["f","(","x",")","g"]]'
    same "$(vocab data | vocab --min-count 1 | records vocab .tokens | head -n 1)" '["a","b","c"]'
}

@test "train takes the stream's vocabulary" {
    same "$(pairs 'a b' f a f | ingest | vocab --min-count 1 | train --preset kennardi --epochs 0 | records model .words)" '["a","b"]'
}

@test "an empty training set is an error" {
    refuses 1 "training set is empty" vocab < <(numbered 2 | ingest --split test)
}

vectors() {
    printf '%s\n' 'the 1 0' 'The 9 9' 'at home 1 1' 'rare 5 5' 'Rivers 3 4' 'lake 0 2' 'other 1 1'
}

@test "vectors: the frequent and the needed words are kept, in any of the formats" {
    pairs 'the rivers at bath' '( x.lake )' | ingest >data
    vocab --vectors <(vectors) --frequent 1 data >kept 2>said
    same "$(records vectors '[.words, .columns]' <kept)" '[["the","rivers","lake"],2]'
    grep -q "cover 2 of 4 training words" said
    vocab --vectors <(printf '\xef\xbb\xbf7 2\r\n\r\n'; vectors | sed 's/$/ \r/') --frequent 1 data | cmp - kept
    refuses 1 "input:8: expected a word and 2 numbers" vocab --vectors - data < <(vectors; echo 'bath 1')
}
