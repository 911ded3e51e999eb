"""What can be asked of any games, wherever they are kept."""

from abc import ABC, abstractmethod
from typing import TYPE_CHECKING

from . import _core
from .arguments import Names, Pattern, SearchOptions, listed, query_of
from .errors import InputError
from .records import Counted, Summary, parse
from .results import Game, Results

if TYPE_CHECKING:
    from typing_extensions import Unpack


class Searchable(ABC):
    """Each method takes `collections`, a name or several, to look only in those."""

    @abstractmethod
    def _games(self, collections: list[str]) -> _core.Games:
        """As they are now."""

    def find(
        self,
        pattern: Pattern | None = "",
        *,
        collections: Names | None = None,
        **options: "Unpack[SearchOptions]",
    ) -> Results:
        """Every game that matches, unless `limit` is given.

        `pattern` is a piece list such as `Nf7 kh8`, a FEN, a PPN, moves, or a python-chess board. The options are those
        of `dejaboard find`, with `_` for `-` and `with_` for `--with`.
        """
        query = query_of(pattern, options)
        return Results(self._games(listed(collections)).find(query))

    def count(
        self,
        pattern: Pattern | None = "",
        *,
        collections: Names | None = None,
        **options: "Unpack[SearchOptions]",
    ) -> int:
        """How many games `find` would give."""
        query = query_of(pattern, options).only_counting()
        return self._games(listed(collections)).find(query).total

    def summary(
        self,
        pattern: Pattern | None = "",
        *,
        collections: Names | None = None,
        **options: "Unpack[SearchOptions]",
    ) -> Summary:
        """The score, next moves, years, openings and players of the games that `find` would give."""
        query = query_of(pattern, {**options, "summary": True}).only_counting()
        return Summary(parse(self._games(listed(collections)).find(query).summary() or "{}"))

    def game(self, id: str, *, collections: Names | None = None) -> Game:
        """The game with that id, or with that address on chess.com or Lichess."""
        game = self._games(listed(collections)).game(id)
        if game is None:
            raise InputError(f"there is no game '{id}'", "unknown_game", "id")
        return Game(game)

    def players(
        self, text: str, *, limit: int = 20, whole_words: bool = False, collections: Names | None = None
    ) -> list[Counted]:
        """The names that `player=text` would match, or else those near it, the most frequent first."""
        return list(
            map(Counted, parse(self._games(listed(collections)).players(text, limit, whole_words)).names)
        )

    def openings(self, text: str, *, limit: int = 20, collections: Names | None = None) -> list[Counted]:
        """The names that `opening=text` would match, the most frequent first."""
        return list(map(Counted, parse(self._games(listed(collections)).openings(text, limit)).names))
