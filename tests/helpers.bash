# Loaded by every Bats file: puts the tools on the path and each test in its own folder.
bats_require_minimum_version 1.5.0

ROOT=$(cd "$BATS_TEST_DIRNAME/.." && pwd)
BUILD=${BUILD:-$ROOT/build}
PATH=$BUILD/bin:$PATH
# A sanitizer's finding must never pass for the status 1 that a test expects.
export ASAN_OPTIONS=exitcode=99 UBSAN_OPTIONS=exitcode=99

setup() {
    set -o pipefail
    cd "$BATS_TEST_TMPDIR" || return
}

# same ACTUAL EXPECTED
same() {
    diff -u --label expected --label actual <(printf '%s\n' "$2") <(printf '%s\n' "$1")
}

# refuses STATUS MESSAGE COMMAND...: the command exits with STATUS and says MESSAGE on stderr.
refuses() {
    local expected=$1 message=$2 actual=0
    shift 2
    "$@" >refused.out 2>refused.err || actual=$?
    cat refused.err
    same "$actual" "$expected" && grep -qF -- "$message" refused.err
}

# stream JSON...: a stream with one record for each argument.
stream() {
    printf '%s\n' "$@" | ingest --format jsonl
}

# records KIND JQ_FILTER: applies the filter to each record of that kind on standard input.
records() {
    dump --format jsonl | jq -rc --arg kind "$1" "select(.kind == \$kind) | $2"
}

needs_data() {
    [[ ${DATA_MIRROR:-} ]] || skip "needs the public data sets: set DATA_MIRROR"
}

# mirrored SUFFIX: downloads the file whose path in the manifest ends so, and prints its path.
mirrored() {
    local path
    path=$(awk -v suffix="$1" 'substr($2, length($2) - length(suffix) + 1) == suffix { print $2 }' \
        "$ROOT/data/manifest.sha256")
    "$ROOT/pipelines/fetch.sh" "$path" "$BATS_RUN_TMPDIR/downloads" >&2
    echo "$BATS_RUN_TMPDIR/downloads/$path"
}

DEMO=$ROOT/data/demo
export DEMO

# A model small enough to train in a moment, and options that follow it win.
train_small() {
    train --preset kennardi --quiet --embedding 24 --hidden 24 --dropout 0 --min-count 1 --epochs 2 "$@"
}

# The same for the default preset.
adapt_small() {
    train --quiet --embedding 24 --hidden 32 --ensemble 2 --rate 0.02 --epochs 2 "$@"
}

# pairs QUESTION FORM...: tab-separated lines.
pairs() {
    printf '%s\t%s\n' "$@"
}

# numbered N: N distinct pairs.
numbered() {
    seq "$1" | awk '{ printf "question %d\t( form %d )\n", $1, $1 }'
}

# metric NAME: "correct/total" of the scores with that metric on standard input.
metric() {
    records score "select(.metric == \"$1\") | \"\(.correct)/\(.total)\""
}

# pipeline NAME ARGUMENT...: runs a pipeline with its results in this test's folder.
pipeline() {
    env -u MAKEFLAGS -u MAKELEVEL make -j2 -f "$ROOT/pipelines/$1.mk" BUILD="$BUILD" "${@:2}"
}

# As `grep -q`, but reads all its input, so that the writer never meets a closed pipe.
shows() {
    grep -q "$@" <<<"$(cat)"
}

# The same for DAMP.
damp_small() {
    train --preset damp --quiet --embedding 16 --hidden 32 --dropout 0 --batch 16 --rate 0.01 --epochs 2 "$@"
}

# Made-up vectors of size 8 for the demo corpus's words and its domains' names.
demo_vectors() {
    { cut -f 1 "$DEMO"/*.tsv; echo plants trains; } | tr -cs '[:alpha:]' '\n' | tr '[:upper:]' '[:lower:]' | sort -u |
        awk 'NF { printf "%s", $1; for (i = 1; i <= 8; i++) printf " %.3f", sin(NR * NR * i); print "" }'
}

# Both demo domains, with sketches and relevant words. The plants have dev and test examples too.
damp_stream() {
    cat <(ingest --domain plants --train "$DEMO/plants_train.tsv" --dev <(head -n 20 "$DEMO/plants_test.tsv") \
        --test <(tail -n 40 "$DEMO/plants_test.tsv")) <(head -n 120 "$DEMO/trains.tsv" | ingest --domain trains) |
        sketch --lambda | vocab --vectors <(demo_vectors) 2>/dev/null | relevance
}

# released DOMAIN: as DAMP released it, in the spelling of Overnight's TSV files.
released() {
    ingest --domain "$1" "$(mirrored "data/$1.json")" |
        rewrite --field form,sketch --rules "$ROOT/data/rules/overnight_spelling.tsv"
}
