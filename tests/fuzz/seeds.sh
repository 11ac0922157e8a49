#!/usr/bin/env bash
# shellcheck disable=SC2016 # forms have dollar signs
# seeds.sh TARGET FOLDER: writes valid inputs for a fuzz target to start from. The tools are on PATH.
set -euo pipefail

data=$(cd "$(dirname "$0")/../../data" && pwd)
target=$1
mkdir -p "$2"
cd "$2"

vectors() {
    printf '%s\n' 'the 0.1 -2e-1 3' 'purple 1 0 0.5' 'new york 0 1 0' 'plants 0 1 1' 'river 1 1 1'
}

examples() {
    head -n 3 "$data/demo/plants_train.tsv" | ingest --domain plants
    printf '%s\t%s\n' 'name of 2 in new york' "SELECT b.a FROM t AS b WHERE c = 'new york' AND d = 2" | ingest --domain river
}

marked() {
    examples | sketch | vocab --vectors <(vectors) | relevance
}

# The target makes up the weights.
model() {
    train --quiet --epochs 1 --hidden 4 --embedding 4 --ensemble 1 "$@" |
        dump | jq -c 'select((.kind | IN("header", "model", "end")) or .name == "vectors")' | ingest
}

case $target in
streams)
    marked >sketched
    examples | anonymise --lexicon <(printf 'new york\tnew york\tci\n') --rules "$data/rules/numbers.tsv" >anonymised
    echo '{"question": "a", "form": "b", "x": [1.5, null, {"$msgpack": "c40101"}]}' | ingest >odd
    ;;
models)
    examples | model --preset kennardi >plain
    examples | anonymise --lexicon <(printf 'clay\tclay\tsoil\n') --rules "$data/rules/numbers.tsv" | model >lexicon
    marked | model >adapt
    examples | pick --domain river | model >sql
    printf 'size of %s\t( size en.%s:t )\n' york york 'east ham' east_ham ely ely | ingest | model >frames
    marked | model --preset damp >stages
    marked | model --preset damp --packing yes >packed
    ;;
text)
    head -n 3 "$data/demo/plants_train.tsv" >tsv
    printf '\xef\xbb\xbfMy data\r\nForm;Question;split\r\n"f(""a;b"")";"two\nlines";dev\r\n' >csv
    printf 'a b ||| ( c $0 )\n' >bars
    printf 'a\t"b\n""c"""\n' >lines
    examples | dump >jsonl
    echo '[{"query-split":"train","sql":["SELECT \"v0\""],"variables":[{"name":"v0","type":"t","example":"e"}],"sentences":[{"text":"a v0","question-split":"dev","variables":{"v0":"x"}}]}]' >text2sql
    echo '[["a b"],["( c d )"],["( c@1 )"],["x"],[[0]],[],[],[],[],[],[],[],[],[],[]]' >damp
    ;;
forms)
    printf '%s\n' '( lambda $0 e ( and ( a $0 ) ( exists $1 ( > ( b $1 ) 3 ) ) ) )' '( lambda#2 ( and a@1 ? )@2' >lambda
    printf '%s\n' "SELECT T.a FROM t AS T WHERE b LIKE '%x y%' OR c BETWEEN 1 AND 2 -- d" 'select a from t u join v on 1' >sql
    printf '%s\n' "SELECT a.x FROM a, b WHERE a.k = b.k AND b.n > 1 AND b.m IN (SELECT m FROM c WHERE d = 'v') ;" 'x of the big m with v' >joined
    printf '%s\n' "select x from a where k = 'v' and n = (select max(n) from a) order by n limit 1" 'x of the most n in v' >nested
    printf '%s\n' "SELECT \"t\".\"a b\" FROM [t] WHERE \`c\` LIKE lower(N'%'||'d_e') ESCAPE '!'" 'c d_e' >quoted
    printf '%s\n' '( f en.a_b:t en.C-d:t eF )' 'a b c d e f' >names
    printf '%s\n' 'answer(A,(city(A),const(B,id("x")),[1,2]))' '{"a":"b"} é' >prolog
    ;;
lexicons)
    for padding in '' $'\n' $'\n\n' $'\n\n\n'; do
        printf 'phrase,symbol,type\nnew york,new_york:ci,ci\n%s' "$padding" >"csv${#padding}"
        printf 'boston :- NP : boston:ci\n%s' "$padding" >"overnight${#padding}"
        { cat "$data/rules/numbers.tsv"; printf %s "$padding"; } >"rules${#padding}"
        printf 'Rules\nsymbol;pattern;type\n$1;"(a;b)";t\n%s' "$padding" >"headed${#padding}"
        printf '( call\n( *\n%s' "$padding" >"tokens${#padding}"
    done
    ;;
vectors)
    vectors >glove
    { echo '5 3'; vectors; } >word2vec
    ;;
esac
