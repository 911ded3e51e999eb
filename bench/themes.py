"""Compares the motifs with the themes of Lichess's puzzles."""

import json
import re
from pathlib import Path

from measure import print_table, run
from setting import Setting

THEMES = {
    "smothered-mate": "smotheredMate",
    "back-rank-mate": "backRankMate",
    "arabian-mate": "arabianMate",
    "anastasia-mate": "anastasiaMate",
    "hook-mate": "hookMate",
    "dovetail-mate": "dovetailMate",
    "opera-mate": "operaMate",
    "boden-mate": "bodenMate",
    "double-bishop-mate": "doubleBishopMate",
    "discovered-check": "discoveredCheck",
    "double-check": "doubleCheck",
    "skewer": "skewer",
    "sacrifice": "sacrifice",
    "fork": "fork",
    "pin": "pin",
    "trapped-piece": "trappedPiece",
    "deflection": "deflection",
    "underpromotion": "underPromotion",
    "en-passant": "enPassant",
    "rook-endgame": "rookEndgame",
    "pawn-endgame": "pawnEndgame",
    "queen-endgame": "queenEndgame",
}


def with_solvers(pgn: str) -> str:
    """Names the solver, who moves second and whom a theme describes. Unique names prevent duplicates."""
    return re.sub(
        r'\[FEN "\S+ ([wb])',
        lambda found: f'[{"Black" if found[1] == "w" else "White"} "solver {found.start()}"]\n{found[0]}',
        pgn,
    )


def judge_motifs(setting: Setting, puzzles: Path) -> None:
    pgn, library = puzzles.read_text(), setting.scratch / "puzzles"
    labels = dict(re.findall(r'\[Event "(.*)"\]\s*\[Themes "(.*)"\]', pgn))
    run(setting.command("import", "-", library=library), with_solvers(pgn))
    rows = []
    for motif, theme in THEMES.items():
        labelled = {puzzle for puzzle, themes in labels.items() if theme in themes.split()}
        solver = ["--side", "mine", "--player", "solver"]
        hits = run(setting.command("find", "--motif", motif, *solver, "--format=json", library=library))
        found = {json.loads(line)["event"] for line in hits.output.splitlines()}
        shares = [f"{len(found & labelled) / max(len(whole), 1):.0%}" for whole in (labelled, found)]
        rows.append([f"`{motif}`", str(len(labelled)), *shares])
    print_table(["Motif", "Puzzles with the theme", "Recall", "Precision"], rows)
