"""Invents pieces from the parts that diagrams have always used. Knights have too free a shape for that."""

import cv2
import numpy as np
from arrays import Dice, Grey, resized
from artwork import MASTER, Glyph

FLOOR = 87.0
FINE = 2


class Pen:
    """Draws parts over one another. x counts from the piece's axis, and y from the top of its square."""

    def __init__(self, is_white: bool, dice: Dice) -> None:
        self.tone, self.cover = np.zeros((2, MASTER * FINE, MASTER * FINE), np.uint8)
        self.body = 255 if is_white else 0
        self.width = dice.whole(3, 7)
        self.has_seams = dice.chance(0.6 if is_white else 0.35)

    @staticmethod
    def pixels(xs: Grey, ys: Grey) -> list[Grey]:
        return [(np.stack([np.asarray(xs) + MASTER / 2, np.asarray(ys)], 1) * FINE).astype(np.int32)]

    def shape(self, xs: Grey, ys: Grey) -> None:
        outline = self.pixels(xs, ys)
        cv2.fillPoly(self.tone, outline, self.body)
        cv2.fillPoly(self.cover, outline, 255)
        if self.has_seams:
            cv2.polylines(self.tone, outline, True, 255 - self.body, self.width - 1)

    def mark(self, xs: Grey, ys: Grey) -> None:
        cv2.polylines(self.tone, self.pixels(xs, ys), False, 255 - self.body, self.width)

    def turned(self, top: float, bottom: float, radii: Grey) -> None:
        """A part that is the same on both sides, with those half-widths from top to bottom."""
        ys = np.linspace(top, bottom, len(radii))
        self.shape([*radii, *(-np.asarray(radii)[::-1])], [*ys, *ys[::-1]])

    def ball(self, x: float, y: float, across: float, down: float) -> None:
        angles = np.linspace(0, 2 * np.pi, 20)
        self.shape(x + across * np.cos(angles), y + down * np.sin(angles))

    def flare(self, top: float, bottom: float, narrow: float, wide: float, bend: float) -> None:
        """Hollow like a trumpet if `bend` is above 1, and round like a bell below."""
        self.turned(top, bottom, narrow + (wide - narrow) * np.linspace(0, 1, 9) ** bend)

    def glyph(self) -> Glyph:
        def grown(layer: Grey, by: int) -> Grey:
            return cv2.dilate(layer, np.ones((by, by), np.uint8))

        inside = 255 - grown(255 - self.cover, self.width)
        tone, cover = np.minimum(self.tone, inside), grown(self.cover, self.width)
        return Glyph(resized(tone, MASTER) / np.float32(255), resized(cover, MASTER) / np.float32(255))


def plinth(pen: Pen, radius: float, dice: Dice) -> float:
    """Draws one or two steps, and returns the top."""
    top = FLOOR
    for step in range(dice.whole(1, 2)):
        height = dice.between(4, 9)
        pen.flare(top - height, top, radius - 4 * step - dice.pick([0, 0, 3, 6]), radius - 4 * step, 0.5)
        top -= height
    return top


def pawn(pen: Pen, dice: Dice) -> None:
    top, head, foot = dice.between(12, 27), dice.between(5.5, 12.5), dice.between(18, 29)
    bottom = plinth(pen, foot, dice) if dice.chance(0.65) else FLOOR
    neck = top + 2 * head + dice.between(-2, 5)
    stem = dice.between(2.5, 8)
    pen.turned(top + head, neck + 1, [stem * 0.8] * 2)
    pen.flare(neck, bottom, stem, foot - dice.between(0, 7), dice.pick([0.6, 1, 2, 3, 5]))
    collar, depth = max(head + 1, dice.between(9, 21)), dice.between(4, 9)
    kind = dice.pick(["bar", "bar", "skirt", "bulb", "none"])
    if kind == "bar":
        pen.turned(neck, neck + depth, [collar - dice.pick([0, 2]), collar])
    elif kind == "skirt":
        pen.flare(neck - 2, neck + depth + 2, stem, collar, dice.pick([0.5, 1]))
    elif kind == "bulb":
        pen.ball(0, neck + depth, min(collar, 16), depth + 3)
    pen.ball(0, top + head, head, head * dice.between(0.95, 1.2))


