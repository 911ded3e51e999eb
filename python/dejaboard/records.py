"""The engine's answers. Each has the fields of its JSON."""

import json
from typing import TYPE_CHECKING, Any, NamedTuple


class Record(dict[str, Any]):
    """A dict whose fields are also attributes: `report.added` is `report["added"]`."""

    if not TYPE_CHECKING:

        def __getattr__(self, name):
            if name not in self:
                raise AttributeError(f"{type(self).__name__} has no field {name!r}")
            return self[name]

    def __dir__(self) -> list[str]:
        return [*super().__dir__(), *self]


def parse(text: str | bytes) -> Any:
    return json.loads(text, object_hook=Record)


class Collection(Record):
    """A named set of games. A download is `partial` until it has finished.

    Only the collection of a study or a broadcast has a `url` and a `title`.
    """

    name: str
    games: int
    bytes: int
    segments: int
    account: bool
    partial: bool
    url: str
    title: str


class ImportReport(Record):
    """What an import or a sync did. `warnings` says which games were truncated or skipped, and why.

    Only the sync of a study or a broadcast has `removed`.
    """

    collection: str
    added: int
    duplicates: int
    truncated: int
    skipped: int
    updated: int
    copies: int
    removed: int
    warnings: list[str]
    errors: list[str]

    @property
    def encoding(self) -> str | None:
        """The encoding, guessed or named, of the first text that was not Unicode."""
        return self.get("encoding")

    @property
    def sample(self) -> str | None:
        """A name from that text, by which to judge whether the encoding is right."""
        return self.get("sample")


class Progress(NamedTuple):
    """`done` of `total`, in bytes or months. A total of 0 is unknown. `waiting_for` says why nothing moves."""

    done: int
    total: int
    games: int
    waiting_for: str = ""


class Counted(Record):
    """A name, a year or a speed, with its number of games."""

    value: str | int
    games: int


class Score(Record):
    """The results of the player that a search is about, or else of the side that its move or motif belongs to."""

    name: str
    wins: int
    draws: int
    losses: int


class Summary(Record):
    """What all the hits have in common, with colours and squares as the pattern draws them."""

    total: int
    results: dict[str, int]
    score: Score
    selects_by_result: bool
    next_moves: list[dict[str, Any]]
    next_moves_note: str
    years: list[Counted]
    openings: list[Counted]
    players: list[Counted]
    speeds: list[Counted]
    questions: list[dict[str, Any]]


class Motif(Record):
    """A named condition, for the options `motif` and `with_`."""

    name: str
    label: str
    description: str
    group: str
    definitions: list[str]


class Move(Record):
    """A half-move of a game, and the position after it. `clock` is the mover's seconds left."""

    ply: int
    number: str
    san: str
    fen: str
    clock: float | None
    marks: list[str]
    comment: str | None


class Variation(Record):
    """Moves that were not played. The first takes the place of the move with the same `ply` in its `parent`.

    That is the index of an earlier variation, or None for the main line. `comment` comes before the first move.
    """

    parent: int | None
    comment: str | None
    moves: list[Move]


class GameFields(Record):
    """What a game and a hit share. What is unknown is None."""

    id: str
    collections: list[str]
    url: str | None
    white: str | None
    black: str | None
    white_elo: int | None
    black_elo: int | None
    date: str | None
    event: str | None
    result: str
    variant: str
    plies: int
    round: str | None
    eco: str | None
    opening: str | None
    speed: str | None
    time_control: str | None
    ended: str | None
