#!/usr/bin/env python3
"""What the `forks` section measures against: forks_baseline.py FORK [FORK].

Plain Python on one core. It loads each fork's records with the json module, and prints their
number, their order hash and their commonest type. It validates nothing and compares nothing, so it
does less than either `inspect` or `diff`.
"""
import hashlib
import json
import statistics
import sys
from pathlib import Path
from typing import Any

Record = dict[str, Any]


def load(fork: Path) -> list[Record]:
    with (fork / "entities.jsonl").open(encoding="utf-8") as file:
        return list(map(json.loads, file))


def summary(records: list[Record]) -> str:
    digest = hashlib.sha256(":".join(each["uuid"] for each in records).encode())
    commonest = statistics.mode(each["type"] for each in records)
    return f"{len(records)} records, order hash {digest.hexdigest()[:16]}, mostly {commonest}"


if __name__ == "__main__":
    for loaded in [load(Path(argument)) for argument in sys.argv[1:]]:
        print(summary(loaded))
