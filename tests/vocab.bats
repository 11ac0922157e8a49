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
