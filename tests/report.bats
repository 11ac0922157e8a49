#!/usr/bin/env bats
# shellcheck disable=SC2016 # forms have dollar signs
load helpers

# scores METHOD FRACTION SEED CORRECT...: scores out of 100.
scores() {
    printf '%s\t%s\t%s\t%s\n' "$@" | jq -Rc 'split("\t") | {kind: "score", metric: "tree", method: .[0], fraction: .[1],
        seed: .[2], value: ((.[3] | tonumber) / 100), correct: (.[3] | tonumber), total: 100}' | ingest
}

usual() {
    scores a 10 1 10 a 10 2 20 a 10 3 30 é 10 1 50 a 20 1 60
}

@test "mean and deviation over seeds, aligned" {
    same "$(usual | report --columns method)" $'fraction            a     é\n10        20.0 ± 10.0  50.0\n20               60.0'
}

@test "labels that vary are never averaged away" {
    same "$(usual | report | tr -s ' ')" $'metric method fraction value runs correct total\ntree a 10 20.0 ± 10.0% 3\ntree é 10 50.0% 1 50 100\ntree a 20 60.0% 1 60 100'
}

@test "Markdown, CSV and LaTeX" {
    same "$(usual | report --columns method --format markdown | sed -n '2,3p')" $'|----------|------------:|-----:|\n| 10       | 20.0 ± 10.0 | 50.0 |'
    same "$(usual | report --columns method --format csv)" $'fraction,a,a sd,é,é sd\n10,0.2,0.1,0.5,\n20,0.6,,,'
    same "$(usual | report --columns method --format latex | sed -n '1p;5p')" $'\\begin{tabular}{lrr}\n10       & 20.0 ± 10.0 & 50.0 \\\\'
}

@test "labels stay text in tables" {
    scores '=1+1,"x"' 1 1 5 'a|<b>_\input{x}%' 1 1 5 >data
    report --format csv data | shows -F "\"'=1+1,\"\"x\"\"\""
    report --format markdown data | shows -F 'a\|\<b\>\_\\input{x}%'
    report --format latex data | shows -F 'a\textbar{}\textless{}b\textgreater{}\_\textbackslash{}input\{x\}\%'
}

@test "SVG and PNG plots" {
    usual | report --x fraction --columns method --format svg >plot.svg
    grep -q '>é<' plot.svg
    grep -q '</svg>' plot.svg
    same "$(usual | report --x method --format png | head -c 4 | tail -c 3)" PNG
}

@test "labels stay text in plots" {
    local label="'; system('touch ran'); \`touch ran\` <script>&x_1 %s @a \\"
    scores "$label" "$label" 1 5 b 2 1 5 >data
    report --x fraction --columns method --title "$label" --format svg data >plot.svg
    [[ ! -e ran ]]
    run ! grep -q '<script>' plot.svg
    (($(grep -cF '`touch ran` &lt;script>&amp;x_1 %s @a' plot.svg) == 2))
}

@test "no scores, or an unknown label, is an error" {
    refuses 1 "no scores" report < <(numbered 1 | ingest)
    refuses 1 "no score has the label 'metod'" report --columns metod < <(usual)
}

@test "scores with the same labels are refused, not averaged" {
    refuses 1 "an earlier score has the same labels" report < <(scores a 10 1 10 a 10 1 20)
}

@test "a page has the table, the curves and the marked errors, and text stays text" {
    stream '{"split": "test", "question": "<script>&", "form": "( a \"</dd>\" c )", "prediction": "( a b c d )"}' \
        '{"split": "test", "question": "right", "form": "x", "prediction": "x"}' | score |
        pick --kind score --set 'method=<b>' --set fraction=10 >scored
    report --format html --metric tree --x fraction --columns method --title '<i>' scored >page
    grep -qF '<td class="figure">50.0</td>' page
    grep -qF '<img alt="plot" src="data:image/svg+xml,' page
    grep -qF '( a <ins>&#34;&#60;/dd&#62;&#34;</ins> c )' page
    grep -qF '( a <del>b</del> c <del>d</del> )' page
    run ! grep -E '<script|<i>|<th[^>]*><b>|right</dt>' page
    same "$(report --format html --errors 0 --append page --append page scored | grep -o '<main>\|<h1>\|<h2>' | xargs)" "<main> <h1> <h2> <h1> <h2>"
    refuses 1 "not a whole page" report --format html --append <(head -n 20 page) scored
}

@test "labels stay text in scatter plots and attention maps" {
    stream '{"question": "q", "domain": "`touch ran`%s\"", "point": [1, 2], '\
'"attention": {"words": ["`touch ran`", "%s"], "symbols": ["\"; system(\"touch ran\")"], "weights": [[0.5, 0.5]]}}' >data
    for plot in points attention; do
        report --plot $plot --rows domain --format svg data | shows '`touch ran`'
    done
    [[ ! -e ran ]]
}
