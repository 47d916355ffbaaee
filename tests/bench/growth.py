"""Whether cost grows faster than the work: each job at one size, and at ten times that size."""
import resource
import shutil

import growth_compare
import growth_sandbox
from measure import Bench, Job, measure

RUNS = 2


def processor_seconds(bench: Bench, job: Job, size: int) -> float:
    """The least of a few runs, in user and system time, which other programs hardly disturb."""
    folder = bench.scratch / "growth"
    folder.mkdir()
    command = [bench.mcfork, *job.prepare(folder, size)]
    seconds = []
    for _ in range(RUNS):
        before = resource.getrusage(resource.RUSAGE_CHILDREN)
        measure(command, runs=1, status=job.status)
        after = resource.getrusage(resource.RUSAGE_CHILDREN)
        seconds.append(after.ru_utime + after.ru_stime - before.ru_utime - before.ru_stime)
    shutil.rmtree(folder)
    return min(seconds)


def run(bench: Bench) -> None:
    print(f"  {'processor time':<42}{'size':>7}{'at that size':>14}{'at ten times':>14}")
    for job in [*growth_sandbox.JOBS, *growth_compare.JOBS]:
        small, large = (processor_seconds(bench, job, size) for size in (job.size, 10 * job.size))
        print(f"  {job.name:<42}{job.size:>7,}{small * 1000:>11.0f} ms{large * 1000:>11.0f} ms"
              f"  {large / small:4.1f}x as long", flush=True)
