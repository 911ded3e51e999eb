"""Python's values as the engine takes them."""

import os
from collections.abc import Callable, Iterable, Mapping
from datetime import date
from typing import Any, Literal, Protocol, TypedDict

from . import _core
from .errors import InputError
from .records import Progress


class Board(Protocol):
    """Such as python-chess has."""

    def board_fen(self) -> str:
        """The pieces alone. A `fen` method, with the side to move, is used if there is one."""


Pattern = str | Board
Path = str | os.PathLike[str]
Picture = Path | bytes
Names = str | Iterable[str]
Colour = Literal["white", "black"]
OnProgress = Callable[[Progress], object]


class AskOptions(TypedDict, total=False):
    """The options that can go with a description in English."""

    fuzzy: bool
    unsure: Names
    picture: Picture
    picture_board: int
    move: str
    comment: str
    where: Names
    motif: str
    pieces_only: bool
    flip: bool
    mirror: bool
    shift: bool
    variations: bool
    material: str
    turn: Colour
    moves: str | int
    mate: bool
    final: bool
    then: Pattern | Iterable[Pattern]
    with_: Names
    anytime: Names
    never: Names
    ended: Names
    side: Literal["mine", "theirs"]
    by: Literal["white", "black", "either"]
    won_by: Colour
    whole_words: bool
    player: str
    white: str
    black: str
    event: str
    round: str | int
    length: str | int
    result: str
    color: Colour
    opponent: str
    since: str | int | date
    until: str | int | date
    min_elo: int
    max_elo: int
    opponent_elo: str | int
    opening: str
    eco: Names
    speed: Names
    variant: Names
    except_: Names
    game: str
    sort: Literal["newest", "oldest", "rating", "shortest", "longest", "memorable"]
    browse: bool
    saved: bool
    before: bool
    from_match: bool
    summary: bool
    limit: int
    offset: int
    timeout: float


class SearchOptions(AskOptions, total=False):
    """The options of `dejaboard find`, with `_` for `-`, `with_` for `--with` and `except_` for `--except`."""

    words: str
    near: bool
    around: int


ARE_FLAGS = _core.search_options()


def text_of(value: Any) -> str:
    if hasattr(value, "board_fen"):
        return str(getattr(value, "fen", value.board_fen)())
    return value.strftime("%Y-%m-%d") if isinstance(value, date) else str(value)


def listed(value: Any) -> list[Any]:
    """One value stands for a list of one, and None for none."""
    if value is None:
        return []
    return list(value) if isinstance(value, Iterable) and not isinstance(value, (str, bytes)) else [value]


def bytes_of_picture(picture: Picture) -> bytes:
    if isinstance(picture, (bytes, bytearray, memoryview)):
        return bytes(picture)
    if not isinstance(picture, (str, os.PathLike)):
        raise InputError("picture should be the path of a file, or its bytes", field="picture")
    try:
        return _core.read_picture(picture)
    except InputError as error:
        raise InputError(f"{picture}: {error}", field="picture") from None


def option_texts(options: Mapping[str, Any]) -> dict[str, list[str]]:
    texts = {}
    for keyword, value in options.items():
        name = keyword.removesuffix("_")
        if name not in ARE_FLAGS:
            raise InputError(f"'{keyword}' is not an option of a search", field=keyword)
        if ARE_FLAGS[name] and value not in (True, False, None):
            raise InputError(f"{name} should be True or False", field=name)
        texts[name] = [text_of(each) for each in listed(value or None if ARE_FLAGS[name] else value)]
    return texts


def query_of(pattern: Pattern | None, options: Mapping[str, Any]) -> _core.Query:
    others = dict(options)
    picture = others.pop("picture", None)
    file = None if picture is None else bytes_of_picture(picture)
    return _core.Query("" if pattern is None else text_of(pattern), option_texts(others), file)


def query_in_words(text: str, options: Mapping[str, Any]) -> _core.Query:
    if not text.strip():
        raise InputError("say what you remember, as in 'Tal sacrificed his queen'", field="words")
    if "words" in options:
        raise InputError("give the description only once, as the first argument", field="words")
    return query_of(None, {**options, "words": text})


def import_options(strict: bool, lean: bool, encoding: str | None) -> _core.ImportOptions:
    options = _core.ImportOptions()
    options.strict, options.lean, options.encoding = strict, lean, encoding or ""
    return options


def listener_for(progress: OnProgress | None) -> Callable[[int, int, int, str], object] | None:
    return None if progress is None else lambda *state: progress(Progress(*state))
