# Completes `sempipe`, from what each tool's option table says.
_sempipe() {
    local word=${COMP_WORDS[COMP_CWORD]} before=${COMP_WORDS[COMP_CWORD - 1]} tools words=
    tools=$("$1" path)
    [[ $before != = ]] || before=${COMP_WORDS[COMP_CWORD - 2]}
    [[ $word != = ]] || word=
    if ((COMP_CWORD == 1)); then
        words="run path $(cd "$tools" && echo *)"
    elif [[ ${COMP_WORDS[1]} == run ]]; then
        ((COMP_CWORD > 2)) || words=$("$1" --help | sed '1,/^Pipelines:/d')
    elif [[ -x $tools/${COMP_WORDS[1]} ]]; then
        words=$("$tools/${COMP_WORDS[1]}" --help=words | awk -v word="$word" -v before="$before" '
            word ~ /^-/ { print $1 }
            word !~ /^-/ && $1 == before { gsub(/\|/, " ", $2); print $2 }')
    fi
    mapfile -t COMPREPLY < <(compgen -W "$words" -- "$word")
}
complete -o default -F _sempipe sempipe
