#!/usr/bin/env bash
# A stage that withdraws the predictions whose confidence is below a half.
set -euo pipefail
dump --format jsonl |
    jq -c 'if .kind == "example" and .confidence < 0.5 then .prediction = "" else . end' |
    ingest --quiet
