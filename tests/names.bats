#!/usr/bin/env bats
# Names that are one token in a form, and words in the question.
load helpers

# places PREFIX JOINT SUFFIX
places() {
    for place in york leeds bath hull derby dover 'old sarum' 'east ham' 'high roding' 'long eaton' 'market rasen' 'great malvern' 'stoke on trent'; do
        printf "%s $place\t( %s $1${place// /$2}$3 )\n" 'size of' size 'how old is' age 'mayor of' mayor
    done
}

@test "a new name is put together as the training forms have theirs" {
    for frame in ' _ ' 'en.town. _ ' ' - :town'; do
        IFS=, read -r prefix joint suffix <<<"${frame// /,}"
        places "$prefix" "$joint" "$suffix" | ingest | adapt_small --epochs 60 >model
        same "$(printf '%s\n' 'Size of Chipping Norton?' 'mayor of ely' 'how old is east ham' | decode --text --model model)" \
            "( size ${prefix}chipping${joint}norton$suffix )
( mayor ${prefix}ely$suffix )
( age ${prefix}east${joint}ham$suffix )"
    done
}

@test "a question cannot break out of a name" {
    places en.town. _ '' | ingest | adapt_small --epochs 30 >model
    printf '%s\n' 'size of a)(drop b' "size of x'y;z" | ingest --split test --format questions | decode --model model --nbest 8 |
        records example '.alternatives[].form' >forms
    [[ -s forms ]]
    run ! grep -e drop -e "[;'\"]" forms
}

@test "a name stays whole if a question does not spell it, or a starting model has it so" {
    whole() { records model '[.symbols[] | select(startswith("en."))] | sort | join(" ")'; }
    { places en.town. _ ''; pairs 'size of eboracum' '( size en.town.york )'; } | ingest | adapt_small >model
    same "$(whole <model)" en.town.york
    pairs 'size of york' '( size en.town.york )' 'size of ely' '( size en.town.ely )' | ingest | cat model - | train --quiet --epochs 1 >tuned
    same "$(whole <tuned)" en.town.york
    same "$(records model '.quoted | map(select(. == "ely" or . == "york"))' <tuned)" '["ely"]'
}
