"""Asking Scoutfish and pgn-extract the questions that Dejaboard is asked."""

import re
import shutil
import statistics
from dataclasses import dataclass
from pathlib import Path
from typing import Optional

from measure import run
from setting import Query


@dataclass
class Answer:
    games: int
    ms: float


def scoutfish_make(binary: Path, pgn: Path) -> float:
    return run([binary, "make", pgn]).ms


def scoutfish_find(binary: Path, pgn: Path, asked: Query, threads: int) -> Optional[Answer]:
    """The search time that it reports, as the median of three. It can only ask for pieces."""
    if not asked.names_only_pieces():
        return None
    board = re.sub(r"\?+", lambda unknown: str(len(unknown.group())), asked.ppn)
    query = f'scout {pgn.with_suffix(".scout")} {{ "sub-fen": "{board}" }}\n'
    output = run([binary], f"setoption name threads value {threads}\n{query * 3}quit\n").output
    times = [int(ms) for ms in re.findall(r'"processing time \(ms\)": (\d+)', output)]
    return Answer(int(re.findall(r'"match count": (\d+)', output)[0]), statistics.median(times))


def pgn_extract_binary() -> Optional[str]:
    return shutil.which("pgn-extract") or shutil.which("pgn-extract", path="/usr/games")


def pgn_extract_read(binary: str, pgn: Path) -> float:
    """It keeps no index, so its nearest thing to an import is checking every move."""
    return run([binary, "-s", "--quiet", "-r", pgn]).ms


def pgn_extract_find(binary: str, pgn: Path, ppn: str) -> Optional[Answer]:
    if "[" in ppn:
        return None
    criteria, found = pgn.with_name("criteria.txt"), pgn.with_name("found.pgn")
    criteria.write_text(f'FENPattern "{ppn.translate(str.maketrans("-0Oo", "_!Aa"))}"\n')
    ms = run([binary, "-s", "--quiet", f"-t{criteria}", f"-o{found}", pgn]).ms
    with found.open("rb") as games:
        return Answer(sum(line.startswith(b"[Event ") for line in games), ms)
