#!/usr/bin/env bats
# shellcheck disable=SC2016 # forms have dollar signs
load helpers

CLEAN=$'où est a\t( at a )\nname b, please\tSELECT n FROM t WHERE x = "b" ;'

# reads_clean FILE: it gives the same examples as CLEAN.
reads_clean() {
    same "$(ingest "$1" | dump --format tsv)" "$CLEAN"
}

@test "splits, ids and domains" {
    numbered 2 >a.tsv
    same "$(ingest --test a.tsv --train a.tsv --domain d | records example '[.id, .split, .domain]' | xargs)" \
        "[train-1,train,d] [train-2,train,d] [test-1,test,d] [test-2,test,d]"
    same "$(ingest --split dev <a.tsv | records example .split | xargs)" "dev dev"
}

@test "triple bars, JSON Lines and plain questions" {
    echo "${CLEAN//$'\t'/ ||| }" >bars.txt
    reads_clean bars.txt
    echo "$CLEAN" | jq -Rc 'split("\t") | {Utterance: .[0], SQL: .[1]}' >pairs.jsonl
    reads_clean pairs.jsonl
    same "$(printf 'Question\none, two\n\nthree\n' | ingest --split test | records example '[.question, .form]')" \
        $'["one, two",null]\n["three",null]'
}

@test "marks, line ends, blank rows and stray spaces change nothing" {
    printf '\xef\xbb\xbf%s\r\n' "${CLEAN//$'\n'/$'\r\n'}" >windows
    printf '%s' "${CLEAN//$'\n'/$'\r'}" >old_mac
    printf '\n\t\n%s\t \n\n' "${CLEAN//$'\n'/$' \t\t\n \n\t\n  '}" >padded
    sed 's/ù/u\xcc\x80/; s/ /\xc2\xa0/; s/( at/(  at/' <<<"$CLEAN" >unicode
    for file in windows old_mac padded unicode; do
        reads_clean "$file"
    done
}

@test "a header never becomes an example" {
    printf 'Question\tLogical Form\n%s\n' "$CLEAN" >header
    printf 'My questions\t\n\nQUESTION\tSQL\n%s\n' "$CLEAN" >title
    printf 'Frage\tform\n%s\n' "$CLEAN" >half_known
    { echo $'form\tnote\tquestion'; awk -F '\t' '{ print $2 "\tx\t" $1 }' <<<"$CLEAN"; } >swapped
    { head -n 2 header; head -n 1 header; tail -n 1 header; } >repeated
    for file in header title half_known swapped repeated; do
        reads_clean "$file"
    done
    same "$(ingest swapped | records example .note | xargs)" "x x"
    refuses 1 "input:1: this looks like a header" ingest < <(printf 'Frage\tAntwort\n%s\n' "$CLEAN")
}

@test "CSV, with commas or semicolons, and TSV as a spreadsheet quotes it" {
    local second='"name b, please"@"SELECT n FROM t WHERE x = ""b"" ;"'
    for separator in ',' ';' $'\t'; do
        printf 'question@form\noù est a@( at a )\n%s\n' "$second" | tr @ "$separator" >table
        reads_clean table
        tail -n 2 table >headless
        reads_clean headless
    done
    same "$(printf 'question,form\n"a\nb","( c\n d )"\n' | ingest | dump --format tsv)" $'a b\t( c d )'
}

@test "forms pass unharmed" {
    for form in 'SELECT "a  B" , '"'it''s'"' FROM T' "f(g('new york'),X)" '"texas"' '<s> <unk> %s $0 @1 #'; do
        same "$(pairs q "$form" | ingest | records example .form)" "$form"
    done
}

