#!/usr/bin/env bats
# shellcheck disable=SC2016 # forms have dollar signs
load helpers

setup_file() {
    cd "$BATS_FILE_TMPDIR" || return
    damp_stream >data
    damp_small --packing yes --epochs 30 --batch 8 --init-range 0.3 --choose last --target plants --save model data >/dev/null
    export DATA=$PWD/data MODEL=$PWD/model
}

@test "the preset has the paper's settings, in two stages" {
    same "$(train --preset damp --quiet --epochs 0 "$DATA" | records model '.settings | [.stage, .hidden, .dropout, .batch,
        .rate, .smoothing, .l2, .beam, ."coarse-relevance", ."fine-relevance", ."coarse-discriminator", ."fine-discriminator"]')" \
        "$(printf '["%s",600,0.6,64,0.001,0.9,1e-05,3,60,2,-0.4,0.2]\n' coarse fine)"
}

@test "learns, and every form fills its predicted sketch" {
    pick --domain plants "$DATA" | decode --split train --model "$MODEL" | score --split train >scored
    (($(metric sketch <scored | cut -d / -f 1) >= 50 && $(metric exact <scored | cut -d / -f 1) >= 50))
    decode --model "$MODEL" "$DATA" >scored
    same "$(records example 'select(.prediction) | {question, form: .prediction}' <scored | ingest | sketch --lambda | records example .sketch)" \
        "$(records example '.predicted_sketch // empty' <scored)"
}

@test "plain lines parse as marked examples do, and gold forms and sketches have no say" {
    decode --model "$MODEL" "$DATA" | records example '.prediction // empty' >predicted
    same "$(pick --split test "$DATA" | dump --format tsv --fields question | decode --text --model "$MODEL")" "$(cat predicted)"
    same "$(pick --split test --set form=x --set sketch=? "$DATA" | decode --model "$MODEL" | records example '.prediction // empty')" "$(cat predicted)"
    same "$(printf '\nxyzzy\n' | decode --text --model "$MODEL" | sed 's/..*/form/')" $'\nform'
}

@test "gold sketches must be asked for, and their scores say so" {
    decode --gold-sketch --model "$MODEL" "$DATA" | score >scored
    same "$(records score .oracle <scored | sort -u)" true
    same "$(records example 'select(.prediction) | {question, form: .prediction}' <scored | ingest | sketch --lambda | records example .sketch)" \
        "$(records example 'select(.prediction) | .sketch' <scored)"
    same "$(stream '{"split": "test", "question": "a", "sketch": "( unheard ( of ) )"}' |
        decode --gold-sketch --model "$MODEL" | records example .prediction)" "( unheard ( of ) )"
}

@test "stages trained apart are the stages trained together, with or without packing" {
    for packing in no yes; do
        damp_small --packing $packing "$DATA" | decode | records example .prediction >together
        for stage in coarse fine; do
            damp_small --packing $packing --stage $stage --save $stage "$DATA" >/dev/null
        done
        same "$(decode --model fine --model coarse "$DATA" | pick --split dev,test | records example .prediction)" "$(cat together)"
        same "$(cat coarse fine "$DATA" | decode | pick --split dev,test | records example .prediction)" "$(cat together)"
    done
    refuses 1 "a fine stage alone" decode --model fine "$DATA"
    decode --model coarse "$DATA" | score 2>/dev/null | metric sketch | shows /40
}

@test "the epoch kept is the best on the target's dev examples" {
    damp_small --stage coarse --epochs 6 --target plants "$DATA" >best
    right() {
        decode --beam 1 --split dev | score --split dev 2>/dev/null | metric sketch | cut -d / -f 1
    }
    same "$(right <best)" "$(for epochs in 1 2 3 4 5 6; do
        damp_small --stage coarse --epochs $epochs --choose last --target plants "$DATA" | right
    done | sort -n | tail -n 1)"
    same "$(pick --split train,dev "$DATA" | damp_small --stage coarse --epochs 6 --target plants | records tensor .checksum)" \
        "$(records tensor .checksum <best)"
}

@test "a checkpoint holds both stages and the best epoch" {
    damp_small --epochs 2 --checkpoint state "$DATA" >/dev/null
    cmp <(damp_small --epochs 4 --checkpoint state "$DATA") <(damp_small --epochs 4 "$DATA")
    refuses 1 "other data" damp_small --epochs 4 --checkpoint state <(pick --split dev --set question=other "$DATA")
}

