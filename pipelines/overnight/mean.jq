.[:-1][],
(map(select(.kind == "score" and (.target | IN($names | splits(" ")))))
 | group_by([.method, .fraction, .seed, .split, .source, .metric])[]
 | select(length == 4)
 | (map(.value) | add / 4) as $mean
 | .[0] | del(.correct, .total, .low, .high) + {value: $mean, target: "overnight_mean"}),
.[-1]
