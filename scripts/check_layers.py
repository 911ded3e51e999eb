"""Checks what the build cannot: that POSIX headers stay in src/platform, that the core includes nothing
native, and that no modules (a header with its source file) include each other in a circle."""

import graphlib
import re
import sys
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
POSIX_HEADER = re.compile(
    r"^#include <((?:sys|arpa|netinet)/\w+|dirent|dlfcn|fcntl|iconv|malloc|netdb|poll|pthread|c?signal|spawn|unistd)(?:\.h)?>",
    re.M,
)


# Every other folder of src/ is native.
CORE = set(
    """base chess notation segment query words search picture vision input collection import accounts mosaic api service
    browser portable""".split()
)
NATIVE_LIBRARY = re.compile(
    r"^#include <(sqlite3\.h|(?:SQLiteCpp|tbb|oneapi|curl|pango|unicode|webp)/.*|(?:cairo|archive|microhttpd|png|turbojpeg).*\.h|thread|future|fstream)>",
    re.M,
)
# Emscripten has iconv too, so the core may call it.
ALLOWED_POSIX = {(Path("input/decoding/transcoder.cpp"), "iconv")}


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


def native_includes_in_the_core() -> list[str]:
    faults = []
    for folder in sorted(CORE):
        for path in sorted((ROOT / "src" / folder).rglob("*.[ch]pp")):
            name, text = path.relative_to(ROOT), path.read_text()
            if path.name.endswith(".module.cpp"):
                faults.append(f"{name}: the core may not load a module")
            native = NATIVE_LIBRARY.findall(text) + [
                header
                for header, top in re.findall(r'^#include "((\w+)/.*)"', text, re.M)
                if top not in CORE and (ROOT / "src" / top).is_dir()
            ]
            faults += [f"{name}: the core may not include {header}" for header in native]
    return faults


def main() -> int:
    files = sources()
    faults = [
        f"{path}: only platform/ may include {header}"
        for path, text in files.items()
        if path.parts[0] != "platform"
        for header in POSIX_HEADER.findall(text)
        if (path, header) not in ALLOWED_POSIX
    ]
    faults += native_includes_in_the_core() + circles(files)
    for fault in faults:
        print(fault, file=sys.stderr)
    return 1 if faults else 0


if __name__ == "__main__":
    sys.exit(main())
