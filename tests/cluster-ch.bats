#!/usr/bin/env bats
load helpers

# vectors LABEL VECTOR...
vectors() {
    printf '{"question": "q", "group": %s, "vector": %s}\n' "$@" | ingest
}

@test "agrees with scikit-learn, far from the origin too" {
    for offset in 0 1000000; do
        seq 300 | awk -v offset=$offset '{ printf "{\"question\": \"q\", \"group\": %d, \"v\": [%.6f, %.6f, %d]}\n",
            $1 % 4, offset + sin($1) + $1 % 4, cos($1 * $1), $1 % 7 }' | ingest | cluster-ch --by group --field v >scored
        # From calinski_harabasz_score in scikit-learn 1.9.0.
        same "$(records score '.value / 24.882891107337397 - 1 | fabs < 1e-6' <scored)" true
    done
}

@test "undefined cases and bad vectors are explained" {
    refuses 1 "single cluster" cluster-ch --by group <(vectors 1 '[1]' 1 '[2]')
    refuses 1 "a label of its own" cluster-ch --by group <(vectors 1 '[1]' 2 '[2]')
    refuses 1 "all vectors are the same" cluster-ch --by group <(vectors 1 '[1]' 1 '[1]' 2 '[3]')
    refuses 1 "record 3: the vector has 2 numbers" cluster-ch --by group <(vectors 1 '[1]' 2 '[1,2]')
    refuses 1 "'grop' is missing" cluster-ch --by grop <(vectors 1 '[1]')
    refuses 1 "no example has" cluster-ch <(pairs a b | ingest)
}

@test "the projection is onto the two principal axes" {
    same "$(vectors 1 '[9,3,4]' 1 '[9,-3,-4]' 2 '[10,0,0]' 2 '[8,0,0]' | cluster-ch --by group --project |
        records example '.point | map(fabs * 1000 | round / 1000)' | xargs)" "[5,0] [5,0] [0,1] [0,1]"
}
