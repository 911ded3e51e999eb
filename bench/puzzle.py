"""Makes mosaic puzzles with typing errors, and scores what `dejaboard mosaic --json` makes of one."""

import random
import re
from dataclasses import dataclass
from typing import Any

PIECES = "KQRBNPkqrbnp"
FILLS = {"G": "lightGray", "g": "darkGray", "R": "lightRed", "r": "darkRed"}
RING = [at for at in range(64) if at // 8 in (0, 7) or at % 8 in (0, 7)]
CENTRE = [27, 28, 35, 36]

Place = tuple[int, int]


@dataclass
class Tile:
    frequency: int
    squares: str  # from a8 along the ranks, with . for an empty square
    fill: str

    def lefen(self) -> str:
        ranks = "/".join(self.squares[at : at + 8] for at in range(0, 64, 8))
        return re.sub(r"\.+", lambda run: str(len(run[0])), ranks) + f"/{self.fill}/-1"


def squares_of(text: str) -> str:
    """Returns the 64 squares of a FEN, a LEFEN or a PPN. A choice such as [QR] becomes *."""
    ranks = "".join(re.sub(r"\[.*?\]", "*", text).split("/")[:8])
    return re.sub(r"[1-8]", lambda digit: "." * int(digit[0]), ranks).replace("-", ".")


def ring_of(squares: str) -> str:
    return "".join(squares[at] for at in RING)


def make_puzzle(columns: int, rows: int, chance: random.Random) -> dict[Place, Tile]:
    height, width = 7 * rows + 1, 7 * columns + 1
    plane = [["R"] * width]
    plane += [["R", *chance.choices(PIECES, k=width - 2), "R"] for _ in range(height - 2)]
    plane += [["R"] * width]
    frequencies = chance.sample(range(1, rows * columns + 1), rows * columns)
    tiles = {}
    for number, frequency in enumerate(frequencies):
        row, column = divmod(number, columns)
        squares = ["."] * 64
        for at in RING:
            squares[at] = plane[7 * row + at // 8][7 * column + at % 8]
        centre = chance.choice(PIECES + "." * 12)
        for at in CENTRE:
            squares[at] = centre
        tiles[row, column] = Tile(frequency, "".join(squares), chance.choice(list(FILLS)))
    return tiles


def turned(squares: str) -> str:
    return "".join(squares[(7 - at % 8) * 8 + at // 8] for at in range(64))


def typed(tile: Tile, places: int, chance: random.Random) -> Tile:
    """The tile as somebody enters it. Half the slips take a bishop for a pawn or the reverse."""
    squares, frequency, fill = list(tile.squares), tile.frequency, tile.fill
    slips = chance.choices([0, 1, chance.randint(2, 6)], [88, 9, 3])[0]
    for at in chance.sample(RING, slips):
        alike = [other for other in RING if squares[other] in "BPbp"]
        if alike and chance.random() < 0.5:
            at = chance.choice(alike)
            squares[at] = squares[at].translate(str.maketrans("BPbp", "PBpb"))
        else:
            squares[at] = chance.choice(PIECES)
    if chance.random() < 0.02:
        frequency = chance.randint(1, places)
    if chance.random() < 0.03:
        fill = chance.choice(list(FILLS))
    whole = chance.choices(["".join(squares), turned("".join(squares)), "." * 64], [945, 5, 50])[0]
    return Tile(frequency, whole, fill)


def submissions(tiles: dict[Place, Tile], chance: random.Random, absent: float = 0.01) -> list[Tile]:
    """Returns one to seven submissions of each tile, shuffled. The share `absent` of the tiles get none."""
    entries = [
        typed(tile, len(tiles), chance)
        for tile in tiles.values()
        if chance.random() >= absent
        for _ in range(chance.randint(1, 7))
    ]
    chance.shuffle(entries)
    return entries


def table(entries: list[Tile]) -> str:
    cell = {piece: piece.upper() + ("w" if piece.isupper() else "b") for piece in PIECES} | {".": ""}
    return "id\tfrequency\tboard\tfill\n" + "".join(
        f"s{number}\t{entry.frequency}\t{','.join(map(cell.__getitem__, entry.squares))}\t{FILLS[entry.fill]}\n"
        for number, entry in enumerate(entries)
    )


@dataclass
class Score:
    placed: int
    right_rings: int  # as a tile or as a hole's pattern
    misplaced: int  # more than six squares from the ring that belongs there


def score(result: dict[str, Any], tiles: dict[Place, Tile]) -> Score:
    def errors(entry: dict[str, Any], field: str) -> int:
        true = ring_of(tiles[entry["row"], entry["column"]].squares)
        return sum(a != b for a, b in zip(ring_of(squares_of(entry[field])), true))

    in_tiles = [errors(tile, "lefen") for tile in result["tiles"]]
    in_holes = [errors(hole, "ppn") for hole in result["holes"]]
    return Score(len(in_tiles), (in_tiles + in_holes).count(0), sum(count > 6 for count in in_tiles))
