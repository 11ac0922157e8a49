#!/usr/bin/env bash
# shellcheck disable=SC2016 # for make
# Times training and decoding, in turn with PyTorch if PYTHON names a Python that has torch and
# msgpack. Our times include start-up, reading and writing; the peer's do not.
# ROWS is a pattern that picks among the rows: kennardi, sharing, damp, adapt, decoding.
# shellcheck source=tests/bench/common.sh
. "$(dirname "$0")/common.sh"

rounds=${ROUNDS:-3}
peak=$("$build/bench/peak")
echo "One core's peak is $peak GFLOP/s."

peer() {
    KEEP=answer measure "$PYTHON" "$root/tests/bench/peer.py" "$@"
    seconds=$(<answer)
}

median() {
    printf '%s\n' "$@" | sort -g | awk '{ value[NR] = $1 } END { print value[int((NR + 1) / 2)] }'
}

# in_turn NAME REPEATS PEER_ARGUMENTS COMMAND...: the peer's time is for one of the repeats.
in_turn() {
    local ours=() ratios=() memory
    for ((round = 0; round < rounds; round++)); do
        measure "${@:4}"
        ours+=("$(calculate "$seconds / $2")") memory=$megabytes
        [[ ${PYTHON:-} && $3 ]] || continue
        # shellcheck disable=SC2086 # several arguments
        peer $3
        ratios+=("$(calculate "$seconds / ${ours[round]}")")
    done
    own_seconds=$(median "${ours[@]}")
    printf '%-34s %8.3f s %5d MB' "$1" "$own_seconds" "$memory"
    ((${#ratios[@]} == 0)) || printf '   %5.2f times the peer, which takes %4d MB' "$(median "${ratios[@]}")" "$megabytes"
}

# training NAME STREAM EPOCHS OPTION...: adapt has no peer.
training() {
    local name=$1 stream=$2 epochs=$3 gigaflop='' job=
    shift 3
    [[ $name =~ ${ROWS:-.} ]] || return 0
    train --quiet "$@" --epochs 0 --save model "$stream" >/dev/null
    if [[ ${PYTHON:-} ]]; then
        "$build/programs/export" model <"$stream" >exported
        peer work exported
        gigaflop=$seconds
    fi
    if [[ ${PYTHON:-} && $name != adapt* ]]; then
        peer check exported
        echo "$name: the peer's loss and gradient differ by at most $seconds"
        job="train exported $epochs"
    fi
    for threads in 1 2; do
        in_turn "$name, $threads thread(s)" "$epochs" "${job:+$job $threads}" \
            train --quiet "$@" --epochs "$epochs" --threads "$threads" "$stream"
        [[ -z $gigaflop ]] || printf '   %3.0f%% of peak' "$(calculate "100 * $gigaflop * ${NETWORKS:-1} / $own_seconds / $peak / $threads")"
        echo
    done
}

for set in GEO ATIS_EXP GEO_EXP; do
    ingest --quiet "$(data "$set/train.txt")" >"$set"
done
ingest "$(data recipes_train.tsv)" >recipes
training "kennardi, GEO" GEO 5 --preset kennardi
training "kennardi, ATIS_EXP" ATIS_EXP 2 --preset kennardi
training "kennardi, recipes" recipes 5 --preset kennardi

# Two trainings at once, as under make -j2.
for threads in 1 2; do
    [[ sharing =~ ${ROWS:-.} ]] || continue
    in_turn "two at once, $threads thread(s) each" 5 '' sh -c "for _ in 1 2; do train --quiet --preset kennardi --epochs 5 --threads $threads GEO & done; wait"
    echo
done

NETWORKS=4 training "adapt, GEO_EXP" GEO_EXP 3

# overnight COUNT: so many examples of two domains.
overnight() {
    for domain in recipes housing; do
        ingest --domain "$domain" "$(data "${domain}_train.tsv")" | subsample --count $(($1 / 2))
    done | sketch --general "$root/data/rules/overnight_general.txt" 2>/dev/null |
        vocab --vectors "$(data glove.840B.300d.filter.txt)" 2>/dev/null | relevance
}
overnight 1500 >compact
overnight 512 >paper
read -ra compact < <(make -s -f "$root/pipelines/overnight.mk" --eval 'flags: ; @echo $(profile.compact)' flags)
for stage in coarse fine; do
    training "damp $stage, compact" compact 2 --preset damp --stage $stage "${compact[@]}"
    training "damp $stage, paper size" paper 1 --preset damp --stage $stage
done

[[ decoding =~ ${ROWS:-.} ]] || exit 0
for _ in 1 2 3 4; do cat GEO_EXP; done >fourfold
dump --format tsv --fields question fourfold >questions
count=$(wc -l <questions)
train --quiet --preset kennardi --epochs 20 --save model GEO_EXP >/dev/null
[[ -z ${PYTHON:-} ]] || "$build/programs/export" model <fourfold >exported
for beam in 1 3; do
    in_turn "$count questions, beam $beam" 1 "decode exported $beam 256" decode --text --beam $beam --model model questions
    echo
done
in_turn "$count questions, one at a time" 1 "decode exported 1 1" sh -c 'cat questions | decode --text --model model'
echo
rate "kennardi, first answer" 1 decode --text --model model <<<"how large is texas"

rate "adapt, training with its defaults" 1 train --quiet --save model GEO_EXP
head -n 500 questions >some
rate "adapt, decoding a file" 500 decode --text --model model some
rate "adapt, first answer" 1 decode --text --model model <<<"how large is texas"
train --quiet --ensemble 1 --epochs 10 --save model GEO_EXP >/dev/null
rate "adapt, one network, first answer" 1 decode --text --model model <<<"how large is texas"
