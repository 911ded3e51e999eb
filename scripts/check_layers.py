"""Fails if a file under src/ includes a layer that src/CMakeLists.txt does not put below it, or if
modules (a header with its source file) include each other in a circle."""

import graphlib
import re
import sys
from pathlib import Path

SOURCE = Path(__file__).resolve().parent.parent / "src"


def allowed_includes() -> dict[str, set[str]]:
    allowed = {"system": {"system"}}
    for name, rest in re.findall(
        r"^add_layer\((\w+)([^)]*)\)", (SOURCE / "CMakeLists.txt").read_text(), re.M
    ):
        below = rest.partition("USES")[0].split()[1:]
        allowed[name] = {name}.union(*(allowed[layer] for layer in below))
    return allowed


def circles() -> list[str]:
    modules = graphlib.TopologicalSorter[str]()
    for path in SOURCE.glob("*/*.[ch]pp"):
        own = f"{path.parent.name}/{path.stem}"
        modules.add(own, *set(re.findall(r'^#include "(.*)\.hpp"', path.read_text(), re.M)) - {own})
    try:
        modules.prepare()
    except graphlib.CycleError as circle:
        return ["these include each other: " + ", ".join(circle.args[1])]
    return []


def main() -> int:
    allowed = allowed_includes()
    faults = [
        f"{path}: {path.parent.name} may not include {layer}"
        for path in sorted(SOURCE.glob("*/*.[ch]pp"))
        for layer in re.findall(r'^#include "(\w+)/', path.read_text(), re.M)
        if layer not in allowed[path.parent.name]
    ] + circles()
    for fault in faults:
        print(fault, file=sys.stderr)
    return 1 if faults else 0


if __name__ == "__main__":
    sys.exit(main())
