#!/usr/bin/env bash
# shellcheck disable=SC2016 # forms have dollar signs
# Times training, decoding and the filters, and measures peak memory. Run it on an idle machine.
# PEER may name a command that takes a TSV file, epochs and threads, trains the kennardi model, and
# prints its seconds an epoch; the two then take turns.
set -euo pipefail

root=$(cd "$(dirname "$0")/../.." && pwd)
PATH=${BUILD:-$root/build}/bin:$PATH
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
export OPENBLAS_NUM_THREADS=1

data() {
    local path
    path=$(grep -o "[^ ]*/$1\$" "$root/data/manifest.sha256")
    [[ -f $root/out/downloads/$path ]] || "$root/pipelines/fetch.sh" "$path" "$root/out/downloads"
    echo "$root/out/downloads/$path"
}

median() {
    sort -g | awk '{ value[NR] = $1 } END { print value[int((NR + 1) / 2)] }'
}

# measure COMMAND...: sets seconds and megabytes.
measure() {
    local start=$EPOCHREALTIME
    env time -f %M -o "$work/memory" "$@" >/dev/null
    seconds=$(awk -v start="${start/,/.}" -v end="${EPOCHREALTIME/,/.}" 'BEGIN { print end - start }')
    megabytes=$(($(<"$work/memory") / 1024))
}

# Our time includes start-up, reading and writing; the peer's does not.
training() {
    local file ours=() theirs=()
    file=$(data "$1/train.txt")
    ingest --quiet "$file" >"$work/data"
    for _ in 1 2 3; do
        measure train --preset kennardi --quiet --epochs "$2" "$work/data"
        ours+=("$seconds")
        # shellcheck disable=SC2086 # PEER is a command with its arguments
        [[ -z ${PEER:-} ]] || theirs+=("$($PEER "$file" "$2" 1)")
    done
    awk -v name="$1" -v epochs="$2" -v memory="$megabytes" -v ours="$(printf '%s\n' "${ours[@]}" | median)" \
        -v theirs="$(printf '%s\n' "${theirs[@]}" | median)" 'BEGIN {
        printf "train kennardi, %-9s %7.3f s an epoch %5d MB", name, ours / epochs, memory
        if (theirs) printf "   peer %.3f s, ratio %.2f", theirs, theirs * epochs / ours
        print "" }'
}

# rate NAME COUNT COMMAND...
rate() {
    measure "${@:3}"
    awk -v name="$1" -v count="$2" -v seconds="$seconds" -v memory="$megabytes" \
        'BEGIN { printf "%-25s %7.3f s          %5d MB%s\n", name, seconds, memory, (count > 1 ? sprintf("   %.0f a second", count / seconds) : "") }'
}

training GEO 10
training ATIS_EXP 2

geo=$(data GEO_EXP/train.txt)
ingest --quiet "$geo" >"$work/data"
for _ in 1 2 3 4; do cut -f 1 "$geo"; done >"$work/questions"
for preset in kennardi adapt; do
    rate "train $preset, defaults" 1 train --preset "$preset" --quiet --save "$work/model" "$work/data"
    rate "decode $preset, file" "$(wc -l <"$work/questions")" decode --text --model "$work/model" "$work/questions"
    rate "decode $preset, by line" "$(wc -l <"$work/questions")" decode --text --model "$work/model" < <(cat "$work/questions")
    rate "decode $preset, start" 1 decode --text --model "$work/model" <<<"how large is texas"
done

examples=500000
awk -v wanted="$examples" '{ line[NR] = $0 } END { for (i = 0; i < wanted; i++) print line[i % NR + 1] }' "$geo" >"$work/many.tsv"
ingest --quiet "$work/many.tsv" >"$work/many"
pick --set split=test --set 'prediction=( lambda $0 e ( and ( state $0 ) ( loc $0 usa ) ) )' "$work/many" >"$work/parsed"
printf 'texas\ttexas\ts\nnew york\tnew york\ts\n' >"$work/lexicon"
rate ingest "$examples" ingest --quiet "$work/many.tsv"
for tool in dump 'dump --format tsv' 'pick --split train' 'subsample --fraction 0.5' vocab split-query; do
    # shellcheck disable=SC2086 # a tool with its options
    rate "$tool" "$examples" $tool "$work/many"
done
rate anonymise "$examples" anonymise --lexicon "$work/lexicon" "$work/many"
rate score "$examples" score "$work/parsed"
