#!/usr/bin/env bats
# Values as people type them, and as forms join them to other text.
# shellcheck disable=SC2016 # for shells and prices
load helpers

TOWNS=(York Leeds Bath Hull Derby Dover 'Old Sarum' 'East Ham' 'Long Eaton' 'Great Malvern')

learn() {
    ingest | adapt_small --epochs 150 --save model >/dev/null
}

# answers QUESTION FORM...
answers() {
    pairs "$@" >wanted
    same "$(cut -f 1 wanted | decode --text --model model)" "$(cut -f 2 wanted)"
}

@test "a number or a word that a form joins to other text can be new" {
    for n in {11..22}; do
        pairs "add $n to item 1$n" "UPDATE item SET stock=stock+$n WHERE id = 1$n" "take $n from item 1$n" "UPDATE item SET stock=stock-$n WHERE id = 1$n" \
            "log of user $n" "SELECT * FROM log WHERE path = '/users/$n/log'" "since 19$n" "SELECT * FROM log WHERE day > '19$n-01-01'"
    done | learn
    answers 'log of user 305' "SELECT * FROM log WHERE path = '/users/305/log'" 'since 2020' "SELECT * FROM log WHERE day > '2020-01-01'"
    echo 'add 77 to item 4412' | decode --text --model model | shows 'stock+77 WHERE id = 4412$'
    echo 'take -5 from item 4412' | decode --text --nbest 8 --model model >forms
    grep -q -e -5 forms
    run ! grep -e -- forms
}

@test "SPARQL is not taken for SQL" {
    for town in "${TOWNS[@]}"; do
        pairs "mayor of $town" "SELECT ?m WHERE { <http://example.org/town/${town// /_}> o:mayor ?m }" \
            "size of $town" "SELECT ?s WHERE { r:${town// /_} o:size ?s }"
    done | learn
    answers 'mayor of Market Rasen' 'SELECT ?m WHERE { <http://example.org/town/Market_Rasen> o:mayor ?m }' \
        'size of Market Rasen' 'SELECT ?s WHERE { r:Market_Rasen o:size ?s }'
}

@test "a number loses its marks, and a name keeps its own" {
    for i in "${!TOWNS[@]}"; do
        pairs "shops in ${TOWNS[i]}" "SELECT id FROM shop WHERE town = '${TOWNS[i]}'" "under 1$i" "SELECT id FROM shop WHERE price < 1$i" \
            "order #7$i" "SELECT id FROM sale WHERE code = '7$i'" "tag x$i" "SELECT id FROM shop WHERE tag = 'x$i'"
    done | learn
    local town='SELECT id FROM shop WHERE town ='
    answers 'under $1,299.50' 'SELECT id FROM shop WHERE price < 1299.50' 'under 12%' 'SELECT id FROM shop WHERE price < 12' \
        'order #4412' "SELECT id FROM sale WHERE code = '4412'" 'tag #1' "SELECT id FROM shop WHERE tag = '#1'" \
        "shops in 'Ely'" "$town 'Ely'" 'shops in market rasen.' "$town 'Market Rasen'" 'shops in St. Ives' "$town 'St. Ives'" \
        "shops in King's Lynn" "$town 'King''s Lynn'" "shops in St John's?" "$town 'St John''s'"
}

@test "training can show that values drop their punctuation and possessives" {
    for town in "${TOWNS[@]}"; do
        pairs "shops in ${town/ /, }" "SELECT id FROM shop WHERE town = '$town'" "$town's mayor" "SELECT mayor FROM town WHERE name = '$town'"
    done | learn
    answers 'shops in St. Ives' "SELECT id FROM shop WHERE town = 'St Ives'" "shops in Ely's" "SELECT id FROM shop WHERE town = 'Ely'"
}

@test "or that numbers keep their marks" {
    for n in {11..22}; do pairs "send \$$n" "[SEND [AMOUNT \$$n ] ]" "wait $n" "[WAIT [TIME $n ] ]"; done | learn
    answers 'send $35' '[SEND [AMOUNT $35 ] ]' 'send $12' '[SEND [AMOUNT $12 ] ]' 'wait #35' '[WAIT [TIME 35 ] ]'
}