def bishop(pen: Pen, dice: Dice) -> None:
    top, radius = dice.between(14, 20), dice.between(13, 22)
    chin = dice.between(52, 68)
    if dice.chance(0.6):
        xs = np.linspace(0, dice.between(30, 40), 10)
        wave = FLOOR - 3 - 14 * np.exp(-xs / dice.between(4, 12)) + np.sin(xs / 5) * dice.between(0, 2.5)
        for side in (-1, 1):
            pen.shape([*(side * xs), *(side * xs[::-1])], [*(wave - 3), *(wave[::-1] + 3)])
        pen.flare(chin - 2, 75, radius * 0.6, radius * dice.between(0.6, 0.95), 1)
    else:
        foot = dice.between(22, 32)
        pen.flare(
            chin - 2, plinth(pen, foot, dice), radius * dice.between(0.4, 0.7), foot - dice.between(4, 14), 2
        )
    pen.turned(chin - 1, chin + 4, [radius * dice.between(0.7, 1)] * 2)
    pen.turned(
        top, chin, radius * np.sin(np.linspace(0, 1, 12) ** dice.between(0.9, 1.4) * dice.between(2.2, 2.6))
    )
    knob = dice.between(2.5, 5.5)
    pen.ball(0, top - 2, knob, knob)
    middle, arm = (top + chin) / 2 + 3, dice.between(5, 9)
    if dice.chance(0.55):
        pen.mark([0, 0], [middle - arm, middle + arm * dice.between(1, 1.6)])
        pen.mark([-arm, arm], [middle, middle])
    else:
        pen.mark([dice.between(-2, 3), radius * dice.between(0.2, 0.8)], [middle + 3, top + 5])


def rook(pen: Pen, dice: Dice) -> None:
    top, crown, wall = dice.between(12, 21), dice.between(19, 28), dice.between(12, 19)
    eaves = top + dice.between(14, 21)
    pen.flare(
        eaves, plinth(pen, dice.between(24, 33), dice), wall, wall + dice.between(0, 7), dice.pick([1, 3])
    )
    pen.turned(eaves - 1, eaves + dice.between(1, 7), [crown, wall])
    edges = np.linspace(-crown, crown, 2 * dice.pick([3, 3, 3, 4]))
    notch = top + dice.between(5, 10)
    ys = [y for number in range(len(edges)) for y in ((notch, top) if number % 2 == 0 else (top, notch))]
    pen.shape([-crown, *np.repeat(edges, 2), crown], [eaves, *ys, eaves])


def circlet(pen: Pen, top: float, radius: float, dice: Dice) -> None:
    """The band or the foot under a crown."""
    if dice.chance(0.35):
        pen.flare(top, plinth(pen, dice.between(24, 33), dice), radius * 0.85, radius, 2)
        return
    pen.turned(top, FLOOR - 3, [radius + 1, radius - dice.between(0, 3), radius + dice.between(0, 4)])
    pen.ball(0, FLOOR - 4, radius + 2, dice.between(2, 5))


def queen(pen: Pen, dice: Dice) -> None:
    waist, radius, spread = dice.between(60, 72), dice.between(17, 26), dice.between(27, 39)
    circlet(pen, waist, radius, dice)
    across = np.linspace(-1, 1, 2 * dice.pick([3, 4, 4, 5, 5, 5, 6, 7]) - 1)
    is_tip = np.arange(len(across)) % 2 == 0
    valley = dice.between(36, waist - 6)
    xs = across * np.where(is_tip, spread, radius + (spread - radius) * (waist - valley) / 50)
    ys = np.where(is_tip, dice.between(13, 19) + across**2 * dice.between(3, 17), valley + across**2 * 3)
    pen.shape([-radius, *xs, radius], [waist, *ys, waist])
    pearl = dice.pick([0, 2.5, 3, 4, 5, 5.5])
    for x, y in zip(xs[is_tip], ys[is_tip]) if pearl else []:
        pen.ball(x, y, pearl, pearl)


def king(pen: Pen, dice: Dice) -> None:
    waist, radius, spread = dice.between(62, 72), dice.between(18, 26), dice.between(29, 38)
    top, arm, bar = dice.between(6, 10), dice.between(5, 11), dice.pick([0.5, 1, 2, 3.5])
    shoulder = dice.between(28, 40)
    xs = [bar, bar, arm, arm, bar, bar]
    ys = [top, top + arm - bar, top + arm - bar, top + arm + bar, top + arm + bar, shoulder + 4]
    pen.shape([*xs, *(-x for x in xs[::-1])], [*ys, *ys[::-1]])
    circlet(pen, waist, radius, dice)
    if dice.chance(0.7):
        pen.ball(0, shoulder + 3, dice.between(5, 11), dice.between(8, 14))
    pen.turned(shoulder + 14, waist, [spread - 3, radius])
    lobe = spread * dice.between(0.45, 0.6)
    for side in (-1, 1):
        pen.ball(side * (spread - lobe), shoulder + 14, lobe, 14)
    if dice.chance(0.7):
        angles, size = np.linspace(0, 2 * np.pi, 14), dice.between(0.3, 0.7)
        for side in (-1, 1):
            pen.mark(
                side * spread * (0.47 + 0.5 * size * np.cos(angles)),
                shoulder + 16 + 15 * size * np.sin(angles),
            )


DESIGNS = {"p": pawn, "b": bishop, "r": rook, "q": queen, "k": king}


def invented(piece: str, dice: Dice) -> Glyph:
    pen = Pen(piece.isupper(), dice)
    DESIGNS[piece.lower()](pen, dice)
    return pen.glyph()
