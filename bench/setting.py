"""What every part of the benchmark is given."""

import csv
import re
from dataclasses import dataclass
from pathlib import Path
from typing import Optional

from measure import PROGRAM, Run


@dataclass
class Query:
    name: str
    ppn: str
    games: Optional[int]

    def names_only_pieces(self) -> bool:
        return not re.search(r"[^KQRBNPkqrbnp?/]", self.ppn)


@dataclass
class Setting:
    pgn: Path
    scratch: Path
    queries: list[Query]
    threads: int
    scoutfish: Optional[Path]
    pgn_extract: Optional[str]

    @property
    def library(self) -> Path:
        """Holds the games of `pgn`."""
        return self.scratch / "library"

    def command(
        self, *words: object, library: Optional[Path] = None, program: Path = PROGRAM
    ) -> list[object]:
        return [program, "--library", library or self.library, "--threads", self.threads, *words]


def read_queries(path: Path) -> list[Query]:
    with path.open(newline="") as file:
        rows = list(csv.DictReader(file, delimiter="\t"))
    return [
        Query(row["name"], row["pattern"], int(row["games"]) if row.get("games") else None) for row in rows
    ]


def search_ms(search: Run) -> float:
    """Reads the time from the line that --stats prints."""
    return float(re.findall(r"in ([\d.]+) ms", search.errors)[0])


def size_of(library: Path) -> int:
    return sum(file.stat().st_size for file in library.rglob("*") if file.is_file())
