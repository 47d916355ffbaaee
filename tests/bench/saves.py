"""Reading saves, against inflate.c: the same chunks inflated on the same cores, and no more."""
import shutil

import make_save
from measure import Bench, Cost, measure, report

REGIONS = 32


def imported(bench: Bench, name: str) -> Cost:
    out = bench.scratch / "imported"
    return measure([bench.mcfork, "import", bench.scratch / name, "--out", out],
                   before=lambda: shutil.rmtree(out, ignore_errors=True))


def run(bench: Bench) -> None:
    save = make_save.write(bench.scratch / "save", REGIONS)
    make_save.write(bench.scratch / "small", REGIONS // 8)
    baseline = measure([bench.mcfork.parent / "tests/bench/inflate", save / "region"])
    report(f"inflating {REGIONS * 1024:,} chunks", baseline)
    cost = imported(bench, "save")
    report("import", cost, f"{cost.seconds / baseline.seconds:.2f}x as long as inflating")
    report("import, an eighth as many", imported(bench, "small"))
    for work, tick, seed in ("same bytes", 0, 0), ("saved again", 1, 0), ("all changed", 0, 1):
        other = make_save.write(bench.scratch / work, REGIONS, tick, seed)
        cost = measure([bench.mcfork, "diff", "--blocks", save, other], runs=3, status=seed)
        report(f"diff --blocks, {work}", cost,
               f"{cost.seconds / baseline.seconds / 2:.2f}x as long as inflating both")
        shutil.rmtree(other)
