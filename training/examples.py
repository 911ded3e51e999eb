"""Labelled examples for the two networks, cut and scaled as src/vision cuts them from a picture."""

import cv2
import numpy as np
from arrays import SQUARE_IN_TILE, TILE, Dice, Grey, as_bytes, resized
from artwork import LABELS, Artwork
from boards import BOARD, MARGIN, SQUARE, draw_board, write
from wear import compressed, photographed, printed

Examples = tuple[Grey, Grey]
"""Tiles of bytes, and their labels."""


def stretched(picture: Grey) -> Grey:
    """Makes nearly the darkest pixel black and nearly the lightest white, as `stretch_contrast` does."""
    low, high = np.quantile(picture, [0.002, 0.998])
    return (picture - (low + high) / 2) / max(high - low, 0.15) + 0.5


def squares(artwork: Artwork, dice: Dice) -> Examples:
    """The 64 squares of one board."""
    is_print = dice.chance(0.5)
    picture, contents = draw_board(artwork, dice, is_print, not is_print and dice.chance(0.4))
    if is_print:
        picture = printed(picture, dice)
    if dice.chance(0.25):
        picture = photographed(picture, dice)
    full = len(picture)
    picture = compressed(
        picture, round(full * dice.pick([14, 17, 20, 24, 28, 34, 40, 48, 48]) / SQUARE), dice
    )

    # The grid that is found is never quite right, least of all on a curved page.
    picture = resized(picture, round(full * SQUARE_IN_TILE / SQUARE))
    side = 7 * SQUARE_IN_TILE + TILE
    rows, columns = np.mgrid[:side, :side].astype(np.float32) + (len(picture) - side) / 2
    error = dice.pick([0.3, 0.6, 1.3])
    x, y = columns + dice.clouds(side, 3, 3) * error, rows + dice.clouds(side, 3, 3) * error
    flat = stretched(cv2.remap(picture, x, y, cv2.INTER_LINEAR, borderMode=cv2.BORDER_REPLICATE))
    tiles = np.lib.stride_tricks.sliding_window_view(as_bytes(flat), (TILE, TILE))
    return tiles[::SQUARE_IN_TILE, ::SQUARE_IN_TILE].reshape(64, TILE, TILE), contents


def margin(dice: Dice) -> Grey:
    """Something like the space beside a board, with perhaps its frame along one side."""
    picture = np.full((2 * TILE, 2 * TILE), dice.pick([1, dice.between(0, 1)]), np.float32)
    for _ in range(dice.whole(0, 2)):
        start = dice.whole(0, 6)
        picture[start : start + dice.whole(1, 8)] = dice.between(0, 1)
        picture = np.rot90(picture, dice.pick([0, 1, 2, 2, 3])).copy()
    return picture


def coordinates(artwork: Artwork, dice: Dice) -> Examples:
    """256 places where a rank's digit or a file's letter may be. The label is 0 if there is none."""
    board, _ = draw_board(artwork, dice, dice.chance(0.15), False)
    corner = round(0.4 * SQUARE)
    others = [each for each in artwork.letters if each.lower() not in LABELS]
    tiles, labels = [], []
    for _ in range(256):
        if dice.chance(0.5):
            x, y = (MARGIN + dice.whole(0, 7) * SQUARE + dice.pick([0, SQUARE - corner]) for _ in range(2))
            x, y = (min(each + dice.whole(-1, 1), BOARD) for each in (x, y))
            picture = resized(board[y : y + corner, x : x + corner], 2 * TILE)
        else:
            picture = margin(dice)
        label = 0 if dice.chance(0.25) else dice.whole(1, len(LABELS))
        character = LABELS[label - 1] if label else dice.pick(others)
        if label or dice.chance(0.3):
            ground = float(np.median(picture))
            is_pale = ground < 0.3 or (ground < 0.7 and dice.chance(0.7))
            tone = dice.between(ground + 0.15, 1) if is_pale else dice.between(0, ground - 0.15)
            ink = dice.pick(artwork.letters[character.upper() if label and dice.chance(0.2) else character])
            write(picture, ink, dice.between(14, 46), (dice.between(0, 1), dice.between(0, 1)), tone)
        picture = compressed(picture, dice.pick([16, 20, 24, 32, 48]), dice)
        tiles.append(as_bytes(stretched(resized(picture, TILE))))
        labels.append(label)
    return np.stack(tiles), np.array(labels)
