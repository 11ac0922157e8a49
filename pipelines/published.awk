# A table of published figures as score records in JSON Lines. The first line names the fields.
# Values are percentages, except for the metric ch.
BEGIN { FS = "\t" }

NR == 1 {
    split($0, names)
    next
}

{
    printf "{\"kind\": \"score\""
    for (i = 1; i < NF; i++) {
        printf ", \"%s\": %s", names[i], $i ~ /^[0-9]+$/ ? $i : "\"" $i "\""
        metric = names[i] == "metric" ? $i : metric
    }
    printf ", \"value\": %.10g}\n", metric == "ch" ? $NF : $NF / 100
}
