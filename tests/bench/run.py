#!/usr/bin/env python3
"""The benchmark: run.py MCFORK [SECTION...]. It prints figures and judges nothing."""
import sys
import tempfile
from multiprocessing import Process
from pathlib import Path

import explorer
import growth
import lab
import reading
import runs
import sandbox
import saves
from measure import Bench, Section

SECTIONS: dict[str, Section] = {
    "forks": reading.run,
    "runs": runs.run,
    "explorer": explorer.run,
    "sandbox": sandbox.run,
    "growth": growth.run,
    "lab": lab.run,
    "saves": saves.run,
}


def main(arguments: list[str]) -> None:
    if not arguments or not set(arguments[1:]) <= set(SECTIONS):
        raise SystemExit(f"{__doc__}\nSections: {' '.join(SECTIONS)}")
    with tempfile.TemporaryDirectory(prefix="mcfork-bench-") as scratch:
        for name in arguments[1:] or SECTIONS:
            print(name, flush=True)
            # A program's peak memory counts its parent's, so no section inherits another's.
            section = Process(target=SECTIONS[name],
                              args=[Bench(Path(arguments[0]).resolve(), Path(scratch))])
            section.start()
            section.join()
            if section.exitcode:
                raise SystemExit(section.exitcode)


if __name__ == "__main__":
    main(sys.argv[1:])
