"""Large forks for the benchmark, with records of about 1.3 KB, as the mod would write them."""
import hashlib
import json
import random
import struct
import uuid
from dataclasses import dataclass, replace
from enum import Enum
from pathlib import Path

KINDS = ["minecraft:pig", "minecraft:cow", "minecraft:sheep", "minecraft:zombie"]
ATTRIBUTES = ["movement_speed", "follow_range", "max_health", "armor", "step_height"]
SPREAD = 500  # blocks from the origin
STEADY_TAGS = (
    '"AbsorptionAmount":0.0f,"Air":300s,"Brain":{"memories":{}},"CanPickUpLoot":0b,'
    '"DeathTime":0s,"FallFlying":0b,"Fire":-1s,"HurtTime":0s,"Invulnerable":0b,"LeftHanded":0b,'
    '"OnGround":1b,"PersistenceRequired":1b,"PortalCooldown":0,"fall_distance":0.0d,'
    '"Tags":["bench","herd"],"drop_chances":{"head":0.085f,"mainhand":0.085f},'
    '"equipment":{"head":{"id":"minecraft:iron_helmet","count":1}},"attributes":['
    + ",".join(f'{{"id":"minecraft:{name}","base":0.25d}}' for name in ATTRIBUTES) + "]"
).replace('"', '\\"')


class Change(Enum):
    """How a run differs from the one that Change.NONE gives for the same count."""
    NONE = "none"
    ONE_PERCENT = "one-percent"  # every hundredth entity is moved and hurt
    ALL_MOVED = "all-moved"


@dataclass
class Entity:
    id: uuid.UUID
    kind: str
    x: float
    z: float
    yaw: float
    health: float = 10.0


def invent(chance: random.Random) -> Entity:
    return Entity(uuid.UUID(int=chance.getrandbits(128), version=4), chance.choice(KINDS),
                  chance.uniform(-SPREAD, SPREAD), chance.uniform(-SPREAD, SPREAD),
                  round(chance.uniform(0, 360), 3))


def altered(entity: Entity, order: int, change: Change) -> Entity:
    if change is Change.ALL_MOVED:
        return replace(entity, x=entity.x + 0.25)
    if change is Change.ONE_PERCENT and order % 100 == 0:
        return replace(entity, x=entity.x + 0.5, health=9.0)
    return entity


def line(entity: Entity, order: int) -> str:
    words = ",".join(map(str, struct.unpack(">4i", entity.id.bytes)))
    x, z, fall = repr(entity.x), repr(entity.z), "-0.0784000015258789"
    return (
        f'{{"order":{order},"uuid":"{entity.id}","type":"{entity.kind}","entityId":{order + 1},'
        f'"pos":[{x},64.0,{z}],"vel":[0.0,{fall},0.0],"yaw":{entity.yaw},"pitch":0.0,'
        rf'"nbt":"{{\"UUID\":[I;{words}],\"Pos\":[{x}d,64.0d,{z}d],\"Health\":{entity.health}f,'
        rf'\"Motion\":[0.0d,{fall}d,0.0d],\"Rotation\":[{entity.yaw}f,0.0f],{STEADY_TAGS}}}",'
        '"passengers":[],"restorable":true}\n')


def write(folder: Path, count: int, change: Change = Change.NONE) -> Path:
    """The same arguments give the same bytes, so a fork that is there already is kept."""
    fork = folder / f"fork-{count}-{change.value}"
    if (fork / "meta.json").exists():
        return fork
    fork.mkdir(parents=True, exist_ok=True)
    chance, digest = random.Random(1), hashlib.sha256()
    with open(fork / "entities.jsonl", "w", encoding="utf-8") as records:
        for order in range(count):
            entity = altered(invent(chance), order, change)
            records.write(line(entity, order))
            digest.update(f"{':' if order else ''}{entity.id}".encode())
    (fork / "meta.json").write_text(json.dumps({
        "protocol": 1, "minecraft": "26.2", "tick": 1000, "dimension": "minecraft:overworld",
        "radius": 0.0, "entities": count, "orderHash": digest.hexdigest()[:16]}))
    return fork
