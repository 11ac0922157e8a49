#!/usr/bin/env bats
load helpers

@test "packing comes undone on every public data set" {
    needs_data
    for file in {ATIS,ATIS_EXP,GEO,GEO_EXP,GEO_EXP_QUERY}/{train,test}.txt atis-logic.txt geography{,-logic}.json advising.json \
        {basketball,blocks,calendar,housing,publications,recipes,restaurants}{.json,_train.tsv} socialnetwork_train.tsv; do
        read -r count before after changed < <(ingest --quiet "$(mirrored "/$file")" | "$BUILD/programs/repack")
        echo "$file: $count $before $after $changed"
        ((count > 100 && changed == 0 && ${after/./} < ${before/./}))
    done
}

@test "rules say what is fused, travel in the model, and are undone" {
    printf '%s\r\n' '# two rules' '(say *)' '( do' >rules
    pairs 'tell a' '( do ( say a ) ( keep b ) )' >pairs.tsv
    ingest pairs.tsv | train_small --packing yes --packing-rules rules --epochs 40 --save model >trained
    same "$(records model .symbols <trained)" '["(\tdo","(\tsay\ta\t)","(","keep","b"]'
    same "$(decode --text --model model <<<'tell a')" '( do ( say a ) ( keep b ) )'
    echo '( a ( b' >rules
    refuses 1 "rules:1: expected" train_small --packing yes --packing-rules rules <(ingest pairs.tsv)
}

@test "a quote that never closes is a word, and hides no bracket" {
    pairs 'five inches' '( size ( 5 " ) )' | ingest | adapt_small --epochs 40 --save model >/dev/null
    same "$(decode --text --model model <<<'five inches')" '( size ( 5 " ) )'
}

@test "no word is written outside the brackets, if training had none there" {
    head -n 30 "$DEMO/plants_train.tsv" | ingest | adapt_small --epochs 0 --save model >/dev/null
    head -n 10 "$DEMO/plants_test.tsv" | cut -f 1 | decode --text --nbest 8 --model model 2>/dev/null | tr '\t' '\n' | sed -n '1~2p' >forms
    same "$(cut -c 1 forms | sort -u)" "("
}
