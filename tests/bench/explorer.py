"""The explorer in a terminal: on two forks of a million changed entities, and on two long runs."""
import os
import pty
import select
import statistics
import termios
import time
from pathlib import Path

import forks
import runs
from measure import Bench

COUNT = 1_000_000
FRAMES = 2000
ENTITIES = 500  # in each frame
STEPS = 50  # timed in each view
QUIET = 0.3  # seconds with no output, after which the screen has settled
# Each of these changes the screen, and is timed until the change begins.
KEYS = "2 j G g ] 3 s s s s G 4 G 5 + l L 6 7 2 G \r + q 1 ? q 2"
FILTERED = "g 3 s 5 4 1 F"


class Terminal:
    def __init__(self, command: list[str]) -> None:
        self.started = time.perf_counter()
        self.pid, self.fd = pty.fork()
        if not self.pid:
            termios.tcsetwinsize(0, (50, 160))
            os.execve(command[0], command, {"TERM": "xterm-256color", "LC_ALL": "C.UTF-8"})

    def wait_for(self, text: bytes = b"") -> float:
        """The time at which it had been written."""
        seen = b""
        while not seen or text not in seen:
            if not select.select([self.fd], [], [], 60)[0]:
                raise SystemExit(f"the explorer never showed {text!r}")
            seen += os.read(self.fd, 1 << 16)
        return time.perf_counter()

    def settle(self) -> None:
        busy = -1
        while busy != (busy := self.busy_ticks()):
            while select.select([self.fd], [], [], QUIET)[0]:
                os.read(self.fd, 1 << 16)

    def press(self, key: str, expected: bytes = b"") -> float:
        start = time.perf_counter()
        os.write(self.fd, key.encode())
        return self.wait_for(expected) - start

    def slowest(self, keys: str) -> str:
        times = []
        for key in keys.split(" "):
            times.append((self.press(key), key))
            self.settle()
        seconds, key = max(times)
        return f"{seconds * 1000:8.1f} ms  ({key!r})"

    def busy_ticks(self) -> int:
        return sum(map(int, Path(f"/proc/{self.pid}/stat").read_text().split()[13:15]))


def show(work: str, figure: str) -> None:
    print(f"  {work:<42}{figure}", flush=True)


def finish(terminal: Terminal) -> None:
    before = terminal.busy_ticks()
    time.sleep(2)
    show("processor time in 2 idle seconds", f"{terminal.busy_ticks() - before:8d} ticks")
    os.write(terminal.fd, b"q")
    show("peak memory", f"{os.wait4(terminal.pid, 0)[2].ru_maxrss / 1024:8.0f} MB")


def explore_forks(bench: Bench) -> None:
    paths = [forks.write(bench.scratch, COUNT, change)
             for change in (forks.Change.NONE, forks.Change.ALL_MOVED)]
    terminal = Terminal([str(bench.mcfork), "--lab", *map(str, paths)])
    show("first frame", f"{(terminal.wait_for(b'Loading') - terminal.started) * 1000:8.1f} ms")
    show("order and counts", f"{terminal.wait_for(b'Verdict') - terminal.started:8.1f} s")
    # The Overview lists the changed paths once the NBT is in.
    show("NBT too", f"{terminal.wait_for('×'.encode()) - terminal.started:8.1f} s")
    terminal.settle()
    show("the slowest key", terminal.slowest(KEYS))
    terminal.press("/no such text\r", b"Searching")
    show("cancelling a search", f"{terminal.press(chr(27), b'Cancelled') * 1000:8.1f} ms")
    terminal.settle()
    terminal.press("fcow\r", b"Filtering")
    terminal.settle()
    show("the slowest key under a filter", terminal.slowest(FILTERED))
    finish(terminal)


def time_steps(terminal: Terminal) -> str:
    """Each step is timed until the screen begins to change, as it does only with the new frames."""
    times = []
    for _ in range(STEPS):
        times.append(terminal.press("<") * 1000)
        while select.select([terminal.fd], [], [], 0.03)[0]:
            os.read(terminal.fd, 1 << 16)
    return f"{statistics.median(times):8.1f} ms  (slowest {max(times):.1f} ms, goal 16 ms)"


def explore_runs(bench: Bench) -> None:
    terminal = Terminal([str(bench.mcfork), *map(str, runs.pair(bench, FRAMES, ENTITIES))])
    show(f"runs of {FRAMES:,} frames: where they part",
         f"{terminal.wait_for(b'PARTS AT') - terminal.started:8.1f} s")
    terminal.settle()
    show("all compared and plotted", f"{time.perf_counter() - terminal.started:8.1f} s")
    terminal.press("}")
    for key, view in ("8", "Timeline"), ("3", "Deltas"), ("5", "Map"):
        os.write(terminal.fd, key.encode())
        terminal.settle()
        show(f"a step in {view}", time_steps(terminal))
    finish(terminal)


def run(bench: Bench) -> None:
    explore_forks(bench)
    explore_runs(bench)
