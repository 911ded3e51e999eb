"""Choices that hold for the whole process."""

from . import _core
from .arguments import Path
from .records import Motif, parse

_thread_limit: _core.ThreadLimit | None = None


def set_threads(count: int | None) -> None:
    """Keeps searches and imports to so many threads, or with None lets them use every core."""
    global _thread_limit
    _thread_limit = None if count is None else _core.ThreadLimit(count)


def motifs() -> list[Motif]:
    """The named conditions that `motif` and `with_` take in any search. `Library.motifs` adds a library's own."""
    return list(map(Motif, parse(_core.motifs()).motifs))


def add_motifs(file: Path) -> None:
    """Lets later searches of every library and data set name the motifs that a file defines."""
    _core.add_motifs(file)
