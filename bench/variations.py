"""How repertoires of growing size are stored and searched, and how quickly clocks are."""

import json
import re
import time
from itertools import islice
from pathlib import Path
from typing import Iterator, Optional

from dumps import write_dump
from imports import DUMP_GAMES
from measure import figure, print_table, run
from searches import OUTPOST, PLAUSIBLE
from serving import serve
from setting import Setting, size_of

LINES = (500, 5_000, 50_000)
PLIES = 30

Tree = dict[str, "Tree"]


def openings_in(pgn: Path) -> Iterator[tuple[str, ...]]:
    """The different beginnings of the corpus's games."""
    seen = set()
    for text in re.split(r"\n\s*\n", pgn.read_text(errors="replace")):
        moves = tuple(re.findall(r"[KQRBNOa-h][\w=-]+", text[:400])[:PLIES]) if text.startswith("1.") else ()
        if len(moves) == PLIES and "{" not in text and moves not in seen:
            seen.add(moves)
            yield moves


def movetext(tree: Tree) -> str:
    if not tree:
        return ""
    (first, rest), *others = tree.items()
    return (
        " ".join([first, *(f"({movetext({move: after})})" for move, after in others), movetext(rest)]) + "\n"
    )


def write_repertoire(path: Path, lines: list[tuple[str, ...]]) -> Path:
    tree: Tree = {}
    for line in lines:
        node = tree
        for move in line:
            node = node.setdefault(move, {})
    path.write_text(f'[Event "Repertoire"]\n\n{" ".join(movetext(tree).split())} *\n')
    return path


def time_repertoires(setting: Setting) -> None:
    openings, rows = list(islice(openings_in(setting.pgn), max(LINES))), []
    for count in LINES:
        library = setting.scratch / f"repertoire-{count}"
        pgn = write_repertoire(setting.scratch / "repertoire.pgn", openings[:count])
        imported = run(setting.command("import", pgn, library=library))
        with serve(library, setting.threads) as server:
            requests: list[dict[str, object]] = [
                {"pattern": OUTPOST},
                {"pattern": "1.e4 c5", "summary": True},
                {"pattern": PLAUSIBLE, "near": True},
            ]
            times = [server.time_search({**request, "variations": True}, 7).ms for request in requests]
            game = server.ask("search", {"pattern": ""})["hits"][0]["id"]
            started = time.perf_counter()
            tree = server.ask_text(f"/api/v1/games/{game}")
            times.append(1000 * (time.perf_counter() - started))
        sizes = [figure(size / 1e6) for size in (pgn.stat().st_size, size_of(library / "segments"))]
        rows.append(
            [f"{len(json.loads(tree)['variations']) + 1:,}", *sizes, *map(figure, [imported.ms, *times])]
        )
    header = [
        "Lines",
        "PGN, MB",
        "Stored, MB",
        "Import, ms",
        "Pieces, ms",
        "Explorer, ms",
        "`--near`, ms",
        "The whole tree as JSON, ms",
    ]
    print_table(header, rows)


def time_notes(setting: Setting, sample: Path) -> None:
    library, dump = setting.scratch / "clocks", setting.scratch / "clocks.pgn"
    write_dump(sample, DUMP_GAMES, dump)
    run(setting.command("import", dump, library=library))
    requests = {
        "`clock(white) < 10`": {"where": "clock(white) < 10"},
        "`mate and clock(white) < 3`": {"where": "mate and clock(white) < 3"},
        "`--move '*??'`": {"move": "*??"},
    }
    with serve(library, setting.threads) as server:
        timings = {label: server.time_search(request, 7) for label, request in requests.items()}
    print_table(
        ["In the dump", "Games", "ms"],
        [[label, f"{each.total:,}", figure(each.ms)] for label, each in timings.items()],
    )


def time_variations(setting: Setting, dump_sample: Optional[Path]) -> None:
    time_repertoires(setting)
    if dump_sample:
        time_notes(setting, dump_sample)
