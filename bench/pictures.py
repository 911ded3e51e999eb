"""How well pictures are read: real ones beside fenshot, and the corpus's positions in unfamiliar pieces."""

import csv
import json
import statistics
from collections.abc import Sequence
from pathlib import Path
from random import Random
from typing import Any

from measure import figure, print_table, repeat, run
from PIL import Image, ImageDraw, ImageFilter
from setting import Setting

GROUPS = {"screen": "Screenshots", "book": "Book diagrams", "photo": "Photographs"}
THEMES = [("#f0d9b5", "#b58863"), ("#ebecd0", "#739552"), ("#dee3e6", "#8ca2ad"), ("#ffffff", "#a9a9a9")]
POSITIONS = 300


def objects(setting: Setting, *words: object) -> list[dict[str, Any]]:
    return [json.loads(line) for line in run(setting.command(*words, "--format=json")).output.splitlines()]


def share(outcomes: Sequence[bool]) -> str:
    return f"{sum(outcomes)} of {len(outcomes)}"


def judge_pictures(setting: Setting, folder: Path) -> None:
    """The reader was tuned on the first picture of truth.tsv and every second one after it."""
    with (folder / "truth.tsv").open(newline="") as file:
        truth = list(csv.DictReader(file, delimiter="\t"))
    readings = [objects(setting, "scan", folder / row["file"])[:1] for row in truth]
    is_right = [
        any((board["fen"], board["bottom"]) == (row["fen"], row["bottom"]) for board in boards)
        for row, boards in zip(truth, readings)
    ]
    table = []
    for group, name in GROUPS.items():
        cells = [name]
        for half in (1, 0):
            chosen = [at for at, row in enumerate(truth) if row["group"] == group and at % 2 == half]
            cells += [
                share([is_right[at] for at in chosen]),
                share([truth[at]["peer"] == "right" for at in chosen]),
            ]
        table.append(cells)
    print_table(["Pictures", "Held out", "fenshot", "Seen in tuning", "fenshot"], table)


def draw(fen: str, pieces: Path, square: int, random: Random) -> Image.Image:
    board = Image.new("RGB", (8 * square, 8 * square))
    colours = random.choice(THEMES)
    letters = "".join("-" * int(each) if each.isdigit() else each for each in fen.split()[0] if each != "/")
    for at, letter in enumerate(letters[:: random.choice([1, -1])]):
        x, y = at % 8 * square, at // 8 * square
        ImageDraw.Draw(board).rectangle((x, y, x + square, y + square), colours[(at + at // 8) % 2])
        if letter != "-":
            file = pieces / f"{'w' if letter.isupper() else 'b'}{letter.upper()}.webp"
            piece = Image.open(file).convert("RGBA").resize((square, square), Image.Resampling.LANCZOS)
            board.paste(piece, (x, y), piece)
    return board


def on_a_page(board: Image.Image, size: tuple[int, int], random: Random) -> Image.Image:
    page = Image.new("RGB", size, random.choice(["#161512", "#312e2b", "#edebe9"]))
    page.paste(board, (random.randint(0, size[0] - board.width), random.randint(0, size[1] - board.height)))
    return page


def middlegame(setting: Setting, games: int, random: Random) -> str:
    game = objects(setting, "find", "", "--length=30-", "--limit=1", "--offset", random.randrange(games))[0]
    return run(setting.command("show", game["id"], "--ply", random.randint(30, 55), "--format=fen")).output


def judge_unseen_pieces(setting: Setting, sets: Sequence[Path]) -> None:
    random = Random(1)
    games = int(run(setting.command("find", "", "--length=30-", "--count")).output)
    file = setting.scratch / "picture.jpg"
    read, found = [], []
    for number in range(POSITIONS):
        fen = middlegame(setting, games, random).split()[0]
        board = draw(fen, sets[number % len(sets)], random.randint(32, 72), random)
        page = on_a_page(board, (board.width + 200, board.height + 80), random)
        page.filter(ImageFilter.GaussianBlur(random.uniform(0.5, 1.5))).save(
            file, quality=random.randint(25, 70)
        )
        boards = objects(setting, "scan", file)
        read.append(bool(boards) and boards[0]["fen"] == fen)
        hits = objects(setting, "find", "--picture", file, "--limit=1") if boards else []
        # A few positions arose in several games, and any of those is right.
        found.append(bool(hits) and hits[0]["fen"].split()[0] == fen)
    screenshot = setting.scratch / "screenshot.png"
    on_a_page(draw(fen, sets[0], 110, random), (1920, 1080), random).save(screenshot)
    milliseconds = statistics.median(repeat(setting.command("scan", screenshot), 5).ms for _ in range(3))
    print_table(
        ["Unfamiliar pieces", "Result"],
        [
            ["All 64 squares and the side are right", share(read)],
            ["`find --picture` lists the game first", share(found)],
            ["`dejaboard scan` of a 1080p PNG, from start to exit", f"{figure(milliseconds)} ms"],
        ],
    )
