#!/usr/bin/env bats
# shellcheck disable=SC2016 # forms have dollar signs
load helpers

QUICK=(SOURCE_EPOCHS=1 BASELINE_EPOCHS=1 TRANSFER_EPOCHS=2 "TRAIN_FLAGS=--hidden 8 --embedding 8")

made() {
    pipeline "$@" 2>&1 >/dev/null | sed -n 's|^making out/||p' | sort
}

@test "the demo trains, adapts, and prints scores and parses" {
    pipeline demo "TRAIN_FLAGS=--hidden 16 --embedding 16 --epochs 3" >printed
    grep -Eq '^transfer +[0-9.]+ +[0-9.]+$' printed
    grep -q '^prediction  *[^ ]' printed
    same "$(head -n 1 out/demo/scores.tsv | cut -f 1-6 | xargs)" "target method fraction seed metric value"
}

@test "datasets.mk rebuilds the released files and prints Table 2" {
    needs_data
    pipeline datasets >printed
    same "$(head -n 6 printed | xargs)" "target train dev test atis_anon 4434 491 448 atis_unanon 4029 504 504 \
geo_anon 600 0 280 geo_unanon 583 15 279 geo_query 543 148 186"
    grep -q 'atis_unanon: 5029 of 5037 examples are as released' printed
    grep -q 'geo_query: 877 of 877' printed
    refuses 1 "not as released" "$ROOT/pipelines/kennardi/same_examples.sh" set 0 <(echo a) <(echo b)
}

@test "geo_unanon.mk runs, narrows, and redoes only what changed" {
    needs_data
    pipeline geo_unanon FRACTIONS="5 10" SEEDS=2 "${QUICK[@]}" >printed
    grep -Eq '^geo_unanon +10 .* 6\.5 +2\.9$' printed
    same "$(awk '$5 == "tree" && $6 >= 0 && $6 <= 1 { print $1, $2, $3, $4, $8 }' out/geo_unanon/scores.tsv | head -n 3)" \
        $'geo_unanon baseline 5 2 279\ngeo_unanon equal_epochs 5 2 279\ngeo_unanon transfer 5 2 279'
    same "$(pick --split train out/geo_unanon/10/2/data.stream | dump --format tsv | wc -l)" 59

    same "$(made geo_unanon FRACTIONS="5 10" SEEDS=2 "${QUICK[@]}")" ""
    same "$(made geo_unanon FRACTIONS=10 SEEDS=2 "${QUICK[@]}" TRANSFER_FLAGS=--copy=encoder | grep /10/)" \
        $'geo_unanon/10/2/transfer.scores\ngeo_unanon/10/2/transfer.stream'
    rm out/geo_unanon/5/2/equal_epochs.stream
    same "$(made geo_unanon FRACTIONS=5 SEEDS=2 "${QUICK[@]}" | grep /5/)" \
        $'geo_unanon/5/2/equal_epochs.scores\ngeo_unanon/5/2/equal_epochs.stream'
}

@test "kennardi.mk makes every table and plot, and shares its runs" {
    needs_data
    pipeline kennardi FRACTIONS="10 100" "${QUICK[@]}" >printed
    same "$(cut -f 1 out/kennardi/scores.tsv | uniq | xargs)" "target geo_anon geo_unanon geo_query geo_query_clean"
    same "$(grep -c '^==' out/kennardi/table4.txt)" 3
    grep -q 'paper higher' out/kennardi/figure1.svg
    grep -q 'distance from paper' printed
    same "$(split-query --check out/geo_query_clean/100/1/data.stream | metric template_in_train | cut -d/ -f 1 | xargs)" "0 0"
    for name in geo_anon geo_query; do
        same "$(made "$name" FRACTIONS=100 "${QUICK[@]}" | grep -c -e /100/ -e sources)" 0
    done
}

own_pipeline() {
    cat >own.mk <<EOF
NAME := own
include $ROOT/pipelines/common.mk
step = echo start >>\$@.checkpoint; cat \$@.checkpoint; echo \$(WORD); test ! -e broken
all: \$(OUT)/result
\$(OUT)/result: \$\$(call inputs,step) ; \$(call run,step)
EOF
    env -u MAKEFLAGS make -f own.mk BUILD="$BUILD" "$@"
}

@test "an interrupted step leaves no target, and keeps its checkpoint unless it changes" {
    touch broken
    run ! own_pipeline WORD=a
    run ! own_pipeline WORD=b
    [[ ! -e out/own/result ]]
    rm broken
    own_pipeline WORD=b
    same "$(xargs <out/own/result)" "start start b"
    same "$(ls out/own)" result
}

