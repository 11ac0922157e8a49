#!/usr/bin/env python3
"""A stage that takes the word "please" out of every question."""

import sys

import msgpack


def main() -> None:
    # A cut stream has no `end` to copy, so the next tool sees that it is cut.
    for record in msgpack.Unpacker(sys.stdin.buffer, max_buffer_size=1 << 28):
        if record["kind"] == "example":
            words = record["question"].split()
            kept = [word for word in words if word.lower().strip(",.?!") != "please"]
            record["question"] = " ".join(kept or words)
        sys.stdout.buffer.write(msgpack.packb(record))


if __name__ == "__main__":
    main()
