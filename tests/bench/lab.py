"""The lab: a whole rehearsal, from reading the fork to checking the final snapshot against it."""
import forks
from measure import Bench, measure, report


def run(bench: Bench) -> None:
    for count in 10_000, 100_000:
        fork = forks.write(bench.scratch, count)
        cost = measure([bench.mcfork, "restore", fork, "--apply", "--lab", "--json"], runs=3)
        report(f"restore and check {count:,} entities", cost,
               f"{count / cost.seconds:,.0f} a second")