@test "a model of two stages is fine-tuned and transferred whole" {
    pairs 'list the new things' '( lambda $0 e ( novel $0 ( thing $0 ) ) )' | ingest --domain plants | sketch --lambda |
        vocab --vectors <(demo_vectors) | relevance >new
    cat "$MODEL" new | train --quiet --epochs 40 --save tuned >/dev/null
    same "$(decode --text --model tuned <<<'list the new things')" '( lambda $0 e ( novel $0 ( thing $0 ) ) )'
    same "$(transfer --quiet --from "$MODEL" new | train --quiet --epochs 1 | records model .settings.stage | xargs)" "coarse fine"
}

@test "attention has a row for each symbol that sums to one, and the second leans its own way" {
    decode --attention --model "$MODEL" "$DATA" | pick --split test >attended
    records example '.attention, .sketch_attention | (.words | length) as $words | (.weights | length) == (.symbols | length)
        and all(.weights[], .relevance_weights[]; length == $words and (add - 1 | fabs) < 0.01) and .weights != .relevance_weights' \
        <attended | sort -u >verdicts
    same "$(cat verdicts)" true
    pick --match 'id=^test-1$' attended | report --plot attention --format svg | shows 'relevance attention'
}

@test "SQL with strings goes through both stages, without vectors or a second domain" {
    printf '%s\n' SELECT FROM WHERE = >general
    pairs 'size of new york' "SELECT size FROM t WHERE name = 'new york'" 'all names' 'SELECT name FROM t' >sql.tsv
    ingest --train sql.tsv --test sql.tsv | sketch --general general |
        damp_small --coarse-relevance 0 --fine-relevance 0 --epochs 60 | decode >parsed
    same "$(records example .prediction <parsed)" "$(cut -f 2 sql.tsv)"
}

@test "even an untrained fine stage closes its strings" {
    echo SELECT >general
    pairs a "SELECT a = 'new york' AND b = \"x\" OR c" b "SELECT ( 'y' ) z" >sql.tsv
    for seed in 1 2 3; do
        ingest --train sql.tsv --test sql.tsv | sketch --general general | damp_small --stage fine --fine-relevance 0 --epochs 0 --seed $seed |
            decode --gold-sketch | score | metric well_formed | shows 2/2
    done
}

@test "ensembles of stages come in any order, but not with another kind of sketch" {
    for name in coarse1 fine1 coarse2 fine2; do
        damp_small --epochs 1 --stage "${name%?}" --seed "${name: -1}" --save $name "$DATA" >/dev/null
    done
    same "$(decode --text --model=coarse{1,2} --model=fine{1,2} <<<'list them')" "$(decode --text --model={fine,coarse}1 --model={coarse,fine}2 <<<'list them')"
    sketch "$DATA" >plain
    damp_small --epochs 0 --stage coarse --save other plain >/dev/null
    refuses 1 "same kind of sketch" decode --model other --model fine1 "$DATA"
    refuses 1 "different kinds of sketch" decode other fine1 "$DATA"
    refuses 1 "not of the kind" decode --gold-sketch --model fine1 plain
}

@test "DAMP's own JSON trains as it is" {
    needs_data
    ingest "$(mirrored data/recipes.json)" | subsample --count 20 | damp_small --epochs 0 | records model .sketch_style | shows plain
}

@test "what a stage lacks is named, with its record" {
    pairs 'a b' '( c d )' | ingest >plain
    refuses 1 'record 2: this training example has no `relevant`' damp_small plain
    refuses 1 "has no sketch" damp_small --coarse-relevance 0 plain
    refuses 1 "does not fit its form" damp_small <(pick --match 'id=^train-7$' --set 'form=( x )' "$DATA")
    refuses 1 "past the question's end" damp_small <(pick --set question=short "$DATA")
    refuses 1 'no `relevant`' damp_small <(rewrite --field question '^' 'please ' <"$DATA")
    refuses 1 "not those that the starting model" train "$MODEL" <(vocab --vectors <(demo_vectors | tr -d -) "$DATA")
    refuses 1 "needs --stage whole" train --stage both "$DATA"
}

@test "a batch keeps its frozen vectors when the cache of words is emptied" {
    awk 'BEGIN { printf "question"; for (i = 0; i < 4096; i++) printf " %d", i % 7; print "" }' >wide
    numbered 4 | ingest | vocab --vectors wide | damp_small --stage whole --coarse-relevance 0 --fine-relevance 0 \
        --coarse-discriminator 0 --fine-discriminator 0 --hidden 4 --save model >/dev/null
    seq 6000 | sed 's/^/w/' | xargs -n 1000 >questions
    decode --text --nbest 1 --model model questions >together
    head -n 1 questions | decode --text --nbest 1 --model model | cmp - <(head -n 1 together)
}
