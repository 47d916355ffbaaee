#!/usr/bin/env python3
"""Seeds the fuzzers and runs them: run.py SECONDS FUZZER... With 0 seconds, only the seeds run.

The text seeds are the string literals of the tests. What a fuzzer finds goes to fuzz-findings/.
"""
import random
import re
import struct
import subprocess
import sys
import tempfile
import zlib
from pathlib import Path
from typing import Callable, Iterable

TESTS = Path(__file__).resolve().parent.parent
sys.path.insert(0, str(TESTS / "bench"))
import forks  # noqa: E402
import make_save  # noqa: E402


def literals(*folders: str) -> list[bytes]:
    source = b"".join(path.read_bytes() for folder in folders
                      for path in sorted((TESTS / folder).glob("*.c")))
    joined = re.sub(rb'(?<!\\)"\s+"', b"", source)
    return [re.sub(rb'\\(["\\])', rb"\1", text)
            for text in dict.fromkeys(re.findall(rb'"((?:[^"\\\n]|\\.)+)"', joined))]


def chunks() -> list[bytes]:
    pig: make_save.Tag = {"id": "pig", "Pos": [1, 2, 3], "Passengers": [{"id": "bat"}]}
    chest: make_save.Tag = {"id": "chest", "x": 1, "y": 2, "z": 3, "Items": [{"": "é"}]}
    palette: make_save.Tag = [{"Name": "air"}, {"Name": "lever", "Properties": {"face": "wall"}}]
    roots: list[make_save.Tag] = [
        {"DataVersion": 4903, "block_entities": [chest], "entities": [pig],
         "sections": [{"Y": 1, "block_states": {"palette": ["stone"]}, "SkyLight": b"ab"}]},
        {"DataVersion": 2230, "Level": {"Sections": [
            {"Y": 0, "Palette": palette, "BlockStates": (1,) * 320}]}},
    ]
    return [make_save.encode(root)[1] for root in roots]


def regions() -> Iterable[bytes]:
    for chunk in chunks():
        plain = b"\x0a\0\0" + chunk
        blocks = b"LZ4Block\x16" + struct.pack("<III", len(plain), len(plain), 0) + plain
        for method, stored in (3, plain), (2, zlib.compress(plain)), (4, blocks + b"LZ4Block" + bytes(13)):
            yield struct.pack(">IIib", 2 << 8 | 1, 0, len(stored) + 1, method) + stored


def pairs() -> Iterable[bytes]:
    return (text + b"\n" + text.replace(b"1", b"2") for text in literals("nbt", "compare"))


SEEDS: dict[str, Callable[[], Iterable[bytes]]] = {
    "binary": chunks,
    "command": lambda: literals("sandbox/command"),
    "path": lambda: literals("nbt"),
    "record": lambda: [forks.line(forks.invent(random.Random(1)), 0).encode(), *literals("fork")],
    "region": regions,
    "selector": lambda: literals("select"),
    "snbt": pairs,
}


def fuzz(fuzzer: Path, seconds: int) -> bool:
    name = fuzzer.name.removesuffix("_fuzzer")
    Path("fuzz-findings").mkdir(exist_ok=True)
    with tempfile.TemporaryDirectory(prefix="mcfork-fuzz-") as corpus:
        for number, seed in enumerate(SEEDS[name]()):
            Path(corpus, str(number)).write_bytes(seed)
        done = subprocess.run(
            [fuzzer.resolve(), corpus, f"-max_total_time={seconds}" if seconds else "-runs=0",
             "-timeout=20", f"-artifact_prefix=fuzz-findings/{name}-"],
            stderr=subprocess.PIPE, text=True, errors="replace", check=False)
    report = [line for line in done.stderr.splitlines() if not line.startswith(("#", '"', "\tNEW_FUNC"))]
    print(f"{name}:", "\n".join(report[-80:] if done.returncode else report[-1:]), flush=True)
    return done.returncode == 0


if __name__ == "__main__":
    if len(sys.argv) < 3:
        raise SystemExit(__doc__)
    sys.exit(not all([fuzz(Path(each), int(sys.argv[1])) for each in sys.argv[2:]]))
