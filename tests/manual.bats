#!/usr/bin/env bats
# Runs the manual's own commands, with small networks.
load helpers

# commands PAGE: its indented lines, less those for make and the path.
commands() {
    sed -n 's/^    //p' "$ROOT/$1" | grep -Ev '^(make|export) '
}

@test "the commands of the README and the tutorial work" {
    ln -s "$ROOT/data" data
    for page in README.md docs/own-data.md; do
        commands "$page" | sed 's/train --save/train --hidden 16 --embedding 16 --epochs 3 --save/' >steps
        bash -e -o pipefail steps >printed
        grep -Eq '^tree +[0-9.]+%' printed
        rm plants.model
    done
}

@test "the example of a pipeline works" {
    commands docs/pipelines.md | sed "s|include pipelines|include $ROOT/pipelines|; s/kennardi/& --hidden 8 --epochs 1/" >own.mk
    env -u MAKEFLAGS make -f own.mk BUILD="$BUILD" >printed
    same "$(awk '$1 == "tree" { print $2 }' printed | xargs)" "1 3 5"
}

@test "includes point one way, in the order that the manual gives" {
    # shellcheck disable=SC2016 # Markdown
    mapfile -t order < <(sed -n 's/^| `lib\/\([a-z]*\)`.*/\1/p' "$ROOT/docs/architecture.md")
    same "$(printf '%s\n' "${order[@]}" | sort)" "$(ls "$ROOT/lib")"
    for place in "${!order[@]}"; do
        for later in "${order[@]:place+1}"; do
            run ! grep -r "#include \"$later/" "$ROOT/lib/${order[place]}"
        done
    done
}
