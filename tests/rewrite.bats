#!/usr/bin/env bats
# shellcheck disable=SC2016 # forms have dollar signs
load helpers

@test "rules apply in order, to the chosen fields" {
    pairs 'é a' '( to $v0 a : ci )' | ingest >data
    same "$(rewrite --rules "$ROOT/data/rules/untyped_lambda.tsv" a b <data | dump --format tsv)" $'é a\t( to $0 b )'
    same "$(rewrite --field question '(\w) (\w)' '$2$1' <data | dump --format tsv)" $'aé\t( to $v0 a : ci )'
    same "$(rewrite --literal '$v0' '$1' <data | records example .form)" '( to $1 a : ci )'
}

@test "a rules file may come from Windows, with a header" {
    printf '\xef\xbb\xbfPattern\tReplacement\r\n\r\n# a comment\r\nform\tx\t\r\n' >rules
    same "$(numbered 1 | ingest | rewrite --rules rules | records example .form)" '( x 1 )'
}

@test "mistakes are named" {
    numbered 1 | ingest >data
    refuses 1 "input:2: bad pattern" rewrite --rules - < <(pairs a b '(' c)
    refuses 1 "input:1: expected a pattern, a tab" rewrite --rules - <<<'a b'
    refuses 1 "record 2: cannot replace" rewrite form '$7' <data
    refuses 1 "no example has the field 'from'" rewrite --field from a b <data
    refuses 2 "needs a replacement" rewrite a
}

@test "a pathological pattern is an error, not a hang" {
    pairs q "$(printf 'a%.0s' {1..60})b" | ingest >data
    refuses 1 "limit exceeded" rewrite '^(a|aa)+$' x <data
}

@test "rules files as spreadsheets and editors save them rewrite alike" {
    for rules in 'cafe\xcc\x81\xc2\xa0\tbar \n' 'My rules\n\nReplacement\tPattern\nbar \tcafé \n' \
        'pattern;replacement\r\n;\r\ncafé ;bar \r\n' '"pattern"\t"replacement"\n"café "\t"bar "\n'; do
        same "$(pairs 'the café lamp' f | ingest | rewrite --field question --rules <(printf %b "$rules") | records example .question)" "the bar lamp"
    done
    pairs a b | ingest | rewrite --rules <(pairs b c '"c"' d) 2>said >/dev/null
    same "$(grep -o ':[0-9]: .*' said)" ":2: this rule changed nothing"
}
