"""Jobs for growth.py in the sandbox. Each must pass, so work that was skipped ends the run."""
import json
import uuid
from pathlib import Path
from typing import Callable, Iterable, Sequence

from measure import Job, Word
from sandbox import manifest

Prepare = Callable[[Path, int], Sequence[Word]]
ROW = 100  # entities in each row of a herd


def place(number: int) -> list[float]:
    return [number % ROW * 2 + 0.5, 64, number // ROW * 2 + 0.5]


def herd(count: int, kind: str = "pig") -> list[str]:
    return [f"summon {kind} {' '.join(map(str, place(number)))}" for number in range(count)]


def write(folder: Path, name: str, text: str) -> None:
    path = folder / "pack/data/bench" / name
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(text)


def test(folder: Path, lines: Iterable[str], assertions: Iterable[object] = ()) -> list[Word]:
    return ["test", manifest(folder, lines, assertions)]


def each_pig(command: str) -> Prepare:
    """The command must tag every pig as found."""
    return lambda folder, count: test(
        folder, [*herd(count), f"execute as @e[type=pig] at @s {command}"],
        [{"entityCount": {"tag": "found", "equals": count}}])


def moves(folder: Path, count: int) -> list[Word]:
    write(folder, "function/move.mcfunction",
          "tag @e[type=pig,sort=nearest,limit=5] add found\ntp @s ~1 ~1 ~")
    return [*each_pig("run function bench:move")(folder, count)]


def kills(folder: Path, count: int) -> list[Word]:
    return test(folder, [*herd(count, "cow"), *herd(count), *["kill @e[type=pig,limit=1]"] * count],
                [{"entityCount": {"type": "pig", "equals": 0}}])


def resets(folder: Path, count: int) -> list[Word]:
    steps = ["objectives add o{0} dummy", "players set h{0} o{0} 1", "players reset h{0}"]
    return test(folder, [f"scoreboard {step.format(n)}" for step in steps for n in range(count)])


def entity_assertions(folder: Path, count: int) -> list[Word]:
    def assertion(n: int) -> object:
        return [{"entity": {"uuid": str(uuid.UUID(int=n)), "health": 10}},
                {"entity": {"type": "pig", "tag": f"t{n}"}},
                {"entity": {"type": "pig", "pos": place(n)}},
                {"entityCount": {"tag": f"t{n}", "equals": 1}}][n % 4]

    lines = [f"{line} {{Tags:[t{n}],UUID:[I;0,0,0,{n}]}}" for n, line in enumerate(herd(count))]
    return test(folder, lines, map(assertion, range(count)))


def output_assertions(folder: Path, count: int) -> list[Word]:
    def assertion(n: int) -> object:
        return {"output": [{"text": f"<Server> line {n}."}, {"contains": f"line {n}."},
                           {"order": n + 1, "channel": "chat"}][n % 3]}

    return test(folder, [f"say line {n}." for n in range(count)], map(assertion, range(count)))


def loot_rolls(folder: Path, count: int) -> list[Word]:
    entries = [{"type": "item", "name": name} for name in ("stone", "dirt", "apple")]
    write(folder, "loot_table/drop.json", json.dumps({"pools": [{"rolls": 1, "entries": entries}]}))
    return test(folder, ["loot spawn 0 64 0 loot bench:drop"] * count,
                [{"entityCount": {"type": "item", "equals": count}}])


def predicates(folder: Path, count: int) -> list[Word]:
    write(folder, "predicate/pig.json", json.dumps(
        {"condition": "entity_properties", "entity": "this",
         "predicate": {"location": {"position": {"y": {"min": 60}}}}}))
    return each_pig("if predicate bench:pig run tag @s add found")(folder, count)


def packtests(folder: Path, count: int) -> list[Word]:
    manifest(folder, [])
    for n in range(count):
        write(folder, f"test/t{n}.mcfunction",
              "summon pig ~ ~ ~\nsetblock ~ ~ ~ stone\nassert entity @e[type=pig,dx=0]\n")
        write(folder, f"function/f{n}.mcfunction", f"say {n}\n")
    return ["test", folder / "pack"]


def functions(folder: Path, count: int) -> list[Word]:
    for n in range(count):
        write(folder, f"function/f{n}.mcfunction", f"data modify storage bench:s n set value {n}\n")
    write(folder, "tags/function/all.json",
          json.dumps({"values": [f"bench:f{n}" for n in range(count)]}))
    return test(folder, ["function #bench:all"],
                [{"storage": {"id": "bench:s", "path": "n", "equals": count - 1}}])


JOBS = [
    Job("distance= by each entity", 5000,
        each_pig("if entity @e[distance=0.1..2.5] run tag @s add found")),
    Job("dx= by each entity", 5000, each_pig("run tag @e[dx=1,dz=1] add found")),
    Job("@n by each entity", 5000, each_pig("if entity @n[distance=0.1..] run tag @s add found")),
    Job("the nearest five, and a move, by each", 5000, moves),
    Job("kill @e[type=pig,limit=1] for each pig", 5000, kills),
    Job("a reset for each holder and objective", 5000, resets),
    Job("an assertion for each entity", 3000, entity_assertions),
    Job("an assertion for each output", 3000, output_assertions),
    Job("loot rolls", 5000, loot_rolls),
    Job("a predicate for each entity", 5000, predicates),
    Job("PackTest tests", 300, packtests),
    Job("functions loaded and called", 1000, functions),
]
