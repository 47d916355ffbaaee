#!/usr/bin/env python3
"""Seeds the fuzzers and runs them: run.py SECONDS FUZZER... With 0 seconds, only the seeds run.

The text seeds are the string literals of the tests. What a fuzzer finds goes to fuzz-findings/.
"""
import gzip
import os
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


def literals(*folders: str, files: str = "*.c") -> list[bytes]:
    source = b"".join(path.read_bytes() for folder in folders
                      for path in sorted((TESTS / folder).glob(files)))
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


def small_files() -> list[bytes]:
    level = b"\x0a\0\0" + chunks()[0]
    return [level, gzip.compress(level), zlib.compress(level),
            b'Air # why\r\nItems[{Slot:0b}].count\n"a b"[0]\nblock:wheat.age\nblock:*_leaves\n',
            b'{"protocol":1,"ticks":4,"every":2,"selection":"@e",'
            b'"commands":[{"step":3,"command":"say a"},{"step":0,"command":"say b"}]}',
            b"#comment\nmotd=a\nlevel-name=My\\: \\u00e9\\ud83d\\ude00\n",
            b'[{"name":"Steve","uuid":"00000000-0000-0000-0000-000000000001"}]']


def loot() -> Iterable[bytes]:
    """Most literals of the tests are parts, so each is also put where such a part belongs."""
    frames = (b"%s", b"{pools:[{rolls:1,entries:[%s]}]}", b"{function:%s}", b"{condition:%s}",
              b"{condition:entity_properties,entity:this,predicate:%s}",
              b"{condition:entity_properties,entity:this,predicate:{%s}}",
              b"{condition:match_tool,predicate:%s}", b"{condition:location_check,predicate:%s}")
    for text in literals("sandbox/loot", "sandbox/predicate"):
        if b":" in text:
            yield text.replace(b"'", b'"')
            yield from (frame % text for frame in frames)


def packtests() -> Iterable[bytes]:
    yield b"$summon $(id) ~ ~$(a) ~ \\\n  {Tags:[$(x)]}\n$return $(a)"
    for text in literals("cli", files="packtest*.c"):
        yield text.replace(b"\\n", b"\n")


SEEDS: dict[str, Callable[[], Iterable[bytes]]] = {
    "binary": chunks,
    "command": lambda: literals("sandbox/command"),
    "files": small_files,
    "loot": loot,
    "packtest": packtests,
    "path": lambda: literals("nbt"),
    "record": lambda: [forks.line(forks.invent(random.Random(1)), 0).encode(), *literals("fork")],
    "region": regions,
    "selector": lambda: literals("select"),
    "snbt": pairs,
}


# The folders whose keywords a fuzzer could not guess.
WORDS = {
    "loot": ("../src/sandbox/loot", "../src/sandbox/predicate"),
    "packtest": ("../src/sandbox/test/packtest",),
}

# These intern ids. As that table grows, GLib abandons the old one on purpose.
INTERNING = {"command", "loot", "packtest"}


def fuzz(fuzzer: Path, seconds: int) -> bool:
    name = fuzzer.name.removesuffix("_fuzzer")
    findings = Path("fuzz-findings").resolve()
    findings.mkdir(exist_ok=True)
    options = [f"-max_total_time={seconds}" if seconds else "-runs=0", "-timeout=20",
               f"-artifact_prefix={findings}/{name}-"]
    environment = dict(os.environ, G_DEBUG="fatal-criticals")
    if name in INTERNING:
        environment["ASAN_OPTIONS"] = "leak_check_at_exit=0"
    with tempfile.TemporaryDirectory(prefix="mcfork-fuzz-") as folder:
        Path(folder, "corpus").mkdir()
        for number, seed in enumerate(SEEDS[name]()):
            Path(folder, "corpus", str(number)).write_bytes(seed)
        if name in WORDS:
            words = [word for word in literals(*WORDS[name]) if re.fullmatch(rb"[\w:/@]+", word)]
            Path(folder, "words").write_bytes(b"".join(b'"%s"\n' % word for word in words))
            options.append("-dict=words")
        done = subprocess.run([fuzzer.resolve(), "corpus", *options], cwd=folder, env=environment,
                              stderr=subprocess.PIPE, text=True, errors="replace", check=False)
    report = [line for line in done.stderr.splitlines() if not line.startswith(("#", '"', "\tNEW_FUNC"))]
    print(f"{name}:", "\n".join(report[-80:] if done.returncode else report[-1:]), flush=True)
    return done.returncode == 0


if __name__ == "__main__":
    if len(sys.argv) < 3:
        raise SystemExit(__doc__)
    sys.exit(not all([fuzz(Path(each), int(sys.argv[1])) for each in sys.argv[2:]]))