@test "a corrupt or failed download never enters the cache" {
    local path
    path=$(head -n 1 "$ROOT/data/manifest.sha256" | cut -c 67-)
    mkdir -p "mirror/$(dirname "$path")"
    export DATA_MIRROR=file://$PWD/mirror
    refuses 1 "cannot download" "$ROOT/pipelines/fetch.sh" "$path" cache
    echo wrong >"mirror/$path"
    refuses 1 "wrong checksum" "$ROOT/pipelines/fetch.sh" "$path" cache
    same "$(find cache -type f)" ""
}

@test "adapt.mk cross-validates, judges the source, and takes any file name" {
    local small="TRAIN_FLAGS=--hidden 8 --embedding 8 --epochs 1 --ensemble 1" name="my \"pairs\" it's \$(touch ran); #1.tsv"
    head -n 30 "$DEMO/plants_train.tsv" >"$name"
    head -n 30 "$DEMO/trains.tsv" >source.tsv
    pipeline adapt TRAIN="$name" SOURCE=source.tsv FRACTIONS="50 100" FOLDS="1 2" "$small" >printed
    [[ ! -e ran ]]
    grep -Eq '^fraction +alone +with_source' printed
    grep -q '^The source domain .* in cross-validation' printed
    grep -q '^prediction' out/adapt/errors.txt
    grep -q '</svg>' out/adapt/curve.svg
    cmp out/adapt/model "out/adapt/$(head -n 1 out/adapt/verdict.txt).model"

    printf 'red\tred\tcolour\n' >lexicon.tsv
    printf 'plants 1 0\n' >vectors.txt
    pipeline adapt TRAIN="$name" TEST="$DEMO/plants_test.tsv" LEXICON=lexicon.tsv VECTORS=vectors.txt FRACTIONS=100 "$small"
    same "$(metric tree <out/adapt/scores.stream | cut -d/ -f 2)" 60
    same "$(records model '[.entries, .has_vectors]' <out/adapt/model)" '[[["red","red","colour"]],true]'
    refuses 2 "give your question and form pairs" pipeline adapt
}

@test "best.mk runs on lambda calculus, SQL and Overnight" {
    needs_data
    pipeline best TARGETS="geo_unanon_10 sql_query recipes" SEEDS=1 "TRAIN_FLAGS=--hidden 4 --embedding 4 --epochs 0 --ensemble 1 --beam 1" >printed
    same "$(awk '$5 == "exact" { print $1, $8 }' out/best/scores.tsv | xargs)" "geo_unanon_10 279 sql_query 182 recipes 216"
    same "$(pick --split train --domain recipes out/best/recipes/data.stream | dump --format tsv | wc -l)" 69
    grep -q execution printed
}

@test "ablation.mk scores on examples that are not test examples" {
    needs_data
    pipeline ablation SEEDS="1 2" METHODS="full no_linking" "TRAIN_FLAGS=--hidden 4 --embedding 4 --epochs 0 --beam 1" >printed
    same "$(awk '$5 == "tree" && $2 == "ensemble" { print $1, $8 }' out/ablation/scores.tsv | xargs)" \
        "geo_anon_10 540 geo_unanon_10 524 geo_query 148 sql_query 159"
    grep -q '^no_linking' printed
}

@test "overnight.mk makes every table and figure, and trains shared stages once" {
    needs_data
    # The stage thins the data, so that every step is quick.
    quick=(EPOCHS=1 TARGETS=recipes FRACTIONS="5 10" "TRAIN_FLAGS=--hidden 4 --embedding 2 --beam 1"
        "DATA_STAGE=pick --match 'id=-[1-9]\$'")
    same "$(made overnight "${quick[@]}" METHODS="coarse2fine share" table | sed -n 's|.*/\(.*\)\.model|\1|p' | xargs)" \
        "coarse_plain fine_alone fine_plain"
    pipeline overnight "${quick[@]}" >printed
    grep -Eq '^damp +published +72\.2 +46\.0 +39\.9 +43\.4 +50\.4$' printed
    same "$(awk '$5 == "exact" { print $2 }' out/overnight/scores.tsv | xargs)" "seq2seq coarse2fine share pretrain adversarial damp"
    grep -Eq '^no_relevance +measured( +[0-9.]+){3}$' out/overnight/ablation.txt
    grep -Eq '^damp +fine +[0-9.]+ +1867.94$' out/overnight/figure2.txt
    same "$(grep -c '<img' out/overnight/report.html)" 3
}
