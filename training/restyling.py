"""Makes a new piece from the loaded ones each time, so that a few sets stand in for the many in use."""

import cv2
import numpy as np
from arrays import Dice, Grey, blurred, disc, paint
from artwork import MASTER, Artwork, Glyph
from inventing import invented

STEPS = np.arange(MASTER, dtype=np.float32)


def in_other_colour(glyph: Glyph, is_white: bool, dice: Dice) -> Glyph:
    """Swaps ink and paper inside the piece, and gives it a dark edge."""
    inside = cv2.erode(glyph.cover, disc(dice.whole(1, 4) if is_white else dice.whole(3, 7)))
    body = float(np.median(glyph.tone[glyph.cover > 0.9]))
    if is_white:
        return Glyph((1 - np.clip((glyph.tone - body) * 2, 0, 1)) * inside, glyph.cover)
    lines = np.clip((max(body, 0.7) - glyph.tone) * 1.6 - 0.2, 0, 1)
    return Glyph(lines * inside * dice.pick([0, 0.5, 1, 1]), glyph.cover)


def grafted(top: Glyph, base: Glyph, dice: Dice) -> Glyph:
    below = np.clip(STEPS - dice.between(0.62, 0.78) * MASTER, 0, 1)[:, None]
    return Glyph(top.tone + (base.tone - top.tone) * below, top.cover + (base.cover - top.cover) * below)


def ornamented(glyph: Glyph, piece: str, dice: Dice) -> Glyph:
    """Adds bands, jewels or bricks, as engraved fonts have."""
    marks = np.zeros((MASTER, MASTER), np.uint8)
    if piece in "Rr" and dice.chance(0.6):
        course = dice.whole(6, 9)
        for number, y in enumerate(range(30, 76, course)):
            cv2.line(marks, (0, y), (MASTER, y), 255, dice.whole(1, 2))
            for x in range(20 + number % 2 * course, 80, 2 * course):
                cv2.line(marks, (x, y), (x, y + course), 255, 2)
    for _ in range(dice.whole(1, 3)):
        y = dice.whole(55, 82)
        cv2.ellipse(marks, (48, y), (40, dice.whole(0, 7)), 0, 180, 360, 255, dice.whole(1, 3))
    for _ in range(dice.whole(0, 4) if piece in "KQkq" else 0):
        x, y, radius = dice.whole(0, 22), dice.whole(35, 78), dice.whole(2, 4)
        for side in (-1, 1):
            cv2.circle(marks, (48 + side * x, y), radius, 255, -1)
    tone = glyph.tone.copy()
    paint(tone, 0 if piece.isupper() else 1, cv2.erode(glyph.cover, disc(2)) * (marks / np.float32(255)))
    return Glyph(tone, glyph.cover)


def reweighted(glyph: Glyph, dice: Dice) -> Glyph:
    """Thickens or thins the ink."""
    if dice.chance(0.65):
        pen = np.ones((dice.whole(2, 3),) * 2, np.uint8)
        return Glyph(cv2.erode(glyph.tone, pen), cv2.dilate(glyph.cover, pen))
    return Glyph((glyph.tone + cv2.dilate(glyph.tone, np.ones((2, 2), np.uint8))) / 2, glyph.cover)


