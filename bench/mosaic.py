"""Speed and accuracy of `dejaboard mosaic` on generated puzzles."""

import json
import random

import puzzle
from measure import print_table, repeat
from setting import Setting


def time_mosaic(setting: Setting) -> None:
    rows = []
    for columns, height in ((40, 25), (100, 100), (400, 250)):
        chance = random.Random(columns)
        tiles = puzzle.make_puzzle(columns, height, chance)
        path = setting.scratch / "puzzle.tsv"
        path.write_text(puzzle.table(puzzle.submissions(tiles, chance)))
        solved = repeat(setting.command("mosaic", path, "--size", f"{columns}x{height}", "--json"), 3)
        score = puzzle.score(json.loads(solved.output), tiles)
        rows.append(
            [
                f"{columns}x{height}",
                f"{score.right_rings / len(tiles):.1%}",
                str(score.misplaced),
                f"{solved.ms / 1000:.2f}",
            ]
        )
    print_table(["Generated puzzle", "Right rings", "Misplaced", "Seconds"], rows)