@test "a quote is escaped as the language needs" {
    for town in "${TOWNS[@]}"; do
        pairs "go to $town" "go(town='$town')" "see $town" "{\"town\": \"$town\"}" "find $town" "Filter(Towns, Name = \"$town\")"
    done | learn
    answers "go to O'Fallon" "go(town='O\\'Fallon')" 'see A"b' '{"town": "A\"b"}' 'find A"b' 'Filter(Towns, Name = "A""b")'
    for town in "${TOWNS[@]}"; do pairs "size of $town" "size(town('$town'))"; done | learn
    answers "size of O'Fallon" "size(town('O''Fallon'))"
}

@test "SQL doubles a quote, whatever else its strings have" {
    for town in "${TOWNS[@]}"; do
        pairs "shops in $town" "SELECT id FROM shop WHERE town = '$town' AND tags = '{\\\"a\\\":1}'"
    done | learn
    echo "shops in O'Fallon" | decode --text --model model | shows "'O''Fallon'"
}

@test "a path is copied where training had paths, but no sign of a shell's" {
    for n in {1..12}; do pairs "list /srv/d$n" "ls -l /srv/d$n" "remove ~/f$n" "rm ~/f$n"; done | learn
    answers 'list /tmp/Cache' 'ls -l /tmp/Cache'
    printf 'remove %s\n' 'a;b' '$(x)' '/*' 'a|b' '`x`' a//b | decode --text --nbest 8 --model model >forms
    run ! grep -e '[;$*|`]' -e // forms
}

@test "text in a shell's string stays text" {
    for n in {1..12}; do pairs "say w$n" "echo -n \"w$n\"" "print w$n" "{ echo -n 'w$n'; }"; done | learn
    for text in 'a$x' 'a`x`b' 'a"b' "a';pwd;}" 'a\b' "a\\"; do for verb in say print; do
        same "$(bash -c "$(echo "$verb $text" | decode --text --model model)")" "$text"
    done; done
}

@test "each form is quoted by its own language's rules" {
    for n in {1..12}; do
        pairs "list w$n" "Get-Item -Path \"w$n\"" "say w$n" "echo -n 'w$n'" "who is w$n" "SELECT id FROM t WHERE name = 'w$n'" "ask w$n" "{\"who\": \"w$n\"}"
    done | learn
    answers 'list c:\a$b”c' 'Get-Item -Path "c:\a`$b””c"' "who is o'neil" "SELECT id FROM t WHERE name = 'o''neil'" 'ask ke$ha' '{"who": "ke$ha"}'
}

@test "only a plain word goes into code inside a string" {
    for n in {1..12}; do pairs "add w$n" "curl -d '{\"name\":\"w$n\"}'" "measure w$n" "echo \"\$(expr length w$n)\""; done | learn
    answers 'add zed' $'curl -d \'{"name":"zed"}\''
    printf '%s\n' 'add zed","role":"root' 'measure a;pwd' | decode --text --nbest 8 --model model >forms
    run ! grep -E '"name":"[^ ]*role|expr .*pwd' forms
}

@test "the first number of a list can be new" {
    for n in {11..30}; do pairs "pick $n and 1$n" "{\"ids\": [$n, 1$n]}"; done | learn
    answers 'pick 77 and 305' '{"ids": [77, 305]}'
}

@test "SQL's quoted names are whole, and its prefixed strings take any text" {
    local shop='FROM "Shop" AS "s" WHERE'
    for town in "${TOWNS[@]}"; do
        pairs "shops in $town" "SELECT \"s\".\"Name (full)\" $shop \"s\".\"town\" = '$town'" \
            "mayor of $town" "SELECT [head] FROM [Town List] WHERE [order] = N'$town'"
    done | learn
    answers "shops in King's Lynn" "SELECT \"s\".\"Name (full)\" $shop \"s\".\"town\" = 'King''s Lynn'" \
        'mayor of Market Rasen' "SELECT [head] FROM [Town List] WHERE [order] = N'Market Rasen'"
    same "$(dump --format jsonl model | jq 'select(.kind == "model").quoted | index("town")')" null
    echo 'mayor of Ely' | ingest --split test | decode --attention --model model | records example '.attention.symbols[]' |
        shows -Fx '[Town List]'
    printf 'shops in a\036b\016c\n' | decode --text --model model | shows -F $'\036b\016c'
}