@test "a malformed line is named" {
    refuses 1 "standard input:2: the form is missing" ingest < <(printf 'a\t( b )\nc\n')
    refuses 1 "standard input:2: the question is missing" ingest < <(printf 'a\t( b )\n\t( c )\n')
    refuses 1 "standard input:2: 3 columns" ingest < <(printf 'a\t( b )\nc\t( d )\te\n')
    refuses 1 "standard input:2: not UTF-8" ingest < <(printf 'a\t( b )\ncaf\xe9\t( d )\n')
    refuses 1 "standard input:2: not valid JSON" ingest < <(printf '{"question":"a"}\n{"question"\n')
    refuses 1 "standard input:2: bad quoting" ingest < <(printf 'question,form\n"a,b\nc,d\n')
    refuses 1 "standard input:41: this line has a form" ingest < <(seq 40; numbered 1)
    refuses 1 "standard input:1: this row comes before the header" ingest < <(pairs a '( b )' question form)
    refuses 1 "standard input:1: the header has no column 'question'" ingest < <(printf 'form\n( b )\n')
    refuses 1 "is empty" ingest </dev/null
    refuses 1 "cannot read absent" ingest absent
}

@test "unbalanced brackets are reported, and the example kept" {
    pairs a '( b )' c '( d' | ingest --split test 2>errors >data
    grep -q "standard input:2: the form's brackets are unbalanced" errors
    same "$(records example .form <data)" $'( b )\n( d'
}

@test "a file's own splits are kept, and its test examples never become training data" {
    printf 'split,question,form\nTrain,a,f\nvalidation,b,f\nTEST,c,f\n' >all.csv
    same "$(ingest all.csv | records example .split | xargs)" "train dev test"
    refuses 1 "all.csv:3: this is a dev example" ingest --train all.csv
}

@test "input past the limits is refused" {
    refuses 1 "the limit is 1000" ingest < <(pairs "$(seq -s ' ' 1001)" f)
    refuses 1 "the limit is 4000" ingest < <(pairs q "$(seq -s ' ' 4001)")
    refuses 1 "limit of 200" ingest < <(pairs q "$(printf '(%.0s' {1..201})")
    refuses 1 "limit of 1 MiB" ingest < <(yes a | tr -d '\n')
}

text2sql() {
    jq -n '[{"query-split": "test", sql: ["SELECT a WHERE b = \"%var1%\" AND c = var10 AND d = year0", "other"],
        variables: [{name: "var1", type: "city", example: "york"}, {name: "var10", type: "n", example: "5"},
                    {name: "year0", type: "year", example: "2001", location: "sql-only"}],
        sentences: [{"question-split": $first, text: "var10 in var1", variables: {var1: "Old Town", var10: "7", year0: ""}},
                    {"question-split": $second, text: "in var1", variables: {}},
                    {"question-split": "exclude", text: "no", variables: {}}]}]' --arg first "$1" --arg second "$2"
}

@test "text2sql JSON fills variables, and keeps them and the template" {
    text2sql train dev | ingest >data
    same "$(dump --format tsv --fields split,question,form data)" \
        $'train\t7 in Old Town\tSELECT a WHERE b = "%Old Town%" AND c = 7 AND d = 2001\ndev\tin york\tSELECT a WHERE b = "%york%" AND c = 5 AND d = 2001'
    same "$(records example '[.template, .variables[0]]' <data | head -n 1)" \
        '["SELECT a WHERE b = \"%var1%\" AND c = var10 AND d = year0",{"name":"var1","type":"city","value":"Old Town"}]'
}

@test "text2sql JSON by query, or by fold" {
    same "$(text2sql train dev | jq -c . | ingest --divide-by query | records example .split | xargs)" "test test test"
    same "$(text2sql 1 2 | ingest --fold 2 | records example .split | xargs)" "train test"
    refuses 1 "choose the test fold" ingest < <(text2sql 1 2)
    refuses 1 "no sentence is in fold 3" ingest --fold 3 < <(text2sql 1 2)
}

@test "decorated headings, and a heading that can mean either column" {
    for header in 'Question:@Form:' '# question@form' 'Utterance (fr)@Logical form (mixed)' query@parse query@funql Frage@query; do
        printf '%s\n%s\n' "${header/@/$'\t'}" "$CLEAN" >table
        reads_clean table
    done
    refuses 1 "input:4: a header unlike" ingest < <(printf 'question\tform\n%s\nform\tquestion\n' "$CLEAN")
}