def reproportioned(glyph: Glyph, piece: str, size: float, dice: Dice) -> Glyph:
    """Stretches each level of the piece by its own amount, so a head may grow while a stem shrinks."""
    boldness = dice.pick([0.3, 1, 1, 1.5])
    knots = np.linspace(0, MASTER, 6)
    lifts, widths = dice.noise(2, 6) * boldness
    lifts[[0, -1]] = 0
    height = size * dice.between(0.93, 1.07) * (dice.between(0.9, 1.12) if piece in "Pp" else 1)
    width = size * dice.between(0.86, 1.14) * (-1 if dice.chance(0.15 if piece in "Nn" else 0.5) else 1)
    rows = (STEPS - MASTER / 2 - dice.between(-4, 3)) / height + MASTER / 2
    spread = np.exp(np.interp(rows, knots, widths) * 0.1) / width
    lean = dice.between(-0.03, 0.03) * (STEPS - MASTER / 2) + dice.between(-3, 3)
    x = ((STEPS[None, :] - MASTER / 2 - lean[:, None]) * spread[:, None] + MASTER / 2).astype(np.float32)
    y = np.repeat((rows + np.interp(rows, knots, lifts) * 2.6).astype(np.float32)[:, None], MASTER, 1)
    if dice.chance(0.7 if piece in "Nn" else 0.2):
        x += dice.clouds(MASTER, 5, 5) * 2
        y += dice.clouds(MASTER, 5, 5) * 2
    return Glyph(
        cv2.remap(glyph.tone, x, y, cv2.INTER_LINEAR), cv2.remap(glyph.cover, x, y, cv2.INTER_LINEAR)
    )


def shaded(tone: Grey, cover: Grey, is_white: bool, dice: Dice) -> Grey:
    """Lights the body from one side, as the sites' modelled pieces are."""
    relief = blurred(cover, dice.between(2, 6))
    lit = np.roll(relief, (dice.whole(0, 5), dice.whole(-6, 6)), (0, 1))
    light = np.clip((relief - lit) * dice.between(0.5, 2), -0.4, 0.4)
    return tone * (1 + np.minimum(light, 0)) if is_white else tone + np.maximum(light, 0) * (1 - tone) * 0.7


def gleaming(glyph: Glyph, dice: Dice) -> Glyph:
    """Gives a black piece a pale line inside its edge, all round or on one side."""
    outer = cv2.erode(glyph.cover, disc(dice.whole(1, 4)))
    inner = np.roll(outer, dice.pick([-5, -3, 3, 5]), 1) if dice.chance(0.6) else cv2.erode(outer, disc(2))
    return Glyph(np.maximum(glyph.tone, np.clip(outer - inner, 0, 1) * dice.between(0.5, 1)), glyph.cover)


def new_piece(artwork: Artwork, piece: str, size: float, is_print: bool, dice: Dice) -> Glyph:
    """`size` is 1 for a piece that nearly fills its square."""
    is_white = piece.isupper()
    chosen = dice.pick(artwork.sets)
    glyph = in_other_colour(chosen[piece.swapcase()], is_white, dice) if dice.chance(0.25) else chosen[piece]
    if piece not in "Nn" and dice.chance(0.45 if piece in "Pp" else 0.25):
        glyph = invented(piece, dice)
    if dice.chance(0.12):
        glyph = grafted(glyph, dice.pick(artwork.sets)[piece], dice)
    if is_print:
        tone = np.clip((glyph.tone - (0.2 if is_white else 0.38)) * 2.2, 0, 1)
        glyph = Glyph(tone * cv2.erode(glyph.cover, disc(dice.whole(1, 2))), glyph.cover)
    elif dice.chance(0.25):
        # Many modern sets are plain shapes with an edge and little or no drawing inside.
        inside = cv2.erode(glyph.cover, disc(dice.whole(1, 4)))
        plain = inside * (1 if is_white else dice.between(0, 0.35))
        glyph = Glyph(plain + (glyph.tone - plain) * dice.between(0, 0.4), glyph.cover)
    if dice.chance(0.3 if is_print else 0.08):
        glyph = ornamented(glyph, piece, dice)
    if dice.chance(0.35):
        glyph = reweighted(glyph, dice)
    if not is_print and dice.chance(0.3):
        glyph = Glyph(shaded(glyph.tone, glyph.cover, is_white, dice), glyph.cover)
    if not is_white and dice.chance(0.15):
        glyph = gleaming(glyph, dice)
    return reproportioned(glyph, piece, size, dice)
