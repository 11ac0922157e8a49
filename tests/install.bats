#!/usr/bin/env bats
# Installs once, moves the tree, and uses it from elsewhere.
load helpers

checkout_make() {
    env -u MAKEFLAGS -u MAKELEVEL make -C "$ROOT" BUILD="$BUILD" "$@"
}

setup_file() {
    cd "$BATS_FILE_TMPDIR" || return
    checkout_make install PREFIX=/opt/sp "DESTDIR=$PWD/staged here" >/dev/null
    mv "staged here/opt/sp" prefix
    export PREFIX=$PWD/prefix XDG_CACHE_HOME=$PWD/cache PKG_CONFIG_PATH=$PWD/prefix/lib/pkgconfig
    export EXAMPLES=$PREFIX/share/doc/sempipe/docs/examples
    printf 'purple\tpurple\tcolour\n' >lexicon
    ingest "$DEMO/plants_train.tsv" | anonymise --lexicon lexicon --rules "$ROOT/data/rules/numbers.tsv" |
        adapt_small --save model >/dev/null
    export MODEL=$PWD/model
}

sempipe() {
    env -u MAKEFLAGS -u MAKELEVEL -u BUILD PATH="$PREFIX/bin:/usr/bin:/bin" sempipe "$@"
}

# compile SOURCE: against the installed library.
compile() {
    # shellcheck disable=SC2046,SC2086 # lists of options
    ${CC:-cc} ${CFLAGS:-} -pthread "$1" -o "$(basename "$1" .c)" $(pkg-config --cflags --libs sempipe)
}

QUICK="TRAIN_FLAGS=--hidden 8 --embedding 8 --epochs 1 --beam 1"

@test "only the launcher goes on the path, and uninstall leaves no file" {
    same "$(ls "$PREFIX/bin")" sempipe
    same "$(pairs a b | sempipe ingest | "$(sempipe path)/dump" --format tsv)" "$(pairs a b)"
    sempipe --help | shows '^  cluster-ch: '
    refuses 2 "no tool 'trian'" sempipe trian
    refuses 2 "no pipeline 'nothing'" sempipe run nothing
    cp -a "$PREFIX" copy
    checkout_make uninstall PREFIX="$PWD/copy"
    same "$(find copy ! -type d)" ""
}

@test "manual pages and completion come from the option tables" {
    grep -qF -- '\-\-fraction X' "$PREFIX/share/man/man1/sempipe-subsample.1"
    grep -qF 'sempipe-train (1)' "$PREFIX/share/man/man1/sempipe.1"
    completes() {
        bash -c '. "$0"; COMP_WORDS=("$@") COMP_CWORD=$(($# - 1)); _sempipe "$1"; echo "${COMPREPLY[*]}"' \
            "$PREFIX/share/bash-completion/completions/sempipe" "$PREFIX/bin/sempipe" "$@"
    }
    same "$(completes tra)" "train transfer"
    same "$(completes train --pres)" --preset
    same "$(completes train --preset '')" "kennardi adapt damp"
    same "$(completes train --preset = d)" damp
    same "$(completes run geo_u)" geo_unanon
}

@test "pipelines run in any folder, list their help, and share one cache" {
    for name in $(sempipe --help | sed '1,/^Pipelines:/d'); do
        sempipe run "$name" help | shows '^  all  '
    done
    needs_data
    mkdir "one folder" other
    (cd "one folder" && sempipe run datasets >/dev/null)
    (cd other && DATA_MIRROR=file:///nowhere sempipe run datasets >/dev/null)
    cmp {"one folder",other}/out/datasets/report.html
}

@test "a stage in C, in Python and through jq goes into a stock pipeline" {
    compile "$EXAMPLES/short_only.c"
    sempipe run demo "$QUICK" "DATA_STAGE=./short_only | /usr/bin/python3 $EXAMPLES/drop_please.py" \
        "PREDICTION_STAGE=$EXAMPLES/unsure.sh" >/dev/null
    same "$(records example '[.bytes > 0, .prediction]' <out/demo/kennardi.stream | sort -u)" '[true,""]'
    records provenance .tool <out/demo/transfer.model | shows short_only

    stream '{"question": "Please list them", "own": [1, {"a": null}]}' '{"kind": "mine", "x": 1.5}' \
        "{\"question\": \"$(seq -s ' ' 30)\"}" >data
    same "$(./short_only <data | /usr/bin/python3 "$EXAMPLES/drop_please.py" | "$EXAMPLES/unsure.sh" | dump |
        jq -c 'select(.own or .x or .id) | [.question, .own, .x]')" '["list them",[1,{"a":null}],null]
[null,null,1.5]'
    refuses 1 "short_only: standard input" ./short_only < <(head -c -5 data)
    mv refused.out cut
    refuses 1 "cut short" dump cut
}

@test "a step runs again when its stage's file changes, and a stage's text is taken as typed" {
    echo . >'my filter'
    # shellcheck disable=SC2016 # for jq
    stage='PREDICTION_STAGE=dump | jq -c -f "my filter" | # a comment
        jq -c --arg mark "#1" ".mark = \$mark" | ingest --quiet'
    sempipe run demo "$QUICK" "$stage" out/demo/kennardi.stream
    same "$(records example .mark <out/demo/kennardi.stream | sort -u)" "#1"
    same "$(sempipe run demo "$QUICK" "$stage" out/demo/kennardi.stream 2>&1 | grep -c making)" 0
    echo '. # changed' >'my filter'
    same "$(sempipe run demo "$QUICK" "$stage" out/demo/kennardi.stream 2>&1 | grep making)" "making out/demo/kennardi.stream"
}

@test "a stage gets each fold with its splits, so it cannot thin the held-out examples" {
    head -n 20 "$DEMO/plants_train.tsv" >pairs.tsv
    sempipe run adapt "$QUICK --ensemble 1" TRAIN=pairs.tsv FRACTIONS=100 "DATA_STAGE=subsample --count 3" >/dev/null
    metric tree <out/adapt/scores.stream | shows /20
    sempipe run demo "$QUICK" DATA_STAGE=augment out/demo/kennardi.stream
}

@test "a runner gets each whole recipe" {
    printf '#!/bin/sh\necho "$*" >>jobs\nexec "$@"\n' >runner
    chmod +x runner
    sempipe run demo "$QUICK" RUNNER=./runner out/demo/kennardi.model
    sempipe run demo "$QUICK" RESULTS=local local/demo/kennardi.model
    cmp {out,local}/demo/kennardi.model
    grep -q 'pick .* | train ' jobs
}

@test "the library parses as decode does, from several threads, and only returns its errors" {
    compile "$ROOT/tests/programs/threads.c"
    compile "$EXAMPLES/ask.c"
    questions=("List 3 purple plants" "" "which grow in clay at 5 pm")
    ./threads "$MODEL" "${questions[@]}" "$(seq -s ' ' 2000)" $'\xff' >printed 2>said
    same "$(head -n 3 printed)" "$(printf '%s\n' "${questions[@]}" | decode --text --model "$MODEL")"
    grep -q 'limit' printed
    grep -q 'not UTF-8' printed
    same "$(./ask "$MODEL" 'which grow in clay')" "$(decode --text --nbest 1 --model "$MODEL" <<<'which grow in clay')"
    head -c 9000 "$MODEL" >short
    for bad in short missing "$DEMO/trains.tsv"; do
        ./threads "$bad" 2>>said | shows "^refused: .*$bad"
    done
    same "$(cat said)" ""
    same "$(nm -D --defined-only "$PREFIX/lib/libsempipe.so" | awk '$2 == "T" && $3 !~ /^sempipe_/')" ""
}
