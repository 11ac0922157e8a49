#!/usr/bin/env bats
# shellcheck disable=SC2016 # forms have dollar signs
load helpers

lexicon() {
    printf '%s\t%s\t%s\n' 'new york' new_york s 'new york city' nyc ci york york ci boston boston ci york yorkshire s
}

marked() {
    ingest | anonymise "$@" | dump --format tsv
}

@test "the longest match wins, and markers are numbered by type" {
    same "$(pairs 'From New York City to Boston, via new york?' '( path nyc boston new_york )' | marked --lexicon <(lexicon))" \
        $'From ci0 to ci1, via s0?\t( path ci0 ci1 s0 )'
}

@test "of many meanings, a training form picks the earliest that it has" {
    same "$(pairs 'to main' "( go 'b 2' c )" 'to main' '( go c )' 'to main' '( go ? )' 'to main' '( go x )' |
        marked --lexicon <(printf 'main\t%s\t%s\n' a p "'b 1'" q "'b 2'" r c s '?' t))" \
        $'to r0\t( go r0 c )\nto s0\t( go s0 )\nto t0\t( go t0 )\nto p0\t( go x )'
}

@test "a possessive stays outside the marker, unless the phrase has it" {
    same "$(pairs "New York’s and BOSTON'S macy's" '( near new_york boston macys )' |
        marked --lexicon <(lexicon; printf '%s\t%s\tshop\n' "macy's" macys macy macy))" \
        $'s0’s and ci0\'S shop0\t( near s0 ci0 shop0 )'
}

@test "predicates, parts of names, and markers that the data has are left alone" {
    same "$(pairs 'ci0 boston' '( boston boston_x boston ci1 )' | marked --lexicon <(lexicon))" $'ci0 ci2\t( boston boston_x ci2 ci1 )'
}

@test "lexicons may have a header, commas, or Overnight's format" {
    printf 'My places\r\nType,Phrase,Symbol\r\nci,Boston,bos\r\n' >table.csv
    same "$(pairs boston 'f(bos)' | marked --lexicon table.csv)" $'ci0\tf(ci0)'
    same "$(pairs 'apple pie' '( f en.dish.pie )' | marked --lexicon <(echo 'apple pie :- NP : en.dish.pie'))" $'dish0\t( f dish0 )'
    printf 'a\tb\nc d\n' >bad.tsv
    refuses 1 "bad.tsv:2: only a phrase" anonymise --lexicon bad.tsv
}

@test "rules find numbers, times and dates" {
    same "$(pairs 'on May 3rd at 9:30 pm for 2.5' '( f 2.5 "9:30 pm" )' | marked --rules "$ROOT/data/rules/numbers.tsv")" \
        $'on date0 at time0 for number0\t( f number0 "time0" )'
    same "$(pairs 'at 7 pm' '( at 700 )' | marked --rules <(printf 'ti\t(\\d+) pm\t${1}00\n'))" $'at ti0\t( at ti0 )'
}

typed() {
    ingest --train <(pairs 'to san jose' '( to:t san_jose : ci )' 'in texas' '( in texas:s )') \
        --test <(pairs 'to san jose or reno' '( or san_jose : ci reno : ci )')
}

@test "typed constants teach a lexicon, and a test form has no say" {
    same "$(typed | anonymise | dump --format tsv)" $'to ci0\t( to:t ci0 )\nin s0\t( in s0 )\nto ci0 or reno\t( or ci0 reno : ci )'
    same "$(pairs york '( in yorkshire )' | ingest --split test | anonymise --lexicon <(lexicon) | records example .question)" ci0
    same "$(pairs york '( in yorkshire )' | ingest | anonymise --lexicon <(lexicon) | records example .question)" s0
}

@test "the oracle must be asked for, and its scores say so" {
    typed | anonymise --oracle | pick --set prediction=x >oracle
    same "$(pick --split test oracle | records example .question)" "to ci0 or ci1"
    same "$(anonymise --reverse oracle | score | records score .oracle | uniq)" true
    score oracle | report | shows oracle
    same "$(typed | anonymise | score | records score .oracle | uniq)" null
}

