"""Loads the piece sets and fonts that training draws with. NOTICE.md credits each of them."""

import io
import re
import subprocess
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

import cv2
import numpy as np
import resvg_py
from arrays import Grey, disc
from PIL import Image, ImageDraw, ImageFont

MASTER = 96
"""The size of a loaded piece, in pixels."""
PIECES = "PNBRQKpnbrqk"
ROLES = dict(zip("pnbrqk", ["pawn", "knight", "bishop", "rook", "queen", "king"]))
LABELS = "12345678abcdefgh"

# Each set's weight is how often it is drawn. Those that look like the usual diagrams weigh most.
SHARECHESS = {
    "alfarishy": 3,
    "dmuysi": 2,
    "fly-or-dream": 1,
    "icon54": 2,
    "kosal": 3,
    "saakyan": 2,
    "trendy": 3,
    "vecon": 1,
}
CHESSGROUND = {
    "celtic": 3,
    "chessnut": 3,
    "fantasy": 3,
    "kiwen-suwi": 1,
    "rhosgfx": 2,
    "spatial": 2,
    "totoy": 1,
}
BOOK_FONTS = {"Cuernavaca": 6, "Jiutepec": 5, "Tepoztlan": 6}
SYMBOL_FONTS = {"DejaVuSans.ttf": 2, "NotoSansSymbols2-Regular.ttf": 5, "Symbola_hint.ttf": 5}
OWN_WEIGHT = 7
TEXT_FONTS = """DejaVuSans DejaVuSans-Bold DejaVuSerif LiberationSans-Regular LiberationSans-Bold
    LiberationSerif-Regular LiberationSerif-Bold LiberationSerif-Italic NotoSans-Regular NotoSans-Bold
    NotoSerif-Regular Roboto-Regular Roboto-Bold""".split()


@dataclass
class Glyph:
    tone: Grey
    cover: Grey


PieceSet = dict[str, Glyph]


def glyph_of(image: Image.Image) -> Glyph:
    pixels = np.asarray(image.convert("RGBA").convert("LA"), np.float32) / 255
    # Transparent pixels are made black, so that resampling darkens a piece's edge and never lightens it.
    return Glyph(pixels[..., 0] * (pixels[..., 1] > 0.5), pixels[..., 1].copy())


def from_svg(text: str) -> Glyph:
    png = resvg_py.svg_to_bytes(svg_string=text, width=2 * MASTER, height=2 * MASTER, dpi=96)
    return glyph_of(Image.open(io.BytesIO(bytes(png))))


def ink_of(font: Path, character: str) -> Grey:
    image = Image.new("L", (3 * MASTER, 3 * MASTER))
    face = ImageFont.truetype(font, 2 * MASTER)
    ImageDraw.Draw(image).text((1.5 * MASTER, 1.5 * MASTER), character, 255, face, "mm")
    return np.asarray(image, np.float32) / 255


def from_font(font: Path, character: str) -> Glyph:
    """A font has only ink, so the piece's body is whatever the ink encloses."""
    ink = ink_of(font, character)
    closed = cv2.morphologyEx((ink > 0.4).astype(np.uint8), cv2.MORPH_CLOSE, disc(2))
    body = np.zeros_like(closed)
    cv2.drawContours(body, cv2.findContours(closed, cv2.RETR_EXTERNAL, cv2.CHAIN_APPROX_NONE)[0], -1, 1, -1)
    return Glyph((1 - ink) * body, np.maximum(ink, body.astype(np.float32)))


def fitted(glyphs: PieceSet) -> PieceSet:
    """Scales a set so that its largest piece nearly fills the square, and stands all on one line."""
    boxes = {name: cv2.boundingRect((each.cover > 0.5).astype(np.uint8)) for name, each in glyphs.items()}
    scale = 0.84 * MASTER / max(max(box[2:]) for box in boxes.values())

    def fit(layer: Grey, box: tuple[int, ...]) -> Grey:
        x, y, width, height = box
        move = [
            [scale, 0, MASTER / 2 - scale * (x + width / 2)],
            [0, scale, 0.91 * MASTER - scale * (y + height)],
        ]
        return cv2.warpAffine(cv2.GaussianBlur(layer, (0, 0), 0.35 / scale), np.array(move), (MASTER, MASTER))

    return {name: Glyph(fit(g.tone, boxes[name]), fit(g.cover, boxes[name])) for name, g in glyphs.items()}


def own_pieces(program: Path) -> PieceSet:
    command = [str(program), "convert", "PNBRQK2/pnbrqk2/8/8/8/8/8/8", "--to", "svg"]
    board = subprocess.run(command, capture_output=True, text=True, check=True).stdout
    drawn = dict(re.findall(r'<g id="([a-z-]+)"(.*?</g>)', board, re.S))
    names = {piece: f"{'white' if piece.isupper() else 'black'}-{ROLES[piece.lower()]}" for piece in PIECES}
    svg = '<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 45 45"><g{}</svg>'
    return {piece: from_svg(svg.format(drawn[name])) for piece, name in names.items()}


def weighted_sets(folder: Path, fonts: Path, program: Path) -> Iterator[tuple[PieceSet, int]]:
    colour = {piece: "w" if piece.isupper() else "b" for piece in PIECES}
    yield own_pieces(program), OWN_WEIGHT
    for name, weight in SHARECHESS.items():
        files = folder / "sharechess/public/pieces" / name
        yield {p: from_svg((files / f"{p.lower()}{colour[p]}.svg").read_text()) for p in PIECES}, weight
    for name, weight in CHESSGROUND.items():
        files = folder / "flutter-chessground/assets/piece_sets" / name
        yield {p: glyph_of(Image.open(files / f"{colour[p]}{p.upper()}.webp")) for p in PIECES}, weight
    for name, weight in BOOK_FONTS.items():
        font = folder / "ChessGraphics" / name / f"Chess{name}.ttf"
        yield {p: from_font(font, key) for p, key in zip(PIECES, "pnbrqkomvtwl")}, weight
    for name, weight in SYMBOL_FONTS.items():
        yield {p: from_font(font_named(fonts, name), key) for p, key in zip(PIECES, "♙♘♗♖♕♔♟♞♝♜♛♚")}, weight


def font_named(fonts: Path, name: str) -> Path:
    found = sorted(fonts.rglob(name))
    if not found:
        raise SystemExit(f"{fonts} has no font {name}; docs/pictures.md names the packages to install")
    return found[0]


def cropped(ink: Grey) -> Grey:
    x, y, width, height = cv2.boundingRect((ink > 0.1).astype(np.uint8))
    return cv2.resize(ink[y : y + height, x : x + width], None, fx=0.3, fy=0.3, interpolation=cv2.INTER_AREA)


@dataclass
class Artwork:
    sets: list[PieceSet]
    """Each set as many times as its weight."""
    letters: dict[str, list[Grey]]
    """The ink of each character, in each font."""

    @staticmethod
    def load(folder: Path, fonts: Path, program: Path) -> "Artwork":
        sets: list[PieceSet] = []
        for glyphs, weight in weighted_sets(folder, fonts, program):
            sets += [fitted(glyphs)] * weight
        faces = [font_named(fonts, f"{name}.ttf") for name in TEXT_FONTS]
        characters = LABELS + "ABCDEFGH" + "09ijkmnorstuwxKNQRW!?+#"
        return Artwork(sets, {each: [cropped(ink_of(face, each)) for face in faces] for each in characters})
