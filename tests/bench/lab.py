"""The lab: a whole restore, from reading the fork to checking the final snapshot against it."""
import subprocess

import forks
from measure import Bench, Cost, measure, report


def show(work: str, count: int, cost: Cost) -> None:
    report(f"{work} {count:,} entities", cost, f"{count / cost.seconds:,.0f} a second")


def over_loopback(bench: Bench, count: int) -> Cost:
    """Into a lab in another process. The memory is the client's alone."""
    fork = forks.write(bench.scratch, count)
    with subprocess.Popen([str(bench.mcfork), "lab", "--api-port", "0"], text=True,
                          stdout=subprocess.PIPE, stderr=subprocess.DEVNULL) as lab:
        try:
            assert lab.stdout
            port = lab.stdout.readline().replace(":", " ").split()[-1]
            return measure([bench.mcfork, "restore", fork, "--apply", "--api-port", port], runs=1)
        finally:
            lab.terminate()


def run(bench: Bench) -> None:
    for count in 10_000, 100_000:
        fork = forks.write(bench.scratch, count)
        show("rehearse and check", count,
             measure([bench.mcfork, "restore", fork, "--apply", "--lab", "--json"], runs=3))
    show("the same over loopback,", 10_000, over_loopback(bench, 10_000))
