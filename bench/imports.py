"""Imports, beside Scoutfish building its index and pgn-extract checking every move."""

import json
import shutil
import statistics
from pathlib import Path
from typing import Optional

import peers
from dumps import write_dump
from measure import Run, figure, median_run, print_table, run
from setting import Setting, size_of

DUMP_GAMES = 200_000
ROUNDS = 3


def fresh_import(setting: Setting) -> Run:
    shutil.rmtree(setting.library, ignore_errors=True)
    return run(setting.command("import", setting.pgn, "--json"))


def import_rows(setting: Setting, plain: Path, imports: list[tuple[str, Path, list[str]]]) -> list[list[str]]:
    """Each of `imports` is a label, a file with the games of `plain`, and flags. Scoutfish reads `plain`."""
    library, theirs = setting.scratch / "imported", []
    ours: dict[str, list[Run]] = {label: [] for label, _, _ in imports}
    sizes = {}
    # In turns, so that a busy spell of the machine slows both.
    for _ in range(ROUNDS):
        for label, source, flags in imports:
            ours[label].append(run(setting.command("import", source, "--json", *flags, library=library)))
            sizes[label] = size_of(library)
            shutil.rmtree(library)
        if setting.scoutfish:
            theirs.append(peers.scoutfish_make(setting.scoutfish, plain))
    rows = []
    for label, runs in ours.items():
        middle = median_run(runs)
        games = json.loads(middle.output)["added"]
        peer = [statistics.median(theirs) / divisor for divisor in (1000, middle.ms)] if theirs else []
        cells = [figure(each) for each in (sizes[label] / games, middle.ms / 1000, *peer)]
        rows.append([label, f"{games:,}", *cells, *([] if peer else ["", ""])])
    return rows


def time_imports(setting: Setting, sample: Optional[Path]) -> None:
    rows = import_rows(setting, setting.pgn, [("The corpus", setting.pgn, [])])
    if sample:
        plain, compressed = (
            write_dump(sample, DUMP_GAMES, setting.scratch / name) for name in ("dump.pgn", "dump.pgn.zst")
        )
        rows += import_rows(
            setting,
            plain,
            [
                ("The dump, which has clock times", plain, []),
                ("The dump with `--lean`", plain, ["--lean"]),
                ("The compressed dump with `--lean`", compressed, ["--lean"]),
            ],
        )
    print_table(["Import", "Games", "Bytes a game", "Seconds", "Scoutfish's seconds", "Times as fast"], rows)
    if setting.pgn_extract:
        seconds = peers.pgn_extract_read(setting.pgn_extract, setting.pgn) / 1000
        print(f"\n`pgn-extract -r` reads the corpus in {figure(seconds)} seconds.")
