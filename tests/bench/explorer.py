"""The explorer on two forks of a million entities, every one of them changed, in a terminal."""
import os
import pty
import select
import termios
import time
from pathlib import Path

import forks
from measure import Bench

COUNT = 1_000_000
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


def run(bench: Bench) -> None:
    paths = [forks.write(bench.scratch, COUNT, change)
             for change in (forks.Change.NONE, forks.Change.ALL_MOVED)]
    terminal = Terminal([str(bench.mcfork), "--lab", *map(str, paths)])
    show("first frame", f"{(terminal.wait_for(b'Loading') - terminal.started) * 1000:8.1f} ms")
    show("loaded and compared", f"{terminal.wait_for(b'Verdict') - terminal.started:8.1f} s")
    terminal.settle()
    show("the slowest key", terminal.slowest(KEYS))
    terminal.press("/no such text\r", b"Searching")
    show("cancelling a search", f"{terminal.press(chr(27), b'Cancelled') * 1000:8.1f} ms")
    terminal.settle()
    terminal.press("fcow\r", b"Filtering")
    terminal.settle()
    show("the slowest key under a filter", terminal.slowest(FILTERED))
    before = terminal.busy_ticks()
    time.sleep(2)
    show("processor time in 2 idle seconds", f"{terminal.busy_ticks() - before:8d} ticks")
    os.write(terminal.fd, b"q")
    show("peak memory", f"{os.wait4(terminal.pid, 0)[2].ru_maxrss / 1024:8.0f} MB")
