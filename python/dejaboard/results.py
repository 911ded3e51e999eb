"""A search's hits, and their games."""

import base64
import html
from collections.abc import Iterator, Sequence
from typing import Any, BinaryIO, Literal, overload

from . import _core
from .caching import cached_property
from .records import GameFields, Move, Record, Summary, Variation, parse
from .tables import MoveTable, Table
from .understanding import Understanding

Picture = Literal["svg", "png"]


class Game(GameFields):
    """A whole game. `moves` is its main line, and `comment` comes before the first move."""

    pgn: str
    start_fen: str
    final_fen: str
    truncated: bool
    comment: str | None
    moves: list[Move]
    variations: list[Variation]

    def __init__(self, native: _core.Game) -> None:
        super().__init__(parse(native.json()))
        self._native = native

    def picture(self, ply: int | None = None, format: Picture = "svg") -> bytes:
        """The board after so many half-moves, or at the end."""
        return self._native.picture(self.plies if ply is None else ply, format)

    def __reduce__(self) -> tuple[Any, ...]:
        return Record, (dict(self),)

    def __repr__(self) -> str:
        return f"<Game {self.id}: {self.white} - {self.black}, {self.date}, {self.result}>"

    def _repr_svg_(self) -> str:
        return self.picture().decode()


class Hit(GameFields):
    """A game at the position that was found. With `near`, `fuzzy` or `ask` it also has `score` and `differences`."""

    ply: int
    fen: str
    link: str | None
    move: str | None
    next_move: str | None
    transform: list[str]
    line: list[str] | None
    comment: str | None
    marked: list[str]
    score: float
    differences: list[dict[str, Any]]

    def __init__(self, line: bytes, results: _core.Results, number: int) -> None:
        super().__init__(parse(line))
        self._results, self._number = results, number

    @cached_property
    def game(self) -> Game:
        """With its PGN and its moves."""
        return Game(self._results.game(self._number))

    def picture(self, format: Picture = "svg") -> bytes:
        """The board, with what matched marked."""
        return self._results.picture(self._number, format)

    def __reduce__(self) -> tuple[Any, ...]:
        return Record, (dict(self),)

    def __repr__(self) -> str:
        place = f"after {self.move or 'no move'}" + ("" if self.line is None else " in a variation")
        return f"<Hit {self.id}: {self.white} - {self.black}, {self.date}, {place}>"

    def _repr_svg_(self) -> str:
        return self.picture().decode()


class Results(Sequence[Hit], Table):
    """The hits of a search, each worked out when it is asked for.

    They stay valid after their library is closed or changed. They are an Arrow stream, so pyarrow, Polars and DuckDB
    take them as they are.

    After `ask` or `fuzzy`, the games that fit every clue are followed by the nearest. `len`, loops and tables cover
    both kinds, so there can be more hits than the `total`.
    """

    def __init__(self, native: _core.Results, query: _core.Query | None = None) -> None:
        self._native = native
        self._query = query if native.understanding is None else native.understanding.query

    @property
    def total(self) -> int:
        """All the games found, whatever the offset and limit. After `ask` or `fuzzy`, those that fit every clue."""
        return self._native.total

    @property
    def fitting(self) -> int:
        """How many of the hits count towards `total`. They come first, and the rest only nearly fit."""
        return self._native.fitting

    @property
    def in_variations(self) -> int:
        """How many games match only in variations. They are part of `total` only after `variations=True`."""
        return self._native.in_variations

    @cached_property
    def understood(self) -> Understanding | None:
        """What was made of the description, and which words were ignored. None if the search had none."""
        native = self._native.understanding
        return None if native is None else Understanding(native)

    @property
    def partial(self) -> list[str]:
        """The searched accounts whose download has not finished, so that a matching game may be missing."""
        return self._native.partial

    @property
    def milliseconds(self) -> float:
        """How long the search took."""
        return self._native.milliseconds

    @cached_property
    def summary(self) -> Summary | None:
        """None unless the search had `summary=True`."""
        text = self._native.summary()
        return None if text is None else Summary(parse(text))

    def notes(self) -> list[str]:
        """Sentences about which names matched, and what was left out or not searched."""
        return self._native.notes()

    def without(self) -> list[Record]:
        """For a search that found nothing: each `clue`, with its `field`, without which some `games` would match."""
        names = ("field", "clue", "games", "text")
        return [Record(zip(names, values, strict=True)) for values in self._native.without()]

    def nearest(self, count: int = 3) -> "Results | None":
        """The closest games, to fall back on. None if that many match exactly, or no square or move was given."""
        native = self._native.nearest(count)
        return None if native is None else Results(native)

    def variations_instead(self) -> "Results | None":
        """The first hits in variations, to fall back on. None unless those are the only ones."""
        native = self._native.variations_instead()
        return None if native is None else Results(native)

    def write(self, file: BinaryIO, format: Literal["pgn", "csv", "json", "pdf"] = "pgn") -> None:
        """Writes the hits as `dejaboard find --format` does."""
        if format == "pdf":
            file.write(self._native.worksheet())
        else:
            self._native.write(file.write, format, 0, len(self))

    def moves(self) -> MoveTable:
        """A row for each move of the hits' games. After `variations=True` it has their variations too."""
        return MoveTable(self._native)

    def __arrow_c_stream__(self, requested_schema: object = None) -> object:
        return self._native.arrow_stream()

    def __len__(self) -> int:
        return self._native.size

    def _hits(self, first: int, count: int) -> list[Hit]:
        chunks: list[bytes] = []
        self._native.write(chunks.append, "json", first, count)
        return [
            Hit(line, self._native, number)
            for number, line in enumerate(b"".join(chunks).splitlines(), first)
        ]

    def __iter__(self) -> Iterator[Hit]:
        first = 0
        while first < len(self):
            # A loop that ends early has not paid for many.
            count = min(max(first, 16), 4096)
            yield from self._hits(first, count)
            first += count

    @overload
    def __getitem__(self, index: int) -> Hit:
        ...

    @overload
    def __getitem__(self, index: slice) -> list[Hit]:
        ...

    def __getitem__(self, index: int | slice) -> Hit | list[Hit]:
        numbers = range(len(self))[index]
        if isinstance(numbers, int):
            return self._hits(numbers, 1)[0]
        return (
            self._hits(numbers.start, len(numbers)) if numbers.step == 1 else [self[each] for each in numbers]
        )

    def _headline(self) -> str:
        if self._query is None or not self._query.is_fuzzy:
            return f"Results: {len(self):,} of {self.total:,} games"
        nearest = f", and {len(self) - self.fitting:,} that nearly do" if len(self) > self.fitting else ""
        return f"Results: {self.fitting:,} of {self.total:,} games that fit every clue{nearest}"

    def __repr__(self) -> str:
        lines = [] if self.understood is None else str(self.understood).splitlines()
        if self.in_variations:
            lines.insert(0, f"Games that match only in variations: {self.in_variations:,}")
        return "<" + "\n ".join([self._headline(), *lines]) + ">"

    def _repr_html_(self) -> str:
        boards = "".join(
            f'<img width="220" alt="{html.escape(repr(hit))}" src="data:image/svg+xml;base64,{base64.b64encode(hit.picture()).decode()}">'
            for hit in self[:8]
        )
        understood = "" if self.understood is None else self.understood._repr_html_()
        return f"<p>{self._headline()}</p>{understood}{boards}"
