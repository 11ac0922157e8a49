#!/usr/bin/env bats
# shellcheck disable=SC2016 # forms have dollar signs
load helpers

added() {
    augment --copies 30 | pick --has augmented | dump --format tsv | sort
}

@test "swaps names between like places, in the user's spelling" {
    same "$(pairs 'rivers in New York' "river(loc('new york'))" 'lakes in ohio' "lake(loc('ohio'))" 'size of reno' "size('reno')" | ingest | added)" \
        $'lakes in New York\tlake(loc(\'new york\'))\nrivers in ohio\triver(loc(\'ohio\'))'
}

@test "SQL values stay with their column" {
    same "$(pairs 'in ohio' 'SELECT a WHERE state = "ohio" ;' 'all of utah' 'SELECT b WHERE state = "utah" ;' \
        'at reno' 'SELECT a WHERE city = "reno" ;' | ingest | added | cut -f 1 | xargs)" "all of ohio in utah"
}

@test "reads and adds only training examples, and keeps domains apart" {
    {
        ingest --train <(pairs 'to york' '( to york )' 'go leeds' '( to leeds )') --test <(pairs 'to bath' '( to bath )')
        pairs 'to mars' '( to mars )' | ingest --domain space
    } >data
    same "$(added <data | cut -f 1 | xargs)" "go york to leeds"
    same "$(augment data | pick --has augmented | records example '.split + .domain' | uniq)" traindefault
    cmp <(augment data | pick --has augmented --invert | dump --kind example) <(dump --kind example data)
}

@test "the seed decides" {
    ingest "$DEMO/plants_train.tsv" >data
    cmp <(augment data) <(augment data)
    [[ $(augment data | records example .form) != "$(augment --seed 2 data | records example .form)" ]]
}

@test "values stay with their key" {
    for shape in '{"@1": "@2"}' 'book(@1="@2")' "SELECT a WHERE @1 IN ('@2')"; do
        for pair in who:ann city:lima city:oslo; do
            form=${shape/@1/${pair%:*}}
            pairs "number $((++count)) ${pair#*:}" "${form/@2/${pair#*:}}"
        done | ingest | added >new
        same "$(grep -c . new) $(grep -c ann new)" "2 0"
    done
}

# Books as SQL. Every query has a condition that no question asks for.
books() {
    local from='FROM book WHERE gone = 0 AND'
    for title in Emma Ulysses Dracula Beloved; do
        pairs "who wrote $title" "SELECT author $from title = '$title'" "how much is $title" "SELECT price $from title = '$title'"
    done
    for author in Austen Joyce Stoker; do
        pairs "list books by $author" "SELECT title $from author = '$author'"
    done
    pairs 'list cheap books' "SELECT title $from price < 5" 'list cheap books by Woolf' "SELECT title $from price < 5 AND author = 'Woolf'" \
        'name the longest book' 'SELECT title FROM book ORDER BY pages DESC LIMIT 1' \
        'who wrote the longest book' 'SELECT author FROM book ORDER BY pages DESC LIMIT 1'
}

@test "shortens SQL together with its question" {
    books | ingest | augment --chance 0 | pick --has augmented | dump --format tsv >new
    shows -xF $'list books by Woolf\t'"SELECT title FROM book WHERE gone = 0 AND author = 'Woolf'" <new
    shows -xF $'who wrote Emma\t'"SELECT author FROM book WHERE title = 'Emma'" <new
}

@test "keeps a condition that no word asks for" {
    books | ingest | augment | pick --has augmented --match 'question=^(list|how)' | records example .form >forms
    [[ -s forms ]]
    run ! grep -v 'gone = 0' forms
}

@test "shortens nothing if any example changes data" {
    { books; pairs 'remove Emma' "DELETE FROM book WHERE title = 'Emma'"; } | ingest | augment --chance 0 >stream
    same "$(pick --has augmented stream | records example .form)" ""
}

@test "train shortens SQL too, unless it does not recombine" {
    queries() { books | ingest | adapt_small --epochs 0 "$@" | records model .schema.queries; }
    same "$(queries --recombine 0)" 15
    (($(queries) > 15))
    books | ingest | augment >augmented
    same "$(adapt_small --epochs 0 augmented | records model .schema.queries)" "$(records example .id <augmented | wc -l)"
}
