#!/usr/bin/env bats
# shellcheck disable=SC2016 # forms have dollar signs
load helpers

sketches() {
    sketch "$@" | records example .sketch
}

@test "a run of other tokens becomes a count on the general token before it" {
    printf '\xef\xbb\xbf# a comment\r\nget\r\n=\r\n\r\n( date\r\n' >general
    same "$(pairs a '( get ( = ) x y ( date 1 ) ( get date ) )' b "x get('a ( b', get@1)" | ingest | sketches --general general)" \
        "( get ( = )@2 ( date@1 ) ( get@1 ) )
@1 get (@7 )"
    echo 'a b c' >general
    refuses 1 "general:1: expected a token" sketch --general general
}

@test "general tokens are learned from the sources' training forms" {
    stream '{"domain": "a", "question": "q", "form": "( and a x )"}' '{"domain": "b", "question": "q", "form": "( and b x )"}' \
        '{"domain": "c", "question": "q", "form": "( or c y )"}' '{"domain": "c", "split": "test", "question": "q", "form": "( or b y )"}' \
        '{"domain": "t", "question": "q", "form": "( or x y )"}' '{"domain": "t", "question": "plain"}' |
        pick --match question=plain --set split=test >all
    same "$(sketches --target t <all | xargs -d '\n' printf '%s|')" "( and@1 x )|( and@1 x )|(@3 )|(@3 )|(@1 x@1 )|null|"
    refuses 1 "no example is in that domain" sketch --target z all
    refuses 1 "two source domains" sketch <(pick --domain a all)
}

@test "lambda calculus: predicates count their leaves, and binders lose their variable" {
    same "$(pairs a '( lambda $0 e ( and ( flight $0 ) ( from $0 new york ) ( < ( time $0 ) 1000 ) ) )' \
        b '( count $0 ( exists $1 ( loc $1 ( capital $0 ) ) ) )' c 'texas' | ingest | sketches --lambda)" \
        "( lambda#2 ( and flight@1 from@3 ( < time@1 ? ) ) )
( count#1 ( exists#1 ( loc ? capital@1 ) ) )
?"
}

@test "the sketches are DAMP's on all seven released domains" {
    needs_data
    for domain in basketball blocks calendar housing publications recipes restaurants; do
        released "$domain" >all
        same "$(sketches --general "$ROOT/data/rules/overnight_general.txt" <all)" "$(records example .sketch <all)"
    done
}

@test "DAMP's JSON and Overnight's TSV files hold the same examples" {
    needs_data
    same "$(released recipes | dump --format tsv | sort)" \
        "$(ingest "$(mirrored recipes_train.tsv)" "$(mirrored recipes_test.tsv)" | dump --format tsv | sort)"
}