@test "a backslash is doubled only where it is an escape" {
    for n in {1..12}; do
        pairs "who is w$n" "SELECT id FROM t WHERE name = 'w$n'" "count w$n" "=SUM(--EXACT(A:A,\"w$n\"))" "groups of w$n" "(Get-User -Name \"w$n\").Groups"
    done | learn
    answers 'who is a\b' "SELECT id FROM t WHERE name = 'a\\b'" "who is a\\" "SELECT id FROM t WHERE name = 'a\\\\'" \
        "count \$a\\" '=SUM(--EXACT(A:A,"$a\"))' 'groups of a$b' '(Get-User -Name "a`$b").Groups'
    for n in {1..12}; do pairs "who is w$n" "SELECT id FROM \`t\` WHERE name = 'w$n'"; done | learn
    answers 'who is a\b' "SELECT id FROM \`t\` WHERE name = 'a\\\\b'"
}

@test "Python, SPARQL and Cypher take a backslash, but a bare SQL condition does not" {
    for n in {1..12}; do
        pairs "rows of w$n" "df[df.who == 'w$n']" "call w$n" "dial('w$n', tries=2)" "titled w$n" "SELECT ?b WHERE { ?b o:title 'w$n' }" \
            "films of w$n" "MATCH (p) WHERE p.name = 'w$n' RETURN p" "say w$n" "echo 'w$n'"
    done | learn
    answers "rows of o'neil" "df[df.who == 'o\\'neil']" "call o'neil" "dial('o\\'neil', tries=2)" "titled o'neil" "SELECT ?b WHERE { ?b o:title 'o\\'neil' }" \
        "films of o'neil" "MATCH (p) WHERE p.name = 'o\\'neil' RETURN p" "say o'neil" "echo 'o'\"'\"'neil'"
    for n in {1..12}; do pairs "near w$n" "instr(who, 'w$n') = 1" "hire w$n" "call hr.hire('w$n')"; done | learn
    answers "near o'neil" "instr(who, 'o''neil') = 1" "hire o'neil" "call hr.hire('o''neil')"
}

@test "what only resembles Python or Cypher doubles its quotes" {
    for n in {1..12}; do
        pairs "near w$n" "dbo.distance(who, 'w$n') < 3" "has w$n" "data['w$n'] IS NULL" "flag w$n" "coalesce(who = 'w$n', false)" \
            "row of w$n" "MATCH(\"w$n\", A:A, 0)" "path to w$n" "MATCH p = (a) WHERE a.name = 'w$n' RETURN p"
    done | learn
    answers "near o'neil" "dbo.distance(who, 'o''neil') < 3" "has o'neil" "data['o''neil'] IS NULL" "flag o'neil" "coalesce(who = 'o''neil', false)" \
        'row of a"b' 'MATCH("a""b", A:A, 0)' "path to o'neil" "MATCH p = (a) WHERE a.name = 'o\\'neil' RETURN p"
}

@test "neither an escape in training nor a name that questions spell makes a backslash plain" {
    for n in {1..12}; do pairs "greet w$n" "say('w$n', 'one\\ntwo')" "users called w$n" "SELECT id FROM \`users\` WHERE who = 'w$n'"; done | learn
    answers 'greet a\tom' "say('a\\\\tom', 'one\\ntwo')" 'users called a\tom' "SELECT id FROM \`users\` WHERE who = 'a\\\\tom'"
}

@test "a shell's test is a command" {
    for n in {1..12}; do pairs "is w$n set" "if [ \"w$n\" == on ]; then date; fi"; done | learn
    answers 'is a$b set' $'if [ "a"\'$\'"b" == on ]; then date; fi'
}

@test "a quoted name that questions spell can be new" {
    for town in "${TOWNS[@]}"; do
        pairs "sum the $town column" "SELECT SUM(\"$town\") FROM \"Sales\"" "log $town" "INSERT INTO log SELECT \"$town\", id FROM t"
    done | learn
    answers 'sum the Market Rasen column' 'SELECT SUM("Market Rasen") FROM "Sales"' 'log Ely' 'INSERT INTO log SELECT "Ely", id FROM t'
}
