# Reads the published Figure 1 and then a scores.tsv, and writes scores as JSON Lines.
#   want=published: the paper's two values for each target and fraction that was run
#   want=summary:   for each target and seed, transfer's gains, and the distance from the paper

function score(labels, metric, value) {
    printf "{\"kind\":\"score\",%s,\"metric\":\"%s\",\"value\":%.6g}\n", labels, metric, value
}
function absolute(x) { return x < 0 ? -x : x }
function add_once(list, key) { if (!((list, key) in listed)) listed[list, order[list, ++size[list]] = key] }

NR == FNR { higher[$1, $2] = $3 / 100; lower[$1, $2] = $4 / 100; next }
FNR == 1 { for (i = 1; i <= NF; i++) at[$i] = i; next }
$at["metric"] == "tree" {
    target = $at["target"]; fraction = $at["fraction"]; method = $at["method"]; seed = $at["seed"]
    add_once("targets", target); add_once("seeds", seed); add_once("fractions of " target, fraction)
    value[target, fraction, method, seed] = $at["value"]
    mean[target, fraction, method] += $at["value"]
    ran[method] = 1
}

function put_published(target, fraction,    labels) {
    labels = sprintf("\"target\":\"%s\",\"fraction\":%s,\"method\":", target, fraction)
    score(labels "\"paper higher\"", "tree", higher[target, fraction])
    score(labels "\"paper lower\"", "tree", lower[target, fraction])
}

function put_gain(target, rival,    list, s, f, seed, fraction, sum) {
    list = "fractions of " target
    for (s = 1; s <= size["seeds"]; s++) {
        seed = order["seeds", s]; sum = 0
        for (f = 1; f <= size[list]; f++) {
            fraction = order[list, f]
            sum += value[target, fraction, "transfer", seed] - value[target, fraction, rival, seed]
        }
        score("\"target\":\"" target "\",\"seed\":" seed, "transfer - " rival, 100 * sum / size[list])
    }
}

# The paper does not say which of a pair is which, so higher is set against higher.
function distance(target, fraction,    a, b) {
    a = mean[target, fraction, "baseline"] / size["seeds"]
    b = mean[target, fraction, "transfer"] / size["seeds"]
    return absolute((a > b ? a : b) - higher[target, fraction]) + absolute((a > b ? b : a) - lower[target, fraction])
}

END {
    for (t = 1; t <= size["targets"]; t++) {
        target = order["targets", t]; list = "fractions of " target; cells = far = 0
        for (f = 1; f <= size[list]; f++) {
            if (!((target, order[list, f]) in higher)) continue
            if (want == "published") put_published(target, order[list, f])
            far += distance(target, order[list, f]); cells += 2
        }
        if (want != "summary") continue
        put_gain(target, "baseline")
        if ("equal_epochs" in ran) put_gain(target, "equal_epochs")
        if (cells) score("\"target\":\"" target "\"", "distance from paper", 100 * far / cells)
    }

    print "{\"kind\":\"note\",\"text\":\"published values are from Kennardi et al. 2019, Figure 1\"}"
}
