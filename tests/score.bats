#!/usr/bin/env bats
# shellcheck disable=SC2016 # forms have dollar signs
load helpers

# predicted QUESTION FORM PREDICTION...: test examples; the prediction - is missing.
predicted() {
    printf '%s\t%s\t%s\n' question form prediction "$@" | sed 's/\t-$//' | ingest --quiet --split test
}

@test "counts each metric, and a missing prediction is wrong" {
    predicted a '( f )' '( f )' b '( and x y )' '( and y x' c '( lambda $0 ( f $0 ) )' '( lambda $1 ( f $1 ) )' d '( f )' - |
        score >scored 2>said
    same "$(records score '[.metric, .value, .correct, .total]' <scored | xargs)" \
        "[exact,0.25,1,4] [tree,0.5,2,4] [renamed,0.75,3,4] [well_formed,0.5,2,4]"
    same "$(records score '[.low, .high]' <scored | head -n 1)" "[0,0.75]"
    grep -q "1 of 4 examples have no prediction" said
}

@test "a gold token outside the vocabulary never matches" {
    ingest --train <(pairs a '( f <unk> )' b '( f <unk> )') --test <(pairs a '( f new )' b '( f <unk> )') |
        train_small --epochs 40 | decode | score >scored
    same "$(records example .exact <scored | xargs)" "false true"
}

@test "by domain, and by seen or unseen template" {
    ingest --train <(pairs a '( f x )') --test <(pairs b '( f y )' c '( g y )') | train_small |
        pick --split test --set 'prediction=( f y )' | pick --match question=c --set domain=other |
        score --by domain,template >scored
    same "$(records score 'select(.metric == "exact") | [.domain // .template, .correct, .total]' <scored | xargs)" \
        "[null,1,2] [default,1,1] [other,0,1] [seen,1,1] [unseen,0,1]"
}

@test "a paired test matches examples in any order" {
    predicted a f f b f f c f f d f x >ours
    predicted d f x c f x b f x a f f >theirs
    same "$(score --against theirs ours | records score 'select(.metric == "tree_gain") | [.value, .wins, .losses, (.p * 100 | round)]')" "[0.5,2,0,50]"
    refuses 1 "lacks this example" score --against <(predicted a f f) ours
    refuses 1 "3 more examples" score --against ours <(predicted a f f)
}

@test "nothing to score is an error" {
    refuses 1 "test set is empty" score < <(numbered 1 | ingest)
    refuses 1 "no gold form" score < <(echo words | ingest --split test)
}

@test "gives the counts of the code released with Kennardi et al." {
    local checks=$ROOT/../shared/checks
    [[ -d $checks ]] || skip "needs predictions scored by that code"
    for known in "geo 224/280 229/280" "atis 368/448 373/448" "geo_unanon 173/279 187/279"; do
        ingest --quiet "$checks/scored_${known%% *}.jsonl" | score >scored
        same "$(metric exact <scored) $(metric tree <scored)" "${known#* }"
    done
}

database() {
    echo "CREATE TABLE city (name, size); INSERT INTO city VALUES ('a', 1), ('b', 2), ('c', 2);" | sqlite3 db
}

@test "execution compares rows, and counts gold queries that fail apart" {
    database
    predicted 1 'SELECT name FROM city WHERE size = 2' 'SELECT name FROM city WHERE name > "a" ORDER BY name DESC ;' \
        2 'SELECT name FROM city ORDER BY name' 'SELECT name FROM city ORDER BY name DESC' \
        3 'SELECT size FROM city' 'SELECT DISTINCT size FROM city' 4 'SELECT 2' 'SELECT 2.0' \
        5 'SELECT 1 WHERE 0' 'SELEC' 6 'SELECT x FROM nowhere' 'SELECT x FROM nowhere' | score --db db >scored
    same "$(records example .execution <scored | xargs)" "true false false true false false"
    same "$(metric execution <scored) $(metric gold_fails <scored)" "2/5 1/6"
    refuses 1 "cannot read the database" score --db absent scored
}

@test "a query cannot write, attach, load or run for ever" {
    database
    cp db before
    for query in 'DELETE FROM city' 'SELECT 1 WHERE 0; DROP TABLE city' "ATTACH 'new' AS n" "VACUUM INTO 'new'" \
        'PRAGMA user_version = 3' "SELECT load_extension('x') WHERE 0" \
        'WITH RECURSIVE n(i) AS (SELECT 1 UNION ALL SELECT i + 1 FROM n) SELECT i FROM n WHERE i < 0'; do
        same "$(predicted q 'SELECT 1 WHERE 0' "$query" | score --db db --steps 100000 | metric execution)" 0/1
    done
    cmp db before
    [[ ! -e new ]]
}

@test "accuracy against coverage, with the threshold that gives it" {
    jq -nc 'range(10) | {split: "test", question: "q", form: "f", prediction: (if . < 4 then "x" else "f" end), confidence: (. / 10)}' |
        ingest | score --coverage >scored
    same "$(records score 'select(.coverage | IN(10, 70, 100)) | [.correct, .total, .threshold]' <scored | xargs)" "[1,1,0.9] [6,7,0.3] [6,10,0]"
}

@test "another system's plain lines are scored, and must match the examples in number" {
    pairs a '( f x )' b y c z | ingest --split test >data
    same "$(score --predictions <(printf '\xef\xbb\xbf(f x)\r\n\r\nz\r\n\r\n') data | metric exact)" 2/3
    refuses 1 "has 2 lines, and there are more" score --predictions <(printf 'x\ny\n') data
    refuses 1 ":4: a line too many" score --predictions <(seq 4) data
}
