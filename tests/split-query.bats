#!/usr/bin/env bats
# shellcheck disable=SC2016 # forms have dollar signs
load helpers

# Examples whose question names their template, spelt in many ways and in three languages.
disguised() {
    awk -v seed="$1" 'BEGIN { srand(seed); for (i = 0; i < 600; i++) {
        t = int(rand() * rand() * 90); v = int(rand() * 3); e = int(rand() * 50); swap = rand() < 0.5
        if (t % 3 == 0) { a = "( p" t " $" v " )"; b = "( in $" v " place" e (swap ? " town" : "") " )"
            form = "( lambda $" v " ( and " (swap ? a " " b : b " " a) " ) )" }
        if (t % 3 == 1) { a = "T" v ".n > " e; b = "T" v ".c" t " = \"x " e "\""
            form = "SELECT * FROM t AS T" v " WHERE " (swap ? a " AND " b : b " AND " a) }
        if (t % 3 == 2) form = "( call F.get en.dish.d" e " ( string p" t " ) ( number " e " ) )"
        print "t" t "\t" form } }'
}

@test "property: no template lies in two splits, and the ratio is close" {
    for seed in 1 2 3 4 5; do
        disguised "$seed" | ingest | split-query --ratio 70,10,20 --seed "$seed" >data
        same "$(dump --format tsv --fields question,split data | sort -u | cut -f 1 | uniq -d)" ""
        records example .split <data | sort | uniq -c | awk '{ wanted = $2 == "train" ? 420 : $2 == "dev" ? 60 : 120 }
            ($1 - wanted) ^ 2 < 36 { near++ } END { exit near != 3 }'
        same "$(split-query --check data | metric shared_templates)" "0/$(records example .question <data | sort -u | wc -l)"
    done
}

@test "the seed decides, and two numbers mean train and test" {
    disguised 1 | ingest >data
    cmp <(split-query --seed 2 data) <(split-query --seed 2 data)
    [[ $(split-query --seed 2 data | records example .split) != "$(split-query data | records example .split)" ]]
    same "$(split-query --ratio 1,1 data | records example .split | sort -u | xargs)" "test train"
}

@test "--check measures overlap and keeps the splits" {
    ingest --train <(pairs a '( f x )' b '( g x )') --test <(pairs 'A?' '( h x )' c '( f y )' d '( f z )') |
        split-query --check >checked
    same "$(metric shared_templates <checked) $(metric template_in_train <checked) $(metric question_in_train <checked)" "1/3 2/3 1/3"
    same "$(records example .template_seen <checked | xargs)" "null null false true true"
}

@test "too few templates, a bad ratio, and splitting after learning are errors" {
    refuses 1 "only 1 template" split-query < <(numbered 9 | ingest)
    refuses 2 "--ratio takes" split-query --ratio 80
    for learner in vocab augment anonymise; do
        refuses 1 "run split-query first" split-query < <(pairs 'to a b' '( and ( to a ) ( at b:x ) )' 'go c' '( to c )' | ingest | "$learner")
    done
}
