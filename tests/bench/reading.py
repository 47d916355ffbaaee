"""Reading forks: `inspect` and `diff` against forks_baseline.py, and how they scale."""
import sys
from pathlib import Path

import forks
from forks import Change
from measure import Bench, Cost, measure, report

BASELINE = Path(__file__).with_name("forks_baseline.py")
COUNT = 100_000
WORK = [
    ("inspect", [Change.NONE]),
    ("diff, 1% changed", [Change.NONE, Change.ONE_PERCENT]),
    ("diff, every NBT changed", [Change.NONE, Change.ALL_MOVED]),
]


def written(bench: Bench, count: int, changes: list[Change]) -> list[Path]:
    return [forks.write(bench.scratch, count, change) for change in changes]


def ours(bench: Bench, paths: list[Path]) -> Cost:
    if len(paths) == 1:
        return measure([bench.mcfork, "inspect", *paths])
    return measure([bench.mcfork, "diff", *paths], status=1)


def run(bench: Bench) -> None:
    for work, changes in WORK:
        paths = written(bench, COUNT, changes)
        baseline = measure([sys.executable, BASELINE, *paths], runs=3)
        cost = ours(bench, paths)
        tenth = ours(bench, written(bench, COUNT // 10, changes))
        report(f"{work}, {COUNT:,} entities", cost,
               f"{baseline.seconds / cost.seconds:.1f}x as fast as the baseline")
        report("  the baseline", baseline)
        report(f"  {COUNT // 10:,} entities", tenth,
               f"ten times as many take {cost.seconds / tenth.seconds:.1f}x as long")
