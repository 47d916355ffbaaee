"""Two runs: `diff` against forks_baseline.py on the same frames, and its memory as they grow."""
import os
import shutil
import sys
from pathlib import Path

import forks
from forks import Change
from measure import Bench, measure, report
from reading import BASELINE

ENTITIES = 300
FRAMES = 300


def write(bench: Bench, name: str, frames: int, parts_at: int, entities: int) -> Path:
    """From frame `parts_at` on, every entity has moved. Frames share their files, to save disk."""
    run = bench.scratch / f"run-{name}-{frames}"
    for at in range(frames):
        change = Change.NONE if at < parts_at else Change.ALL_MOVED
        shutil.copytree(forks.write(bench.scratch, entities, change), run / f"{at:06}",
                        copy_function=os.link)
    return run


def pair(bench: Bench, frames: int, entities: int = ENTITIES) -> list[Path]:
    return [write(bench, "a", frames, frames, entities),
            write(bench, "b", frames, frames // 3, entities)]


def run(bench: Bench) -> None:
    runs = pair(bench, FRAMES)
    cost = measure([bench.mcfork, "diff", *runs], status=1)
    longer = measure([bench.mcfork, "diff", *pair(bench, FRAMES * 10)], runs=3, status=1)
    frames = [frame for each in runs for frame in sorted(each.iterdir())]
    baseline = measure([sys.executable, BASELINE, *frames], runs=3)
    report(f"diff, {FRAMES} frames of {ENTITIES} entities", cost,
           f"{baseline.seconds / cost.seconds:.1f}x as fast as the baseline")
    report("  the baseline", baseline)
    report(f"  {FRAMES * 10:,} frames", longer,
           f"ten times as many take {longer.seconds / cost.seconds:.1f}x as long")
