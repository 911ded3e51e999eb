"""Reading the boards in a picture."""

from collections.abc import Iterable, Sequence
from typing import Any

from . import _core
from .arguments import Colour, Picture, bytes_of_picture
from .records import Record, parse


class ScannedBoard(Record):
    """One board of a picture. `fen` has rank 8 first, whichever side was at the `bottom`.

    `unsure` gives each doubtful square's other readings, with `-` for an empty square, and `pattern` allows them all.
    `corners` are in pixels, clockwise from the top left.
    """

    fen: str
    bottom: Colour
    unsure: dict[str, list[str]]
    bottom_is_sure: bool
    pattern: str
    other_pattern: str | None
    corners: list[list[float]]

    def __reduce__(self) -> tuple[Any, ...]:
        return ScannedBoard, (dict(self),)

    def __str__(self) -> str:
        return self.pattern

    def __repr__(self) -> str:
        unsure = f", unsure of {' '.join(self.unsure)}" if self.unsure else ""
        return f"<ScannedBoard {self.fen}, {self.bottom} at the bottom{unsure}>"

    def _repr_svg_(self) -> str:
        return _core.convert(self.pattern, "svg", None, None, False, False, self.bottom == "black").decode()


def scan(
    picture: Picture, *, bottom: Colour | None = None, corners: Iterable[Sequence[float]] | None = None
) -> list[ScannedBoard]:
    """The boards in a screenshot, a book's diagram or a photograph of either, with the largest first.

    `picture` is the path or the bytes of a PNG, a JPEG or a WebP. If it has no board, the `InputError` has the code
    `no_board`. `bottom` says which side is there, and four `corners` as (x, y) say where the board is.
    """
    places = None if corners is None else ",".join(str(number) for corner in corners for number in corner)
    return [ScannedBoard(parse(line)) for line in _core.scan(bytes_of_picture(picture), bottom, places)]
