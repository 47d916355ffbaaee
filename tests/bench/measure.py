"""Timing whole runs of a program, and printing the figures."""
import os
import statistics
import subprocess
import time
from dataclasses import dataclass
from pathlib import Path
from typing import Callable, Sequence, Union

Word = Union[str, int, Path]


@dataclass(frozen=True)
class Bench:
    mcfork: Path
    scratch: Path


Section = Callable[[Bench], None]


@dataclass(frozen=True)
class Job:
    """Work of any size. `prepare` writes its input into a folder, and returns the arguments."""
    name: str
    size: int
    prepare: Callable[[Path, int], Sequence[Word]]
    status: int = 0


@dataclass(frozen=True)
class Cost:
    seconds: float
    megabytes: float

    def __str__(self) -> str:
        return f"{self.seconds * 1000:8.1f} ms {self.megabytes:5.0f} MB"


def measure(command: Sequence[Word], runs: int = 5, status: int = 0,
            before: Callable[[], None] = lambda: None) -> Cost:
    """The median time and the peak memory. Another exit status ends the benchmark."""
    seconds, kilobytes = [], 0
    for _ in range(runs):
        before()
        start = time.perf_counter()
        child = subprocess.Popen([str(word) for word in command],
                                 stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL)
        _, raw, usage = os.wait4(child.pid, 0)
        seconds.append(time.perf_counter() - start)
        child.returncode = os.waitstatus_to_exitcode(raw)
        if child.returncode != status:
            raise SystemExit(f"{' '.join(map(str, command))}: exit {child.returncode}")
        kilobytes = max(kilobytes, usage.ru_maxrss)
    return Cost(statistics.median(seconds), kilobytes / 1024)


def report(work: str, cost: Cost, ratio: str = "") -> None:
    print(f"  {work:<42}{cost}  {ratio}".rstrip(), flush=True)
