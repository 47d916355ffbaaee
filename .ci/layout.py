#!/usr/bin/env python3
"""Checks the layout of src/ and ui/ against the rules in mcfork-internals(7).

1. A file includes only headers of its own layer and of the layers before it in .ci/layers.
2. A function is defined in the .c file that has the name of the header that declares it.
3. No two types in headers have the same name.
"""
import re
import sys
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from fnmatch import fnmatch
from pathlib import Path

INCLUDE = re.compile(r'^#\s*include\s*["<]([^">]+)[">]', re.M)
CURSES = re.compile(r"(ncursesw/)?(n?curses|term)\.h")
CURSES_HOME = "ui/term/terminal.c"
# A header declares a function by its prototype, or by a function type as in "form_fn a, b;".
PROTOTYPE = re.compile(r"^(?!static|typedef)[a-z][^;{}()#=]*?\b([a-z]\w*)\(", re.M)
BY_TYPE = re.compile(r"^\w+_fn ([\w,\s]+);", re.M)
# clang-format puts the brace that opens a function on a line of its own.
DEFINITION = re.compile(r"^(?!static)[a-z][^;{}()#=]*?\b([a-z]\w*)\([^;{}]*\)\n\{$", re.M)
TYPE = re.compile(r"^(?:struct|enum|union) (\w+) \{", re.M)
COMMENT = re.compile(r"/\*.*?\*/", re.S)


@dataclass
class Layer:
    """One line of .ci/layers."""

    patterns: list[str]
    forbidden: list[str]


def read_layers() -> list[Layer]:
    layers = []
    for line in Path(".ci/layers").read_text().splitlines():
        patterns, _, forbidden = line.partition("#")[0].partition(" never ")
        if patterns.strip():
            layers.append(Layer(patterns.split(), forbidden.split()))
    return layers


def rank_of(path: str, layers: list[Layer]) -> int | None:
    """The place of the layer that has the longest pattern for this path."""
    found = [(len(pattern), rank) for rank, layer in enumerate(layers)
             for pattern in layer.patterns if fnmatch(path, pattern)]
    return max(found)[1] if found else None


def check_includes(sources: dict[str, str]) -> Iterator[str]:
    layers = read_layers()
    for path, text in sources.items():
        rank = rank_of(path, layers)
        if rank is None:
            yield f"{path}: it is in no layer of .ci/layers"
            continue
        for name in INCLUDE.findall(text):
            header = name if name in sources else f"src/{name}"
            if CURSES.fullmatch(name) and path != CURSES_HOME:
                yield f"{path}: only {CURSES_HOME} may include curses"
            if header not in sources:
                continue
            if (rank_of(header, layers) or 0) > rank:
                yield f"{path}: it includes {name}, which is in a later layer"
            if any(fnmatch(header, pattern) for pattern in layers[rank].forbidden):
                yield f"{path}: it includes {name}, which its layer must not know"


def declared_in(header: str) -> set[str]:
    by_type = " ".join(BY_TYPE.findall(header))
    return {*PROTOTYPE.findall(header), *re.findall(r"\w+", by_type)}


def check_definitions(sources: dict[str, str]) -> Iterator[str]:
    headers = {name: path for path, text in sources.items() if path.endswith(".h")
               for name in declared_in(text)}
    for path, text in sources.items():
        for name in DEFINITION.findall(text):
            if name in headers and headers[name][:-1] != path[:-1]:
                yield f"{path}: it defines {name}, which {headers[name]} declares"


def check_type_names(sources: dict[str, str]) -> Iterator[str]:
    homes = defaultdict(list)
    for path, text in sources.items():
        if path.endswith(".h"):
            for name in TYPE.findall(text):
                homes[name].append(path)
    for name, paths in homes.items():
        if len(paths) > 1:
            yield f"{' and '.join(paths)}: each has a type called {name}"


def main() -> int:
    sources = {str(path): COMMENT.sub("", path.read_text())
               for folder in ("src", "ui") for path in sorted(Path(folder).rglob("*.[ch]"))}
    faults = [*check_includes(sources), *check_definitions(sources), *check_type_names(sources)]
    for fault in faults:
        print(fault, file=sys.stderr)
    return 1 if faults else 0


if __name__ == "__main__":
    sys.exit(main())
