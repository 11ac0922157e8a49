#!/usr/bin/env bats
# shellcheck disable=SC2016 # forms have dollar signs
load helpers

data() {
    ingest --train "$DEMO/plants_train.tsv" --test "$DEMO/plants_test.tsv"
}

@test "the kennardi preset has the paper's settings" {
    same "$(data | train --preset kennardi --epochs 0 | records model '.settings |
        [.embedding, .hidden, .batch, .dropout, ."init-range", .rate, ."rate-decay", ."decay-after", .smoothing, .epsilon, .clip, ."min-count"]')" \
        "[150,150,20,0.5,0.08,0.01,0.98,5,0.95,1e-08,5,2]"
}

@test "learns fewer examples than a batch, odd tokens and all" {
    pairs '<s> %s' '( <unk> $0 @1 )' '<unk> #' '</s> %n # s0' 'new york' "f(g('new york'), x)" >odd.tsv
    same "$(ingest --train odd.tsv --test odd.tsv | train_small --epochs 80 --rate-decay 1 | decode | records example .prediction)" "$(cut -f 2 odd.tsv)"
}

@test "emits a model and the other examples, and saves the model alone" {
    data | train_small --save model >out
    same "$(records example .split <out | uniq)" test
    same "$(records example . <model)" ""
    same "$(records tensor .checksum <out)" "$(records tensor .checksum <model)"
}

@test "the same input, seed and threads give the same bytes" {
    for threads in 1 3; do
        cmp <(data | train_small --dropout 0.5 --threads "$threads") <(data | train_small --dropout 0.5 --threads "$threads")
    done
    [[ $(data | train_small --seed 2 | records tensor .checksum) != "$(data | train_small | records tensor .checksum)" ]]
}

@test "threads share the work and reach the same loss" {
    loss() { data | train --preset kennardi --hidden 24 --dropout 0 --epochs 1 "$@" 2>&1 >/dev/null | grep -o 'loss [0-9]*\.[0-9]'; }
    same "$(loss --threads 3)" "$(loss --threads 1)"
}

@test "a batch that is too large for one tape has the same gradient in parts" {
    seq 64 | awk '{ printf "question %d\t(", $1; for (i = 0; i < 90 + $1 % 7; i++) printf " f%d", i * $1 % 5; print " )" }' | ingest >long
    loss() { train --preset kennardi --embedding 8 --hidden 96 --batch 64 --dropout 0 --rate 0.001 --epochs 3 "$@" long 2>&1 >/dev/null | grep -o 'loss [0-9]*\.[0-9]'; }
    same "$(loss --threads 1)" "$(loss --threads 4)"
}

@test "progress is plain lines, or a bar on a terminal" {
    data >stream
    train --preset kennardi --hidden 8 --epochs 2 stream 2>progress >/dev/null
    same "$(grep -c '^train: epoch [12]/2.*loss' progress)" 2
    script -qec 'train --preset kennardi --hidden 8 --epochs 2 stream >/dev/null' /dev/null >screen
    grep -q $'\r.*\[#.*loss.*/s' screen
}

@test "fine-tuning adds new tokens to the starting model" {
    numbered 3 | ingest | train_small >first
    same "$(cat first <(pairs novel '( fresh )' | ingest) | train --quiet --epochs 1 | records model '.symbols | join(" ")')" "( form 1 ) 2 3 fresh"
}

@test "failures leave no model, and spare the old one" {
    echo old >model
    refuses 1 "training set is empty" train --save model < <(numbered 2 | ingest --split test)
    refuses 1 "has no form" train --save model < <(echo words | ingest)
    refuses 1 "cut short" train --save model < <(data | head -c 900)
    refuses 1 "loss is not finite" train_small --rate 1e38 --save model < <(data)
    same "$(cat model*)" old
}

@test "an unwritable path is found before training" {
    refuses 1 "cannot write no/such/model" train --epochs 1000000 --save no/such/model < <(data)
}

@test "a checkpoint goes on to the same bytes, and refuses another run" {
    data >stream
    train_small --dropout 0.5 --epochs 2 --checkpoint state stream >/dev/null
    cmp <(train_small --dropout 0.5 --epochs 4 --checkpoint state stream) <(train_small --dropout 0.5 --epochs 4 stream)
    refuses 1 "other data or settings" train_small --dropout 0.4 --epochs 5 --checkpoint state stream
    refuses 1 "other data or settings" train_small --dropout 0.5 --epochs 5 --checkpoint state < <(subsample --count 99 stream)
}

@test "a killed run goes on to the same bytes" {
    data >stream
    train_small --dropout 0.5 --epochs 3 --checkpoint state stream >/dev/null
    train --preset kennardi --embedding 24 --hidden 24 --min-count 1 --epochs 1000000 --checkpoint state --save model stream >unfinished 2>progress &
    until grep -qs 'epoch 5/' progress; do kill -0 $!; done
    kill -KILL $!
    [[ ! -e model ]]
    refuses 1 "did an earlier tool fail" decode unfinished
    cmp <(train_small --dropout 0.5 --epochs 6 --checkpoint state stream) <(train_small --dropout 0.5 --epochs 6 stream)
}
