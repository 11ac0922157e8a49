# A pipeline's help, from its first comment and from the lines that have two hash signs.
NR == FNR && NR == opening + 1 && /^#/ {
    print substr($0, 3)
    opening++
}

/^[a-z0-9]+:.*## / {
    targets = targets sprintf("  %-17s %s\n", substr($0, 1, index($0, ":") - 1), explanation())
}

/^[A-Z_]+ \?=.*## / {
    value = substr($0, index($0, "?=") + 3)
    sub(/#?# .*/, "", value)
    shown = value == "" || value ~ /\$/ ? "" : " (" value ")"
    variables = variables sprintf("  %-17s %s%s\n", $1, explanation(), shown)
}

function explanation() {
    return substr($0, index($0, "## ") + 3)
}

END { printf "\nTargets:\n%s\nVariables:\n%s", targets, variables }
