#!/usr/bin/env bats
# Limits under caps on memory and time, stages killed at random, and what the fuzzers found.
load helpers

# capped COMMAND...: with 200 MB and 5 seconds of processor time. The sanitizers need far more
# address space, so they get the cap on time alone.
capped() (
    [[ ${CFLAGS:-} == *sanitize* ]] || ulimit -v 200000
    ulimit -t 5
    "$@"
)

# repeated N TEXT
repeated() {
    awk -v count="$1" -v text="$2" 'BEGIN { while (count--) printf "%s", text }'
}

@test "text past a limit is refused within the caps" {
    refuses 1 "longer than the limit" capped ingest < <(tr '\0' x </dev/zero)
    refuses 1 "limit is 1000" capped ingest <(pairs "$(repeated 300000 'a ')" b)
    refuses 1 "limit is 4000" capped ingest <(pairs a "$(repeated 300000 'b ')")
    refuses 1 "nest deeper" capped ingest <(pairs a "$(repeated 900000 '(')")
    refuses 1 "JSON" capped ingest <(echo "{\"question\": $(repeated 900000 '[')")
    refuses 1 "1 to 50 words" capped anonymise --lexicon <(pairs "$(repeated 300000 'a ')" b) <(pairs a b | ingest)
    refuses 1 "2 to 4096 numbers" capped vocab --vectors <(echo "a$(repeated 300000 ' 1')") <(pairs a b | ingest)
}

@test "records past a limit are refused within the caps, however much follows" {
    head -c 36 <(pairs a b | ingest) >header
    for claim in '\xdd\xff\xff\xff\xff' '\xdf\x7f\xff\xff\xff' '\xc6\xff\xff\xff\xff' '\xdb\x7f\xff\xff\xff'; do
        refuses 1 limit capped dump < <(cat header; printf "\x81\xa1x%b" "$claim"; cat /dev/zero)
    done
    refuses 1 nest capped dump < <(cat header; printf '\x81\xa1x'; repeated 100 $'\x91'; printf '\x01')
}

@test "a model or a question past a limit is refused within the caps" {
    numbered 5 | ingest | train_small --save model >/dev/null
    refuses 1 "past the limit" capped decode --text --model <(dump model |
        jq -c 'if .settings then .settings += {hidden: 2048, embedding: 2048, ensemble: 64} else . end' | ingest) <<<a
    refuses 1 ":2: the question" capped decode --text --model model <(echo 'question 1'; repeated 300000 'a ')
    same "$(wc -l <refused.out)" 1
}

@test "input just inside the limits goes through within the caps" {
    pairs "$(repeated 999 'a ')" "$(repeated 199 '( and ')$(repeated 3300 'x ')$(repeated 199 ') ')" >large.tsv
    ingest --test large.tsv | capped sketch --lambda | pick --set "prediction=$(repeated 199 '( or ')$(repeated 3000 'y ')" |
        capped score | capped report --format html | shows '>1 error<'
}

# Each stage has its own process and status. With a seed, the choices are the same in every run.
@test "property: whichever stage is killed, and when, all after it fail or all is whole" {
    RANDOM=7
    numbered 2000 >many.tsv
    stages=("ingest --train $DEMO/trains.tsv --test many.tsv" "subsample --fraction 0.5" vocab
        "train --preset kennardi --quiet --hidden 16 --embedding 16 --epochs 4 --save model" decode score "dump --format jsonl")
    run_pipe() {
        rm -f pipe* model
        pids=()
        for i in "${!stages[@]}"; do
            mkfifo "pipe$i"
            # shellcheck disable=SC2086 # a tool with its options
            ${stages[i]} <"$( ((i)) && echo "pipe$((i - 1))" || echo /dev/null)" >"pipe$i" 2>/dev/null &
            pids+=($!)
        done
        cat "pipe$i" >output &
        # Until a stage has opened both its pipes, its neighbours would wait for it for ever.
        for pid in "${pids[@]}"; do
            while [[ $(readlink "/proc/$pid/exe") == "$(readlink /proc/$$/exe)" ]]; do :; done
        done
    }
    run_pipe
    wait
    mv output whole
    mv model whole.model
    cut=0
    for round in {1..21}; do
        victim=$((round % ${#stages[@]})) signals=(KILL TERM)
        run_pipe
        sleep "0.0$((RANDOM % (round < 8 ? 1 : 10)))$((RANDOM % 10))"
        kill -s "${signals[RANDOM % 2]}" "${pids[victim]}" 2>/dev/null || true
        succeeded=0
        for pid in "${pids[@]:victim+1}"; do
            if wait "$pid"; then succeeded=$((succeeded + 1)); fi
        done
        wait
        [[ ! -e model ]] || cmp model whole.model
        if ! cmp -s output whole; then
            cut=$((cut + 1))
            same "$succeeded" 0
            refuses 1 ingest: ingest output
        fi
    done
    ((cut >= 3))
}

@test "training goes on to the same bytes after SIGTERM and Ctrl-C" {
    ingest "$DEMO/trains.tsv" >data
    train_small --epochs 30 data >unbroken
    for signal in TERM INT; do
        train_small --epochs 2 --checkpoint "$signal" data >/dev/null
        run ! timeout --kill-after 5 --signal "$signal" 0.2 train --preset kennardi --quiet --embedding 24 --hidden 24 --dropout 0 \
            --min-count 1 --epochs 100000 --checkpoint "$signal" --save model data
        [[ ! -e model ]]
        train_small --epochs 30 --checkpoint "$signal" data | cmp - unbroken
    done
}

@test "the fuzz targets take their seeds, and everything that the fuzzers found" {
    export ASAN_OPTIONS=$ASAN_OPTIONS:detect_leaks=0 # a refusal frees nothing
    for replay in "$BUILD"/replay/*; do
        target=${replay##*/}
        "$ROOT/tests/fuzz/seeds.sh" "$target" "$target"
        cp "$ROOT/tests/fuzz/findings/$target"/* "$target" 2>/dev/null || true
        (($("$replay" "$target"/*) >= 2))
    done
}
