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

@test "a known name need not be spelt in full" {
    { places en.town. _ ''; pairs "size of king's lynn" "( size en.town.king's_lynn )"; } | ingest | adapt_small --epochs 60 >model
    same "$(printf 'size of %s\n' malvern east-ham "king's lynn" | decode --text --model model | cut -d ' ' -f 3 | xargs -d '\n')" \
        "en.town.great_malvern en.town.east_ham en.town.king's_lynn"
}

@test "each kind of name has its own letter case" {
    {
        places town. '' '' | sed -E 's/(old|east|high|long|market|great)([a-z]+ \))/\1\u\2/; /stoke/d'
        for person in 'ann lee' 'bo diaz' 'cy young' 'di wu' 'ed ng' 'flo rey'; do
            printf "%s $person\t( %s person.$(sed -E 's/(\w+) (\w+)/\u\1_\u\2/' <<<"$person") )\n" 'call' call 'write to' write
        done
    } | ingest | adapt_small --epochs 80 >model
    same "$(printf '%s\n' 'size of CHIPPING norton' 'call joe bloggs' | decode --text --model model)" \
        $'( size town.chippingNorton )\n( call person.Joe_Bloggs )'
}