@test "an example's own variables tell equal values apart" {
    jq -nc '{question: "1 ohio in ohio", form: "f(1, ohio, ohio, 1, 1999)", question_template: "a b in c", template: "f(a, b, c, 1, d)",
        variables: [["d", "year", "1999"], ["c", "state", "ohio"], ["b", "river", "ohio"], ["a", "n", "1"]] | map({name: .[0], type: .[1], value: .[2]})}' |
        sed 's/"a b in c"/"a1 b1 in c1"/; s/f(a, b, c, 1, d)/f(a1, b1, c1, 1, d1)/; s/"name":"\(.\)"/"name":"\11"/g' >own.jsonl
    same "$(marked --oracle <own.jsonl)" $'n0 river0 in state0\tf(n0, river0, state0, 1, 1999)'
}

@test "the lexicon travels in the model" {
    pairs 'go to boston' 'go(boston)' 'leave york' 'leave(york)' | ingest | anonymise --lexicon <(lexicon) |
        train_small --epochs 200 --rate-decay 1 --save model >/dev/null
    same "$(echo 'Go to New York City!' | decode --text --model model)" "go(nyc)"
    same "$(echo 'leave boston' | ingest --split test | anonymise --lexicon <(lexicon) | decode --model model --nbest 1 |
        anonymise --reverse | records example '.alternatives[0].form')" "leave(boston)"
    same "$(echo 'leave boston' | ingest --split test | decode --model model | records example .prediction)" "leave(boston)"
    same "$(echo 'leave boston' | ingest --split test | anonymise --lexicon <(lexicon) | decode --model model |
        anonymise --reverse | dump --format tsv)" $'leave boston\t\tleave(boston)'
}

# Random examples from awkward tokens.
awkward() {
    awk -v seed="$1" 'function some(list, most,    n, text, count) {
            n = split(list, from, "|"); text = from[1 + int(rand() * n)]
            for (count = int(rand() * most); count > 0; count--) text = text " " from[1 + int(rand() * n)]
            return text
        }
        BEGIN { srand(seed); print "split\tquestion\tform"; for (i = 0; i < 300; i++) print some("train|test", 0) "\t" \
            some("new|york|York?|city|boston|(Boston)|s0|ci0|ci1|ci10|7|7:30|número|x7|number0|$0|reno", 8) "\t" \
            some("(|)|nyc|york|new_york|yorkshire|boston|\"boston\"|s0|ci0|ci1|ci01|7|7:30|f(7)|$0|reno:ci|york : s", 8) }'
}

@test "property: anonymising then reversing changes nothing" {
    lexicon >places.tsv
    for seed in 1 2 3 4; do
        awkward "$seed" | ingest --quiet >data
        for way in "--lexicon=places.tsv" "--rules=$ROOT/data/rules/numbers.tsv" --oracle; do
            anonymise "$way" data >marked
            (($(pick --has entities marked | dump --format tsv | wc -l) > 20))
            cmp <(anonymise --reverse marked | dump --kind example) <(dump --kind example data)
        done
    done
}

@test "the public data sets come back unchanged too" {
    needs_data
    for file in geography-logic.json atis-logic.txt advising.json; do
        ingest --quiet "$(mirrored "$file")" >data
        for way in --oracle --; do
            cmp <(anonymise "$way" data | anonymise --reverse | dump --kind example) <(dump --kind example data)
        done
    done
}

@test "nothing to go on, and anonymising twice, are errors" {
    refuses 1 "give --lexicon" anonymise < <(numbered 2 | ingest)
    refuses 1 "already anonymised" anonymise --oracle < <(typed | anonymise)
}

@test "a lexicon that could be a table or a list, or lacks its phrases, is refused" {
    printf 'Washington, D.C.\nParis, Texas\n' >list.tsv
    refuses 1 "add a header" anonymise --lexicon list.tsv <(pairs a b | ingest)
    refuses 1 "no column 'phrase'" anonymise --lexicon <(pairs symbol type a b) <(pairs a b | ingest)
}
