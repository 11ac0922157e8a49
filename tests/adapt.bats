#!/usr/bin/env bats
# shellcheck disable=SC2016 # forms have dollar signs
load helpers

# Towns as SQL, with capitals in the forms alone.
towns() {
    for town in York Leeds Bath Hull Derby Dover Ely Luton Poole Truro Wells Crewe 'Old Sarum' 'East Ham' 'High Roding'; do
        pairs "size of ${town,,}" "SELECT size FROM town WHERE name = '$town';" \
            "how old is ${town,,}" "SELECT MAX(age) FROM town WHERE name = '$town';"
    done
}

setup_file() {
    export MODEL=$BATS_FILE_TMPDIR/model
    towns | ingest | adapt_small --epochs 100 --save "$MODEL" >/dev/null
}

parse() {
    printf '%s\n' "$@" | decode --text --model "$MODEL"
}

@test "is the default, and suits its length to the data" {
    epochs() { numbered "$1" | ingest | train --quiet --hidden 2 --embedding 2 --ensemble 1 | records model '.settings | "\(.preset) \(.epochs)"'; }
    read -r preset few < <(epochs 30)
    read -r _ many < <(epochs 120)
    same "$preset" adapt
    ((few > many && many > 10))
}

@test "copies new names, spelt as the forms need" {
    same "$(parse 'size of oxford')" "SELECT size FROM town WHERE name = 'Oxford';"
    same "$(parse 'how old is KENDAL')" "SELECT MAX(age) FROM town WHERE name = 'Kendal';"
}

@test "raw questions parse as their clean forms do" {
    printf '%s\n' 'how old is derby' 'How old is Derby?' '  HOW OLD IS "DERBY"!' 'how óld is dérby' |
        decode --text --nbest 1 --model "$MODEL" >answers
    same "$(uniq answers | cut -f 1)" "SELECT MAX(age) FROM town WHERE name = 'Derby';"
}

@test "a copied word cannot leave its string" {
    same "$(parse "size of x';drop--")" "SELECT size FROM town WHERE name = 'X'';drop--';"
}

@test "replacing every test form with rubbish changes no prediction" {
    predictions() {
        ingest --train "$DEMO/plants_train.tsv" --test "$1" | anonymise --lexicon colours |
            augment | vocab | adapt_small | decode --nbest 2 | anonymise --reverse | records example '[.prediction, .alternatives]'
    }
    printf 'red\tred\nred\tblue\n' >colours
    awk -F '\t' '{ print $1 "\t( rubbish e0 blue " NR " )" }' "$DEMO/plants_test.tsv" >rubbish.tsv
    same "$(predictions rubbish.tsv)" "$(predictions "$DEMO/plants_test.tsv")"
}

@test "even an untrained model writes balanced forms, with its domain's symbols" {
    { ingest --domain plants "$DEMO/plants_train.tsv"; ingest --domain trains "$DEMO/trains.tsv"; } | adapt_small --epochs 0 >model
    cut -f 1 "$DEMO/plants_test.tsv" >questions
    ingest --test "$DEMO/plants_test.tsv" | decode --model model | score >scored
    same "$(metric well_formed <scored)" 60/60
    decode --text --model model --nbest 5 questions >plants.txt
    decode --text --model model --nbest 5 --domain trains questions >trains.txt
    run ! grep -Eq '\( (train|from|day|dining) ' plants.txt
    run ! grep -Eq '\( (plant|colour|soil|season) ' trains.txt
    grep -Eq '\( (plant|colour|soil|season) ' plants.txt
    refuses 1 "not trained on the domain 'buses'" decode --text --model model --domain buses questions
}

@test "an ensemble's weights do not depend on the threads, and its networks differ" {
    weights() { towns | ingest | adapt_small --ensemble 3 "$@" | records tensor .checksum; }
    weights --threads 1 >one
    weights --threads 2 | cmp - one
    same "$(sort one | uniq -d)" ""
}

@test "models from the same data decode together" {
    towns | ingest | adapt_small --seed 2 >other
    confidence() { echo 'size of bath' | decode --text --nbest 1 "$@" | cut -f 2; }
    same "$(confidence --model "$MODEL" --model other)" "$(confidence --model other --model "$MODEL")"
    [[ $(confidence --model "$MODEL" --model other) != "$(confidence --model "$MODEL")" ]]
    refuses 1 "cannot work together" decode --text --model "$MODEL" --model <(numbered 2 | ingest | adapt_small)
}