@test "CSV is known by its name or its first heading, whatever its forms" {
    printf 'turn on,light.on\n' >commands.csv
    same "$(ingest commands.csv | records example .form)" light.on
    same "$(echo question,answer | cat - commands.csv | ingest | records example .form)" light.on
}

@test "an SQL comment does not swallow the lines after it" {
    same "$(printf 'question,sql\nq,"SELECT a -- it is\nFROM t"\n' | ingest | records example .form)" "SELECT a FROM t"
}

@test "a command on several lines keeps its options" {
    same "$(printf '%s\n' question,form "q,\"ls \\" "--all \\" '--size /tmp"' | ingest | records example .form)" "ls --all --size /tmp"
}

@test "a kind of the user's own does not hide an example" {
    same "$(echo '{"question":"a","form":"b","kind":"easy"}' | ingest | records example .own_kind)" easy
}

@test "DAMP's JSON gives splits, sketches and relevant words, however it is laid out" {
    echo '[["a b"],["( c d )"],["( c@1 )"],["x"],[[1,0]],[],[],[],[],[],["e"],["f"],["@1"],["x"],[[]]]' >damp.json
    same "$(ingest damp.json | records example '[.split, .sketch, .relevant]')" $'["train","( c@1 )",[1,0]]\n["test","@1",[]]'
    cmp <(jq . damp.json | ingest) <(ingest damp.json)
    refuses 1 "list 2 must have an entry" ingest <(jq -c '.[1] = []' damp.json)
    refuses 1 "test example 1: the form must be a string" ingest <(jq -c '.[11] = [1]' damp.json)
}

@test "a long or foreign header is a header, or is refused" {
    for header in $'Question\tGold SQL query string' $'Question (English)\tMeaning representation (FunQL)'; do
        same "$({ echo "$header"; pairs 'list cats' 'f(a)'; } | ingest | dump --format tsv)" "$(pairs 'list cats' 'f(a)')"
    done
    refuses 1 "header with unknown names" ingest <(pairs 'User question' 'Expected output / form' 'list cats' 'f(a)')
    refuses 1 "header with unknown names" ingest <(pairs Frage Antwort 'list cats' 'ls -l cats')
    refuses 1 "looks like the form" ingest <(pairs 'f(a)' 'list cats' '( g b )' 'list dogs')
    refuses 1 "if this line is a title" ingest <(echo 'My data'; pairs 'list cats' 'f(a)')
}

@test "a header past the limit of columns is refused as that" {
    refuses 1 "1002 columns, and the limit is 1000" ingest <(printf 'question\tform\t%s\n' "$(seq -s $'\t' 1000)")
}

@test "a short DELETE in the first row is no header" {
    same "$(pairs 'drop books' 'DELETE FROM book' 'list books' 'SELECT id FROM book' | ingest | dump --format tsv --fields question)" $'drop books\nlist books'
}

@test "CSV without a header is cut where its forms stay whole, or is refused" {
    printf 'list cats;SELECT a, b FROM c\nlist dogs;dog(x, y)\n' >a.csv
    same "$(ingest a.csv | records example .form)" $'SELECT a, b FROM c\ndog(x, y)'
    printf 'a;b,c\nd;e,f\n' >b.csv
    refuses 1 "a comma or a semicolon" ingest b.csv
}

@test "a cell of several lines between tabs is one cell, but a stray quote swallows no row" {
    same "$(printf 'list cats\t"SELECT a\n\nWHERE b = ""x"""\n"two\nlines"\tc\n' | ingest | dump --format tsv)" \
        "$(pairs 'list cats' 'SELECT a WHERE b = "x"' 'two lines' c)"
    refuses 1 ":1: bad quoting" ingest <(pairs a '"b' c 'd"')
}
