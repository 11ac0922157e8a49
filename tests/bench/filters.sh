#!/usr/bin/env bash
# shellcheck disable=SC2016 # forms have dollar signs
# Times everything else, at a tenth of EXAMPLES and then at the whole. The examples are those of SET,
# repeated. A tool whose time grows as its job does shows about 10 in the last column.
# shellcheck source=tests/bench/common.sh
. "$(dirname "$0")/common.sh"

declare -A earlier

# timed NAME COUNT COMMAND...: prints a row the second time that it sees the name.
timed() {
    measure "${@:3}" 2>messages || { cat messages; return 1; }
    [[ -z ${earlier[$1]:-} ]] || printf '%-28s %8d %8.3f s %9.0f a second %5d MB %6.1f times as long\n' \
        "$1" "$2" "$seconds" "$(calculate "$2 / $seconds")" "$megabytes" "$(calculate "$seconds / ${earlier[$1]}")"
    earlier[$1]=$seconds
}

# repeated COUNT [FILE]
repeated() {
    awk -v wanted="$1" '{ line[NR] = $0 } END { for (i = 0; i < wanted; i++) print line[i % NR + 1] }' \
        "${2:-$(data "${SET:-GEO_EXP}/train.txt")}"
}

filters() {
    repeated "$1" >many.tsv
    ingest --quiet many.tsv >many
    pick --set split=test --set 'prediction=( lambda $0 e ( and ( state $0 ) ( loc $0 usa ) ) )' many >parsed
    { printf '%s\t%s\ts\n' texas texas 'new york' 'new york'; seq $(($1 / 10)) | awk '{ print "place " $1 "\tp" $1 "\ts" }'; } >lexicon
    timed ingest "$1" ingest --quiet many.tsv
    for tool in dump 'dump --format tsv' 'pick --split train' 'subsample --fraction 0.5' vocab split-query 'sketch --lambda' \
        'anonymise --lexicon lexicon'; do
        # shellcheck disable=SC2086 # a tool with its options
        timed "$tool" "$1" $tool many
    done
    timed score "$1" score parsed
}

# In the shape of GloVe 840B, where some words have spaces.
vectors() {
    awk -v rows="$1" 'BEGIN { for (i = 1; i <= 300; i++) numbers = numbers sprintf(" %.5f", sin(i))
        print "river" numbers; for (i = 1; i < rows; i++) print (i % 1000 ? "w" i : "at " i " .") numbers }'
}

learners() {
    repeated "$1" | ingest --quiet --domain river >some
    timed augment "$1" augment some
    ingest "$(data data/geography.json)" | dump --format tsv | repeated "$1" - | ingest >queries
    timed "augment, SQL" "$1" augment queries
    vectors $(($1 * 22)) >vectors.txt
    KEEP=with_vectors timed "vocab --vectors, by row" $(($1 * 22)) vocab --vectors vectors.txt some
    rm vectors.txt
    timed relevance "$1" relevance with_vectors
    subsample --count 1000 some | train --quiet --preset kennardi --epochs 0 --save model >/dev/null
    pick --match 'id=7$' --set domain=other some >labelled
    KEEP=encoded timed encode "$1" encode --model model labelled
    timed cluster-ch "$1" cluster-ch encoded
    timed 'cluster-ch --project' "$1" cluster-ch --project encoded
    pick --set split=test --set 'prediction=( state $0 )' some >wrong
    score --by id wrong >scored
    timed "report, by row" "$1" report --rows id --columns metric scored
    score wrong >scored
    timed "report --format html" "$1" report --format html scored
}

# one_network NAME COUNT: an epoch on pairs.tsv, and then its first questions.
one_network() {
    ingest pairs.tsv >stream
    timed "train, $1" "$2" train --quiet --ensemble 1 --epochs "${EPOCHS:-1}" --save model stream
    awk -F '\t' 'NR <= 20 { print $1 }' pairs.tsv >questions
    timed "decode, $1" "$2" decode --text --model model questions
}

models() {
    seq $(($1 / 200)) | awk '{ printf "find"; for (i = 0; i < 10; i++) printf " w%d", 10 * $1 + i; print "\t( f" $1 % 20 " $0 )" }' >pairs.tsv
    one_network "by word" $(($1 / 20))
    seq $(($1 / 100)) | awk '{ print "find n" $1 " town\t( at n" $1 "_town )" }' | ingest >stream
    timed "train --epochs 0, by name" $(($1 / 100)) train --quiet --epochs 0 stream
    seq 64 | awk -v terms=$(($1 / 12000)) '{ printf "rows of v%d\tSELECT t.a FROM t WHERE t.id = 1", $1
        for (i = 0; i < terms; i++) printf " AND t.c%d = \"v%d\"", i, $1; print "" }' >pairs.tsv
    EPOCHS=10 one_network "by SQL token" $(($1 / 2000))
}

pipelines() {
    timed "make --dry-run, by seed" "$1" make -n -f "$root/pipelines/overnight.mk" BUILD="$build" SEEDS="$(seq -s ' ' "$1")"
}

count=${EXAMPLES:-1000000}
for size in $((count / 10)) "$count"; do
    filters "$size"
    learners $((size / 10))
    models "$size"
    pipelines $((size / 100000 + (size < 100000)))
done
make -f "$root/pipelines/demo.mk" BUILD="$build" >/dev/null 2>&1
rate "demo, with nothing to do" 1 make -f "$root/pipelines/demo.mk" BUILD="$build"
