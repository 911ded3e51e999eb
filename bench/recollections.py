"""How often a recollection of a famous game finds it. Use a file that the costs were not fitted to."""

import csv
import statistics
from pathlib import Path
from typing import Any

from measure import print_table
from serving import serve
from setting import Setting


def requests_for(row: dict[str, str], number: int) -> dict[str, dict[str, Any]]:
    pieces = {"pattern": row["pattern"], "near": True, "limit": 10}
    with_move = {**pieces, "move": row["move"]}
    surname = row["black" if row["move"].startswith("...") else "white"].split()[-1]
    year = int(row["year"]) + (3 if number % 2 else -3)
    return {
        "The pieces": pieces,
        "The pieces and the key move": with_move,
        "Those, the mover's surname, and a year that is three off": {
            **with_move,
            "player": surname,
            "around": year,
        },
    }


def judge_recollections(setting: Setting, file: Path) -> None:
    with file.open(newline="") as lines:
        recalled = list(csv.DictReader(lines, delimiter="\t"))
    outcomes: dict[str, list[tuple[bool, bool]]] = {}
    with serve(setting.library, setting.threads) as server:
        for number, row in enumerate(recalled):
            for clues, request in requests_for(row, number).items():
                ids = [hit["id"] for hit in server.ask("search", request)["hits"]]
                outcomes.setdefault(clues, []).append((ids[:1] == [row["id"]], row["id"] in ids))
    rows = [
        [clues, str(len(found)), *(f"{statistics.mean(each):.0%}" for each in zip(*found))]
        for clues, found in outcomes.items()
    ]
    print_table(["Clues", "Recollections", "First", "In the first ten"], rows)
