#!/usr/bin/env bash
# run.sh FUZZER SECONDS TOOLS: fuzzes from the seeds, the kept findings and any earlier corpus.
set -euo pipefail

fuzzer=$1 seconds=$2 here=$(dirname "$0")
target=${fuzzer##*/} work=${fuzzer%/fuzzers/*}
corpus=$work/corpus/$target log=$work/$target.log
mkdir -p "$work/findings"
PATH=$(realpath "$3"):$PATH "$here/seeds.sh" "$target" "$corpus" 2>"$log"
[[ ! -d $here/findings/$target ]] || cp "$here/findings/$target"/* "$corpus"

# A refusal leaves its memory behind, as it does in a tool that exits, so the fuzzer runs in rounds.
for ((end = SECONDS + seconds; SECONDS < end; )); do
    ASAN_OPTIONS=quarantine_size_mb=32:detect_leaks=0 "$fuzzer" "$corpus" -max_total_time=$((end - SECONDS + 1)) \
        -runs=50000 -timeout=20 -malloc_limit_mb=512 -rss_limit_mb=8192 -max_len=16384 -detect_leaks=0 \
        -artifact_prefix="$work/findings/$target-" 2>>"$log" || {
        tail -n 40 "$log"
        exit 1
    }
done
awk -v target="$target" '$2 == "DONE" { runs += substr($1, 2); edges = $4 }
    END { print target ": " runs " runs, " edges " edges, nothing found" }' "$log"
