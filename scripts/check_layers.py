"""Checks what the build cannot: that POSIX headers stay in src/platform, and that no modules (a header
with its source file) include each other in a circle."""

import graphlib
import re
import sys
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
POSIX_HEADER = re.compile(
    r"^#include <((?:sys|arpa|netinet)/\w+|dirent|dlfcn|fcntl|iconv|malloc|netdb|poll|pthread|c?signal|spawn|unistd)(?:\.h)?>",
    re.M,
)


def sources() -> dict[Path, str]:
    """By the names that they are included by."""
    return {
        path.relative_to(ROOT / top): path.read_text()
        for top in ("src", "apps", "include")
        for path in sorted((ROOT / top).rglob("*.[ch]pp"))
    }


def circles(files: dict[Path, str]) -> list[str]:
    modules = graphlib.TopologicalSorter[str]()
    for path, text in files.items():
        own = str(path.parent / path.name.partition(".")[0])
        modules.add(own, *set(re.findall(r'^#include "(.*)\.hpp"', text, re.M)) - {own})
    try:
        modules.prepare()
    except graphlib.CycleError as circle:
        return ["these include each other: " + ", ".join(circle.args[1])]
    return []


def main() -> int:
    files = sources()
    faults = [
        f"{path}: only platform/ may include {header}"
        for path, text in files.items()
        if path.parts[0] != "platform"
        for header in POSIX_HEADER.findall(text)
    ] + circles(files)
    for fault in faults:
        print(fault, file=sys.stderr)
    return 1 if faults else 0


if __name__ == "__main__":
    sys.exit(main())
