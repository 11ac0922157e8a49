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
