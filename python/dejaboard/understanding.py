"""What was made of a description in English."""

import html
from typing import Any

from . import _core
from .records import Record, parse
from .scanning import ScannedBoard


class Clue(Record):
    """One thing that a search asks for: the option (`field`), its `value`, and its `text` in English.

    `unsure` means that the description had doubts about it, so that it weighs less.
    """

    field: str
    value: str
    text: str
    unsure: bool
    of_position: bool


class Understanding(Record):
    """The `clues` that a description gave, and the phrases that were `ignored`.

    `request` has the keywords with which `find` makes the same search, and `text` says the same in English.
    `arguments` are those of `dejaboard find` for the games that fit every clue. `is_notation` means that the description
    was only a pattern, moves or a game's address. After a `picture`, `board` is what was read from it.
    """

    request: dict[str, Any]
    text: str
    clues: list[Clue]
    ignored: list[str]
    is_notation: bool
    arguments: str
    board: ScannedBoard | None

    def __init__(self, native: _core.Understanding) -> None:
        super().__init__(parse(native.json()), arguments=native.arguments().strip())
        self["clues"] = list(map(Clue, self["clues"]))
        self["board"] = ScannedBoard(self["board"]) if "board" in self else None
        self._lines = native.text().splitlines()

    def __reduce__(self) -> tuple[Any, ...]:
        return Record, (dict(self),)

    def __str__(self) -> str:
        return "\n".join(self._lines)

    def __repr__(self) -> str:
        return f"<{'. '.join(self._lines)}>"

    def _repr_html_(self) -> str:
        return "".join(f"<p>{html.escape(line)}</p>" for line in self._lines)
