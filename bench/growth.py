"""Whether looking for duplicates costs the same however large the library is."""

import json
import random
from pathlib import Path
from typing import Iterable

from measure import median_run, print_table, repeat, run
from setting import Setting

SIZES = (250_000, 10_000_000)
BATCH = 60_000


def write_games(path: Path, numbers: Iterable[int]) -> Path:
    """Short games, so that the time is that of looking them up."""
    with path.open("w") as file:
        for number in numbers:
            file.write(f'[Link "https://www.chess.com/game/live/{number}"]\n\n1. e4 e5 1-0\n\n')
    return path


def time_recognition(setting: Setting) -> None:
    library, path, held = setting.scratch / "growing", setting.scratch / "batch.pgn", 0

    def import_ms(numbers: Iterable[int], added: int) -> float:
        done = run(setting.command("import", write_games(path, numbers), "--json", library=library))
        if json.loads(done.output)["added"] != added:
            raise SystemExit(f"expected {added} new games: {done.output}")
        return done.ms

    rows = []
    for size in SIZES:
        import_ms(range(held, size), size - held)
        known = sorted(import_ms(random.Random(seed).sample(range(size), BATCH), 0) for seed in range(3))[1]
        held = size + 3 * BATCH
        new = sorted(import_ms(range(at, at + BATCH), BATCH) for at in range(size, held, BATCH))[1]
        rows.append([f"{size:,}", f"{known * 1000 / BATCH:.1f}", f"{new * 1000 / BATCH:.1f}"])
    print_table(["Games in the library", "A duplicate, µs", "A new game, µs"], rows)


def time_shared_games(setting: Setting) -> None:
    library, rows = setting.scratch / "sharing", []
    games = write_games(setting.scratch / "shared.pgn", range(20))
    imports = []
    for count in range(1, 1001):
        imports.append(run(setting.command("import", games, "--as", count, library=library)))
        if count in (10, 1000):
            find = repeat(setting.command("find", "Pe4", "--count", library=library), 11)
            rows.append([f"{count:,}", f"{find.ms:.0f}", f"{median_run(imports[-9:]).ms:.0f}"])
    print_table(["Collections that share 20 games", "`find`, ms", "`import`, ms"], rows)


def time_growth(setting: Setting) -> None:
    time_recognition(setting)
    time_shared_games(setting)
