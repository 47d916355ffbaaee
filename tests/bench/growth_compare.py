"""Jobs for growth.py on forks, runs and saves."""
import os
import shutil
import struct
import zlib
from pathlib import Path

import forks
import runs
from forks import Change
from make_save import Tag, encode, pack
from measure import Bench, Job, Word

CHESTS = 16  # in each chunk


def two_forks(folder: Path, count: int) -> list[Word]:
    return [forks.write(folder, count), forks.write(folder, count, Change.ALL_MOVED)]


def two_runs(folder: Path, frames: int) -> list[Word]:
    return [*runs.pair(Bench(Path(), folder), frames, entities=100)]


def spreading_runs(folder: Path, entities: int) -> list[Word]:
    """A difference begins in a few entities, and then reaches all of them."""
    for step, change in enumerate(Change):
        for name, its_change in ("a", Change.NONE), ("b", change):
            shutil.copytree(forks.write(folder, entities, its_change), folder / name / str(step),
                            copy_function=os.link)
    return [folder / "a", folder / "b"]


def chunk(number: int, block: str, count: int) -> bytes:
    """One block far from any other chunk's, and chests with `count` of each item."""
    x, z = number % 32 * 16, number // 32 * 16
    palette: list[Tag] = [{"Name": "minecraft:air"}, {"Name": f"minecraft:{block}"}]
    items: list[Tag] = [{"Slot": slot, "id": f"minecraft:{name}", "count": count}
                        for slot, name in enumerate(["diamond", "elytra", "dirt"])]
    chests: list[Tag] = [{"id": "minecraft:chest", "x": x + at % 2, "y": at // 2, "z": z,
                          "Items": items} for at in range(CHESTS)]
    section: Tag = {"Y": 0, "block_states": {"palette": palette, "data": (1, *pack([0] * 4080, 4))}}
    return zlib.compress(b"\x0a\0\0" + encode({
        "DataVersion": 4903, "Status": "minecraft:full", "xPos": x // 16, "zPos": z // 16,
        "sections": [section], "block_entities": chests})[1])


def save(folder: Path, chunks: int, block: str = "stone", count: int = 1) -> Path:
    world = folder / f"{block}-{count}"
    (world / "region").mkdir(parents=True)
    for first in range(0, chunks, 1024):
        header, sectors = bytearray(8192), []
        for slot in range(min(1024, chunks - first)):
            data = chunk(first + slot, block, count)
            struct.pack_into(">I", header, 4 * slot, (2 + slot) << 8 | 1)
            sectors.append((struct.pack(">ib", len(data) + 1, 2) + data).ljust(4096, b"\0"))
        (world / f"region/r.0.{first // 1024}.mca").write_bytes(b"".join([header, *sectors]))
    return world


JOBS = [
    Job("diff --match nearest, entities", 5000, status=1,
        prepare=lambda at, size: ["diff", *two_forks(at, size), "--match", "nearest"]),
    Job("diff --json, a finding for each entity", 3000, status=1,
        prepare=lambda at, size: ["diff", *two_forks(at, size), "--json", "--top", 0]),
    Job("diff of runs, frames", 50, status=1,
        prepare=lambda at, size: ["diff", *two_runs(at, size)]),
    Job("diff of runs, entities in the spread", 5000, status=1,
        prepare=lambda at, size: ["diff", *spreading_runs(at, size)]),
    Job("history, frames", 100,
        lambda at, size: ["history", two_runs(at, size)[0], "#50", "--path", "Health"]),
    Job("sites, chunks", 300, status=1,
        prepare=lambda at, size: ["diff", save(at, size), save(at, size, block="dirt")]),
    Job("item totals, chunks of chests", 300, status=1,
        prepare=lambda at, size: ["diff", save(at, size), save(at, size, count=2)]),
    Job("find in blocks, chunks of chests", 300,
        lambda at, size: ["find", save(at, size), "elytra"]),
]