@test "n-best lists are ranked, and a parser can decline" {
    echo 'bath or ely' | ingest --split test | decode --model "$MODEL" --nbest 3 >parsed
    same "$(records example '[(.alternatives | length > 1), .alternatives[0].form == .prediction,
        (.alternatives | map(.confidence) | . == (sort | reverse) and add <= 1.00001)]' <parsed)" "[true,true,true]"
    printf 'size of bath\nbath or ely\n' | decode --text --model "$MODEL" --min-confidence 0.8 >answers
    same "$(awk '{ printf "%d", (NF > 0) }' answers)" 10
}

@test "a prediction does not depend on the other questions" {
    cut -f 1 "$DEMO/plants_test.tsv" >questions
    decode --text --model "$MODEL" --nbest 2 questions >together
    tac questions | decode --text --model "$MODEL" --nbest 2 | tac | cmp - together
}

@test "word vectors travel in the model, through fine-tuning and transfer" {
    towns | ingest | vocab --vectors <(printf 'size 1 0\nold 0 1\nbulk 1 0.1\n') | adapt_small >first
    numbered 3 | ingest | cat first - | train --quiet --epochs 1 >tuned
    numbered 3 | ingest | transfer --from first | train --quiet --epochs 1 >moved
    for model in first tuned moved; do
        same "$(records tensor '.words // empty' <"$model")" '["size","old","bulk"]'
        [[ $(echo 'bulk of york' | decode --text --model "$model") ]]
    done
}

@test "a checkpoint holds every network, and the planned length" {
    towns | ingest >data
    adapt_small --epochs 5 --checkpoint state data >first
    adapt_small --epochs 5 --checkpoint state data | cmp - first
    refuses 1 "other data or settings" adapt_small --epochs 6 --checkpoint state data
}

@test "a value keeps its spelling, even if it is also a table, has capitals or is possessive" {
    { towns; pairs "size of bishop's" "SELECT size FROM town WHERE name = 'Bishop''s';"; } | ingest | adapt_small --epochs 100 >model
    printf 'size of %s\n' 'old town' '“İzmir”' eBay "queen's" | decode --text --model model | cut -d= -f 2 >names
    same "$(cat names)" "$(printf " '%s';\n" 'Old Town' İzmir eBay "Queen''s")"
}

@test "brackets inside a string are text" {
    pairs open "say('a ( b')" shut "say('c )')" | ingest | adapt_small --epochs 150 >model
    same "$(printf 'open\nshut\n' | decode --text --model model)" $'say(\'a ( b\')\nsay(\'c )\')'
}

@test "new values are copied into compact JSON, and into slots whose values repeat" {
    for shape in '{"intent":"weather","city":"@"}' '[IN:WEATHER [SL:PLACE @ ] ]'; do
        for town in york leeds bath hull derby dover ely luton poole truro; do
            printf "%s $town\t${shape/@/$town}\n" 'weather in' 'rain in' 'sun in' 'snow at' 'forecast for' 'wind at'
        done | ingest | adapt_small --epochs 30 >model
        same "$(echo 'weather in oxford' | decode --text --model model)" "${shape/@/oxford}"
    done
}

@test "fine-tuning on examples without a domain keeps what the model knew" {
    towns | ingest --domain towns | adapt_small --epochs 30 >first
    pairs 'list the towns' 'SELECT name FROM town;' | ingest | cat first - | train --quiet --epochs 1 --rate 0.0001 >tuned
    same "$(echo 'how old is bath' | decode --text --model tuned)" "SELECT MAX(age) FROM town WHERE name = 'Bath';"
    refuses 1 "conflict of shapes" train --packing no first <(towns | ingest)
}

@test "a string holds no symbol from outside strings, unless the question spells it" {
    printf '%s\n' 'size of' 'how old' 'towns' | decode --text --nbest 8 --model "$MODEL" | tr '\t' '\n' | grep -o "'.*'" >quoted
    run grep -E 'SELECT|FROM|WHERE|name|age|[;=]' quoted
    ((status == 1))
}

@test "SQL puts a value in the column that holds it" {
    for word in ash elm oak yew; do
        pairs "parks by $word" "SELECT id FROM park WHERE kind = '$word'" "parks near ${word}ton" "SELECT id FROM park WHERE town = '${word}ton'"
    done | ingest | adapt_small --epochs 150 --save checked >/dev/null
    same "$(records model '.schema | [.queries, .values[:3]]' <checked)" '[8,["kind","ash",1]]'
    dump --format jsonl checked | jq -c 'del(.schema)' | ingest >unchecked
    odds() {
        echo 'parks near oak' | ingest --format questions --split test | decode --nbest 8 --model "$1" |
            records example '[.alternatives[] | {key: .form[26:], value: .confidence}] | from_entries | .["kind = \u0027oak\u0027"] / .["town = \u0027oak\u0027"]'
    }
    same "$(jq -n "$(odds checked) / $(odds unchecked) | log | round")" 5
}

