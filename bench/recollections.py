"""How often a recollection of a famous game finds it among the masters."""

import csv
import json
import statistics
import urllib.request
from pathlib import Path
from typing import Any, Sequence

from measure import print_table
from serving import serve
from setting import Setting

OWN = Path(__file__).with_name("recollections.tsv")


def requests_for(row: dict[str, str], number: int) -> dict[str, dict[str, Any]]:
    pieces = {"pattern": row["pattern"], "near": True, "limit": 10}
    with_move = {**pieces, "move": row["move"]}
    surname = row["black" if row["move"].startswith("...") else "white"].split()[-1]
    year = int(row["year"]) + (3 if number % 2 else -3)
    return {
        "the pieces": pieces,
        "and the move": with_move,
        "and the mover's surname, and a year three off": {**with_move, "player": surname, "around": year},
    }


def judge_recollections(setting: Setting, files: Sequence[Path]) -> None:
    rows = []
    with serve(setting.library, setting.threads) as server:
        for file in files:
            with file.open(newline="") as lines:
                recalled = list(csv.DictReader(lines, delimiter="\t"))
            outcomes: dict[str, list[tuple[bool, bool, float]]] = {}
            for number, row in enumerate(recalled):
                for clues, request in requests_for(row, number).items():
                    address = f"http://127.0.0.1:{server.port}/api/v1/search"
                    with urllib.request.urlopen(address, json.dumps(request).encode()) as response:
                        answer = json.load(response)
                    ids = [hit["id"] for hit in answer["hits"]]
                    outcome = (ids[:1] == [row["id"]], row["id"] in ids, answer["search_ms"])
                    outcomes.setdefault(clues, []).append(outcome)
            for clues, found in outcomes.items():
                first, in_ten, times = zip(*found)
                shares = [f"{statistics.mean(each):.0%}" for each in (first, in_ten)]
                rows.append([file.name, str(len(found)), clues, *shares, f"{statistics.median(times):.1f}"])
    print_table(["File", "Recollections", "Clues", "First", "In ten", "Median ms"], rows)
