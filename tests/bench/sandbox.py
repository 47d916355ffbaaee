"""The sandbox: `mcfork test` from start to finish, and how its cost grows with the work."""
import json
import uuid
from pathlib import Path
from typing import Callable, Iterable, Iterator

from measure import Bench, measure, report

Lines = Callable[[int], Iterator[str]]


def scores(count: int) -> Iterator[str]:
    yield "scoreboard objectives add v dummy"
    for number in range(count):
        yield f"scoreboard players add holder{number % 1000} v {number}"


def summons(count: int) -> Iterator[str]:
    for number in range(count):
        yield f'summon pig {number}.5 64 0.5 {{Tags:["herd"],Health:8f,UUID:[I;0,0,1,{number}]}}'


def lookups(count: int) -> Iterator[str]:
    yield from summons(count)
    for number in range(count):
        yield f"tag {uuid.UUID(int=1 << 32 | number)} add found"


def manifest(folder: Path, lines: Iterable[str], assertions: Iterable[object] = ()) -> Path:
    """One that runs the lines as a function, so that reading and parsing them counts too."""
    function = folder / "pack/data/bench/function/run.mcfunction"
    function.parent.mkdir(parents=True, exist_ok=True)
    function.write_text("\n".join([*lines, "data merge storage bench:end {reached:true}"]))
    (folder / "pack/pack.mcmeta").write_text('{"pack":{"min_format":107,"max_format":108}}')
    path = folder / "run.dps.json"
    path.write_text(json.dumps({
        "packs": ["pack"],
        "steps": [{"command": "gamerule max_command_sequence_length 10000000"},
                  {"function": "bench:run"}],
        "assertions": [{"storage": {"id": "bench:end", "path": "reached", "equals": True}},
                       *assertions],
    }))
    return path


def run(bench: Bench) -> None:
    folder = bench.scratch / "sandbox"
    report("a small manifest", measure([bench.mcfork, "test", manifest(folder, scores(10))]))
    work: list[tuple[str, Lines, int]] = [
        ("scoreboard commands", scores, 10_000),
        ("summons", summons, 10_000),
        ("summons and lookups by uuid", lookups, 10_000),
    ]
    for name, lines, count in work:
        small = measure([bench.mcfork, "test", manifest(folder, lines(count))])
        large = measure([bench.mcfork, "test", manifest(folder, lines(10 * count))])
        report(f"{count:,} {name}", small)
        report(f"{10 * count:,} {name}", large, f"{large.seconds / small.seconds:.1f}x as long")
