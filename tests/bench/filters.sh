#!/usr/bin/env bash
# shellcheck disable=SC2016 # forms have dollar signs
# Times the other tools on EXAMPLES examples, made by repeating GeoQuery's.
# shellcheck source=tests/bench/common.sh
. "$(dirname "$0")/common.sh"

count=${EXAMPLES:-1000000} tenth=$((count / 10))
awk -v wanted="$count" '{ line[NR] = $0 } END { for (i = 0; i < wanted; i++) print line[i % NR + 1] }' \
    "$(data GEO_EXP/train.txt)" >many.tsv
ingest --quiet many.tsv >many
pick --set split=test --set 'prediction=( lambda $0 e ( and ( state $0 ) ( loc $0 usa ) ) )' many >parsed
{ printf 'texas\ttexas\ts\nnew york\tnew york\ts\n'; seq 100000 | awk '{ print "place " $1 "\tp" $1 "\ts" }'; } >lexicon

rate ingest "$count" ingest --quiet many.tsv
for tool in dump 'dump --format tsv' 'pick --split train' 'subsample --fraction 0.5' vocab split-query 'sketch --lambda' \
    'anonymise --lexicon lexicon'; do
    # shellcheck disable=SC2086 # a tool with its options
    rate "$tool" "$count" $tool many
done
rate score "$count" score parsed

head -n "$tenth" many.tsv | ingest --quiet --domain river >some
rate augment "$tenth" augment some

# As large as GloVe 840B, with some words that have spaces.
vectors() {
    awk -v rows=$((count * 22 / 10)) 'BEGIN { for (i = 1; i <= 300; i++) numbers = numbers sprintf(" %.5f", sin(i))
        print "river" numbers; for (i = 1; i < rows; i++) print (i % 1000 ? "w" i : "at " i " .") numbers }'
}
vectors >vectors.txt
KEEP=with_vectors rate "vocab --vectors, by row" $((count * 22 / 10)) vocab --vectors vectors.txt some
rm vectors.txt
rate relevance "$tenth" relevance with_vectors

subsample --count 1000 some | train --quiet --preset kennardi --epochs 0 --save model >/dev/null
KEEP=encoded rate encode "$tenth" encode --model model <(pick --match 'id=7$' --set domain=other some)
rate cluster-ch "$tenth" cluster-ch encoded
rate 'cluster-ch --project' "$tenth" cluster-ch --project encoded
