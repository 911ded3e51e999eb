"""Draws boards full of random pieces, as screens and books show them."""

import math

import cv2
import numpy as np
from arrays import Dice, Grey, blurred, disc, paint, resized
from artwork import LABELS, PIECES, Artwork
from restyling import new_piece

SQUARE = 48
MARGIN = 12
BOARD = 8 * SQUARE
CONTENTS = " " + PIECES
"""In the order of the network's outputs, and of the engine's `Piece`."""
SHARES = np.array([2.6] + [1.1, 0.7, 1.1, 0.8, 1.15, 1.25] * 2)

ROWS, COLUMNS = np.mgrid[:BOARD, :BOARD].astype(np.float32)
CHEQUERS = (ROWS // SQUARE + COLUMNS // SQUARE) % 2


def square_of(picture: Grey, number: int) -> Grey:
    row, column = divmod(number, 8)
    return picture[row * SQUARE : (row + 1) * SQUARE, column * SQUARE : (column + 1) * SQUARE]


def hatching(dice: Dice) -> Grey:
    """The tone of a book's dark squares: lines, crossed lines, dots or plain grey."""
    period = SQUARE / dice.between(5, 16)
    angle = dice.pick([45] * 8 + [135, 135, 0, 90, 60, 30]) * math.pi / 180
    along = (COLUMNS * math.cos(angle) + ROWS * math.sin(angle)) * (2 * math.pi / period)
    across = (ROWS * math.cos(angle) - COLUMNS * math.sin(angle)) * (2 * math.pi / period)
    kind = dice.pick(["lines"] * 7 + ["crossed", "dots", "specks", "plain", "plain"])
    if kind == "plain":
        return np.full((BOARD, BOARD), dice.between(0.45, 0.9), np.float32)
    if kind != "lines":
        along, across = along * 1.4, across * 1.4
    wave = np.cos(along)
    if kind == "crossed":
        wave = np.maximum(wave, np.cos(across)) - 0.3
    elif kind == "dots":
        wave = (wave + np.cos(across)) / 2 + 0.2
    elif kind == "specks":
        wave = blurred(dice.noise(BOARD, BOARD), 0.5) - 0.1
    return 1 - np.clip((wave - dice.between(0.05, 0.8)) * 3 + 0.5, 0, 1) * dice.pick(
        [0.2, 0.4, 0.7, 0.8, 1, 1]
    )


def screen_squares(is_dark: Grey, dice: Dice) -> Grey:
    light = dice.between(0.2, 0.6) if dice.chance(0.12) else dice.between(0.65, 1)
    dark = light * dice.between(0.3, 0.9)
    picture = light + (dark - light) * is_dark
    if dice.chance(0.4):
        rows, columns = dice.pick([(6, 120), (120, 6), (12, 200), (30, 30), (70, 70), (200, 200)])
        picture += dice.clouds(BOARD, rows, columns) * dice.between(0.01, 0.07)
    for _ in range(dice.whole(0, 6)):
        marked = square_of(picture, dice.whole(0, 63))
        cover = np.zeros((SQUARE, SQUARE), np.uint8)
        middle = (SQUARE // 2, SQUARE // 2)
        kind = dice.pick(["square", "square", "dot", "ring", "frame", "glow"])
        if kind == "square":
            cover[:] = 255
        elif kind == "frame":
            cv2.rectangle(cover, (1, 1), (SQUARE - 2, SQUARE - 2), 255, dice.whole(2, 5))
        elif kind == "ring":
            cv2.circle(cover, middle, SQUARE // 2 - 3, 255, dice.whole(2, 5), cv2.LINE_AA)
        else:
            cv2.circle(cover, middle, dice.whole(4, 9) if kind == "dot" else 18, 255, -1, cv2.LINE_AA)
        opacity = blurred(cover / np.float32(255), 5 if kind == "glow" else 0) * dice.between(0.3, 0.9)
        paint(marked, dice.between(0.15, 1), opacity)
    return picture


def write(picture: Grey, ink: Grey, height: float, place: tuple[float, float], tone: float) -> None:
    """Paints a character that tall. Each part of `place` goes from 0 to 1 across the room that it has."""
    scale = min(height / ink.shape[0], picture.shape[1] / ink.shape[1])
    size = (max(1, int(ink.shape[1] * scale)), max(1, int(ink.shape[0] * scale)))
    x, y = round(place[0] * (picture.shape[1] - size[0])), round(place[1] * (picture.shape[0] - size[1]))
    paint(
        picture[y : y + size[1], x : x + size[0]], tone, cv2.resize(ink, size, interpolation=cv2.INTER_AREA)
    )


def add_coordinates(picture: Grey, artwork: Artwork, dice: Dice) -> None:
    for _ in range(14):
        ink = dice.pick(artwork.letters[dice.pick(list(LABELS))])
        corner = (dice.pick([0.04, 0.96]), dice.pick([0.04, 0.96]))
        write(square_of(picture, dice.whole(0, 63)), ink, dice.between(6, 13), corner, dice.between(0, 1))


def add_arrows_and_badges(picture: Grey, dice: Dice) -> None:
    def middle(row: int, column: int) -> Grey:
        return (np.array([column, row]) + 0.5) * SQUARE

    for _ in range(dice.whole(1, 4)):
        row, column = dice.whole(0, 7), dice.whole(0, 7)
        down, right = dice.pick([(0, 1), (1, 0), (1, 1), (1, -1), (1, 2), (2, 1), (2, -1), (1, -2)])
        length = dice.pick([-3, -2, -1, 1, 2, 3])
        tail, tip = middle(row, column), middle(row + down * length, column + right * length)
        ahead = (tip - tail) / np.linalg.norm(tip - tail)
        aside = np.array([-ahead[1], ahead[0]]) * dice.between(2, 5.5)
        tail = tail + ahead * dice.pick([0, 0, 16])
        neck = tip - ahead * dice.between(14, 24)
        outline = [
            tail + aside,
            neck + aside,
            neck + aside * 3,
            tip,
            neck - aside * 3,
            neck - aside,
            tail - aside,
        ]
        cover = np.zeros((BOARD, BOARD), np.uint8)
        cv2.fillPoly(cover, [np.array(outline, np.int32)], 255, cv2.LINE_AA)
        paint(picture, dice.between(0.15, 0.8), cover * np.float32(dice.between(0.35, 0.9) / 255))
    for _ in range(dice.whole(0, 4)):
        x, y = (dice.whole(0, 7) * SQUARE + dice.whole(0, 11) for _ in range(2))
        corner = (dice.pick([x, BOARD - x]), y)
        cv2.circle(picture, corner, dice.whole(7, 11), dice.between(0, 0.8), -1)
        cv2.line(picture, (corner[0], corner[1] - 5), (corner[0], corner[1] + 4), 1, 2)


def add_pieces(picture: Grey, contents: Grey, artwork: Artwork, is_print: bool, dice: Dice) -> None:
    size = dice.between(0.78, 1.08)
    # A book clears the hatching around a piece, and some screens draw a shadow or a pale rim there.
    rim = dice.whole(0, 5) if is_print else dice.pick([0] * 6 + [2])
    shadow = 0 if is_print else dice.pick([0, 0, 0.2, 0.5])
    is_see_through = dice.chance(0.06)
    white_body = 1 if is_print or dice.chance(0.5) else dice.between(0.7, 1)
    black_body = 0 if is_print or dice.chance(0.55) else dice.between(0, white_body - 0.52)
    if is_print and dice.chance(0.2):
        # In old books a solid black piece is often paler than the lines.
        black_body = dice.between(0.1, 0.4)
    has_dark_edge = black_body > 0.35 or dice.chance(0.5)
    white_lines = 0 if is_print or dice.chance(0.6) else dice.between(0, 0.5)
    for number, content in enumerate(contents):
        if content == 0:
            continue
        piece = CONTENTS[content]
        glyph = new_piece(artwork, piece, size, is_print, dice)
        square = square_of(picture, number)
        if rim and not is_see_through:
            paint(square, 1, resized(cv2.dilate(glyph.cover, disc(rim)), SQUARE))
        cover = resized(glyph.cover, SQUARE)
        if shadow:
            paint(square, 0, np.roll(blurred(cover, 1.5), (2, 1), (0, 1)) * shadow)
        tone = resized(glyph.tone * glyph.cover, SQUARE) / np.maximum(cover, 0.001)
        low, high = (white_lines, white_body) if piece.isupper() else (black_body, 1)
        tone = low + (high - low) * tone
        if piece.islower() and has_dark_edge:
            tone *= resized(cv2.erode(glyph.cover, disc(3)), SQUARE) / np.maximum(cover, 0.001)
        paint(square, tone * square if is_see_through else tone, cover)


def draw_board(artwork: Artwork, dice: Dice, is_print: bool, has_coordinates: bool) -> tuple[Grey, Grey]:
    """Returns the picture, with a margin around the board, and the number of each square's content."""
    contents = dice.generator.choice(len(CONTENTS), 64, p=SHARES / SHARES.sum())
    is_dark = CHEQUERS if dice.chance(0.5) else 1 - CHEQUERS
    picture = 1 + (hatching(dice) - 1) * is_dark if is_print else screen_squares(is_dark, dice)
    if dice.chance(0.12):
        picture[::SQUARE] = picture[:, ::SQUARE] = dice.between(0, 0.6)
    if has_coordinates:
        add_coordinates(picture, artwork, dice)
    add_pieces(picture, contents, artwork, is_print, dice)
    if dice.chance(0.04 if is_print else 0.35):
        add_arrows_and_badges(picture, dice)
    framed = np.full((BOARD + 2 * MARGIN,) * 2, 1 if is_print else dice.between(0, 1), np.float32)
    if is_print:
        edge = MARGIN - dice.whole(1, 6)
        cv2.rectangle(framed, (edge, edge), (len(framed) - 1 - edge,) * 2, 0, dice.whole(1, 4))
    framed[MARGIN:-MARGIN, MARGIN:-MARGIN] = picture
    return framed, contents
