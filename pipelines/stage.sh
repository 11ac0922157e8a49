#!/usr/bin/env bash
# stage.sh FILE TOOLS COMMAND: makes FILE a script of a user's stage, with the checksums of the files
# and tools that the command names. If nothing has changed, FILE is left alone.
set -euo pipefail

file=$1 tools=$2 command=$3
script=$(
    printf '%s\n' "$command"
    { tr '|;<>()' ' ' <<<"$command" | xargs printf '%s\n' 2>/dev/null || true; } | while IFS= read -r word; do
        for path in "$word" "$tools/$word"; do
            [[ ! -f $path ]] || echo "# $(cksum <"$path")"
        done
    done
)
mkdir -p "$(dirname "$file")"
[[ -f $file && $(<"$file") == "$script" ]] || printf '%s\n' "$script" >"$file"
