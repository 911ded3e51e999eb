"""Converting and drawing boards, and the mosaic of the Destiny 2 chess puzzle."""

from collections.abc import Iterable
from typing import Any, Literal, overload

from . import _core
from .arguments import Colour, Path, Pattern, listed, text_of
from .errors import InputError
from .records import Record, parse

Notation = Literal["fen", "lefen", "leon", "ppn", "pieces", "text", "svg"]


@overload
def convert(
    board: Pattern,
    to: Notation,
    *,
    fill: str | None = ...,
    qr: str | None = ...,
    pieces_only: bool = ...,
    rest_empty: bool = ...,
    side: Colour = ...,
) -> str:
    ...


@overload
def convert(
    board: Pattern,
    to: Literal["png"],
    *,
    fill: str | None = ...,
    qr: str | None = ...,
    pieces_only: bool = ...,
    rest_empty: bool = ...,
    side: Colour = ...,
) -> bytes:
    ...


def convert(
    board: Pattern,
    to: str,
    *,
    fill: str | None = None,
    qr: str | None = None,
    pieces_only: bool = False,
    rest_empty: bool = False,
    side: Colour = "white",
) -> str | bytes:
    """Writes a board in another notation, or draws it. The options are those of `dejaboard convert`."""
    if side not in ("white", "black"):
        raise InputError("side should be white or black", field="side")
    written = _core.convert(text_of(board), to, fill, qr, pieces_only, rest_empty, side == "black")
    return written if to.lower() == "png" else written.decode()


class Mosaic(Record):
    """Assembles files of submissions. `size` is `COLUMNSxROWS`; without it the tiles decide.

    It has the fields of `dejaboard mosaic --json`, and `warnings`, `layout` and `submissions`.
    """

    answer: str | None
    tiles: list[dict[str, Any]]
    holes: list[dict[str, Any]]
    warnings: list[str]

    def __init__(self, paths: Path | Iterable[Path], size: str | None = None) -> None:
        self._native = _core.assemble(listed(paths), size)
        super().__init__(parse(self._native.json()))

    def report(self) -> str:
        """The counts and the answer, then each hole, repair and island."""
        return self._native.report()

    def png(self) -> bytes:
        """The whole grid."""
        return self._native.png()

    def qr_png(self) -> bytes | None:
        """None if no tile has cells of the QR code."""
        return self._native.qr_png()

    def __repr__(self) -> str:
        return self._native.summary()

    _repr_png_ = png
