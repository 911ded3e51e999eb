"""How well the sacrifice motif tells sacrifices from other losses of material. Use moves it was not fitted to."""

import csv
import json
from pathlib import Path

from measure import print_table, run
from setting import Setting


def is_found(setting: Setting, game: Path, ply: int) -> bool:
    """Whether the motif holds at that very ply. The games begin with White's first move."""
    move = f"{(ply + 1) // 2}{'.' if ply % 2 else '...'}*"
    hits = run(setting.command("find", "", game, "--motif", "sacrifice", "--move", move, "--format=json"))
    return any(json.loads(line)["ply"] == ply for line in hits.output.splitlines())


def judge_sacrifices(setting: Setting, file: Path) -> None:
    with file.open(newline="") as lines:
        labelled = list(csv.DictReader(lines, delimiter="\t"))
    outcomes: dict[str, list[bool]] = {"yes": [], "no": []}
    game = setting.scratch / "sacrifice.pgn"
    for row in labelled:
        game.write_text(run(setting.command("show", row["id"], "--format=pgn")).output)
        outcomes[row["is_sacrifice"]].append(is_found(setting, game, int(row["ply"])))
    rows = [
        [name, str(len(found)), str(sum(found)), f"{sum(found) / max(len(found), 1):.0%}"]
        for name, found in (("Sacrifices", outcomes["yes"]), ("Other losses of material", outcomes["no"]))
    ]
    print_table(["Moves", "Labelled", "Found by `sacrifice`", "Share"], rows)
