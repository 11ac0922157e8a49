#!/usr/bin/env bats
load helpers

data() {
    printf '%s\n' 'food 1 0 0' 'soup 0.9 0.1 0' 'hot 0.5 0.5 0' 'the 0 1 0' 'cheap 0 0.2 1' 'price 0 0 1' >vectors
    pairs 'The cheap, hot soup xyz' '( price soup )' | ingest --domain "$1" | vocab --vectors vectors 2>/dev/null
}

@test "marks the words nearest to the domain's name, to keywords, or to its symbols' names" {
    same "$(data food | relevance | records example .relevant)" "[3,2,1]"
    same "$(data food | relevance --count 9 | records example '.relevant[-1]')" 4
    same "$(data food | relevance --count 1 --keywords food=Price | records example .relevant)" "[1]"
    same "$(data food | relevance --count 2 --from symbols | records example .relevant)" "[3,1]"
}

@test "a name without a vector keeps the marks that are there, or goes by symbols" {
    same "$(data menu | relevance --count 2 2>said | records example .relevant)" "[3,1]"
    grep -q "'menu' has no vector" said
    same "$(data menu | dump | jq -c '.relevant = [4]' | ingest | relevance | records example .relevant)" "[4]"
}

@test "what is missing is named" {
    refuses 1 "no word vectors" relevance <(pairs a b | ingest)
    refuses 1 "'stew' has no vector" relevance --keywords food=stew <(data food)
    refuses 1 "in the domain 'fod'" relevance --keywords fod=soup <(data food)
    refuses 2 "an equals sign" relevance --keywords soup <(data food)
}

@test "the relevant words are DAMP's on the five domains whose names have vectors" {
    needs_data
    # The release has vectors just for the words of all the domains' train and dev sets.
    for domain in basketball blocks calendar housing publications recipes restaurants; do
        released "$domain" >"$domain.stream"
        pick --split train,dev "$domain.stream" | pick --set split=train >>seen
    done
    ingest "$(mirrored socialnetwork_train.tsv)" | vocab --frequent 0 --vectors "$(mirrored filter.txt)" - seen |
        pick --kind vectors >kept
    cat {blocks,housing,publications,recipes,restaurants}.stream >theirs
    pick --set relevant= theirs | relevance - kept >ours
    # shellcheck disable=SC2016 # for jq
    words='(.question | split(" ")) as $words | [$words[.relevant[]]] | sort'
    same "$(records example "$words" <ours)" "$(records example "$words" <theirs)"
    # Once, the release takes the earlier of two equal words.
    same "$(diff <(records example '.relevant | sort' <ours) <(records example '.relevant | sort' <theirs) | grep -c '^<')" 1
}