@test "no answer changes every row, unless a training query did" {
    changes() {
        for id in {1..20}; do
            pairs "delete book $id" "DELETE FROM book WHERE id = $id" "show book $id" "SELECT id FROM book WHERE id = $id"
        done
    }
    sweeping() {
        printf '%s\n' 'delete book id' delete 'delete all books' | decode --text --nbest 30 --model "$1" |
            tr '\t' '\n' | grep -cixE 'DELETE FROM book( WHERE id = id)?' || true
    }
    changes | ingest | adapt_small --epochs 30 --save model >/dev/null
    same "$(sweeping model)" 0
    same "$(echo 'delete book 77' | decode --text --model model)" "DELETE FROM book WHERE id = 77"
    { changes; pairs 'delete all books' 'DELETE FROM book' 'delete every book' 'DELETE FROM book'; } | ingest |
        adapt_small --epochs 30 --save model >/dev/null
    (($(sweeping model) > 0))
    same "$(dump --format jsonl model | jq -c '.sweeps // empty')" '["delete book"]'

    # The same network, as if training had swept another table.
    dump --format jsonl model | jq -c 'if .sweeps then .sweeps = ["delete loan"] else . end' | ingest >other
    echo 'delete all books' | ingest --format questions --split test | decode --model other >declined
    same "$(records example '[.prediction, .declined, .confidence]' <declined)" '["",true,0]'
    echo 'delete all books' | decode --text --model other 2>notes | cmp - <(echo)
    grep -q 'might change every row' notes
}

@test "a preset without linking declines such a change too" {
    pairs 'delete all books' 'DELETE FROM book' 'list books' 'SELECT id FROM book' | ingest | train_small --epochs 100 >model
    same "$(echo 'delete all books' | decode --text --model model)" 'DELETE FROM book'
    dump --format jsonl model | jq -c 'if .sweeps then .sweeps = [] else . end' | ingest >other
    echo 'delete all books' | decode --text --model other 2>notes | cmp - <(echo)
}

@test "a typed percent sign or underscore matches only itself" {
    for title in Emma Kim Dune Ulysses Beloved Rebecca Ivanhoe Dracula; do
        pairs "books with $title" "SELECT title FROM book WHERE title LIKE '%$title%';"
    done | ingest | adapt_small --epochs 150 --save model >/dev/null
    printf 'books with %s\n' a_b 5% | decode --text --model model >queries
    same "$(sqlite3 :memory: "CREATE TABLE book (title); INSERT INTO book VALUES ('a_b'), ('axb'), ('55'), ('5%')" '.read queries')" $'a_b\n5%'
}

@test "a new value stays in a column whose values repeat" {
    for town in York Ely; do for verb in show list find get name give; do
        pairs "$verb shops in $town" "SELECT id FROM shop WHERE town = '$town'" "$verb shops outside $town" "SELECT id FROM shop WHERE town != '$town'" \
            "$verb shops called $verb$town" "SELECT id FROM shop WHERE name = '$verb$town'"
    done; done | ingest | adapt_small --epochs 100 --save checked >/dev/null
    same "$(echo 'show shops in Hull' | decode --text --model checked)" "SELECT id FROM shop WHERE town = 'Hull'"
}

@test "SQL puts a column after an alias that training never had it with" {
    for column in size age depth price weight; do for table in tree pond barn; do
        pairs "$column of each $table" "SELECT ${table}1.$column FROM $table AS ${table}1 WHERE ${table}1.site = 'st.ives'"
    done; done >all
    grep -v 'depth of each barn' all | ingest | adapt_small --epochs 200 --save parted >/dev/null
    same "$(echo 'depth of each barn' | decode --text --model parted)" "$(grep 'depth of each barn' all | cut -f 2)"
    same "$(records model '[.symbols[] | select(contains("."))] | sort' <parted)" '["barn1.\t","pond1.\t","st.ives","tree1.\t"]'
}

@test "columns of one name in two tables keep their own values and letter case" {
    {
        for name in York Leeds Bath Hull Derby Dover; do pairs "size of town ${name,,}" "SELECT t.size FROM town t WHERE t.name = '$name'"; done
        for name in ACME BOLT CORK DYNE EDGE FLUX; do pairs "price of stock ${name,,}" "SELECT s.price FROM stock s WHERE s.name = '$name'"; done
    } >both
    ingest both | adapt_small --epochs 200 --recombine 1 --save parted >/dev/null
    same "$(printf '%s\n' 'price of stock wonka' 'size of town ely' | decode --text --model parted)" "SELECT s.price FROM stock s WHERE s.name = 'WONKA'
SELECT t.size FROM town t WHERE t.name = 'Ely'"
    ingest --split test both | cat parted - | dump --format summary | shows 'form tokens.* 100.0%'
}
