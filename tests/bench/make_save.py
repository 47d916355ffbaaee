"""Saves for the benchmark: chunks shaped like an overworld's, with ores, caves, light and biomes."""
import random
import struct
import zlib
from pathlib import Path
from typing import Union

Tag = Union[int, str, bytes, list["Tag"], dict[str, "Tag"], tuple[int, ...]]
DISTINCT = 32  # chunks, which a region repeats
ORES = ["coal_ore", "iron_ore", "copper_ore", "gold_ore", "lapis_ore", "gravel", "dirt", "tuff",
        "andesite", "diorite", "granite", "clay", "calcite", "moss_block", "air", "cave_air"]


def encode(tag: Tag) -> tuple[int, bytes]:
    """The type and the payload. An int is an int, and a tuple a long array."""
    if isinstance(tag, int):
        return 3, struct.pack(">i", tag)
    if isinstance(tag, str):
        return 8, struct.pack(">H", len(tag)) + tag.encode()
    if isinstance(tag, bytes):
        return 7, struct.pack(">i", len(tag)) + tag
    if isinstance(tag, tuple):
        return 12, struct.pack(f">i{len(tag)}Q", len(tag), *tag)
    if isinstance(tag, list):
        items = [encode(item) for item in tag]
        head = struct.pack(">bi", items[0][0] if items else 0, len(items))
        return 9, head + b"".join(payload for _, payload in items)
    members = [(encode(key)[1], *encode(value)) for key, value in tag.items()]
    return 10, b"".join(bytes([kind]) + key + payload for key, kind, payload in members) + b"\0"


def pack(cells: list[int], bits: int) -> tuple[int, ...]:
    step = 64 // bits
    return tuple(sum(cell << bits * place for place, cell in enumerate(cells[at:at + step]))
                 for at in range(0, len(cells), step))


def rock(chance: random.Random) -> Tag:
    palette: list[Tag] = [{"Name": f"minecraft:{name}"}
                          for name in ["stone", *chance.sample(ORES, chance.randint(7, 14))]]
    palette += [{"Name": "minecraft:water", "Properties": {"level": str(level)}}
                for level in range(chance.randint(0, 4))]
    cells = [0] * 4096
    for _ in range(70):
        state, start = chance.randrange(len(palette)), chance.randrange(3800)
        for row in 0, 16, 256, 272:
            for cell in range(start + row, start + row + chance.randint(1, 5)):
                cells[cell] = state
    return {"palette": palette, "data": pack(cells, max(4, (len(palette) - 1).bit_length()))}


def chunk(seed: int, tick: int) -> bytes:
    chance = random.Random(seed)
    sections: list[Tag] = []
    for y in range(-4, 20):
        section: dict[str, Tag] = {
            "Y": y, "biomes": {"palette": ["minecraft:plains"]},
            "block_states": rock(chance) if y < 5 else {"palette": [{"Name": "minecraft:air"}]}}
        if 3 <= y <= 5:
            section["SkyLight"] = bytes(chance.choices([0, 255, 238], [30, 30, 1], k=8)) * 256
        sections.append(section)
    heights = pack([130 + chance.randrange(3) for _ in range(256)], 9)
    return zlib.compress(b"\x0a\0\0" + encode({
        "DataVersion": 4903, "Status": "minecraft:full", "LastUpdate": tick, "sections": sections,
        "block_entities": [], "Heightmaps": {"WORLD_SURFACE": heights, "OCEAN_FLOOR": heights}})[1])


def write(save: Path, regions: int, tick: int = 0, seed: int = 0) -> Path:
    """Another tick changes each chunk's bytes but not its blocks; another seed changes both."""
    chunks = [chunk(seed * DISTINCT + each, tick) for each in range(DISTINCT)]
    records = [struct.pack(">ib", len(each) + 1, 2) + each + bytes(-(len(each) + 5) % 4096)
               for each in chunks]
    header, sector = bytearray(8192), 2
    for slot in range(1024):
        sectors = len(records[slot % DISTINCT]) // 4096
        struct.pack_into(">I", header, 4 * slot, sector << 8 | sectors)
        sector += sectors
    (save / "region").mkdir(parents=True)
    for x in range(regions):
        with open(save / "region" / f"r.{x}.0.mca", "wb") as file:
            file.writelines([header, *(records[slot % DISTINCT] for slot in range(1024))])
    return save
