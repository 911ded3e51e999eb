"""Finds chess games by a description in English, a few pieces, a move, a name or a picture, and converts and draws boards.

>>> with dejaboard.Library("games") as library:
...     library.import_files(["club.pgn"])
...     hits = library.find("Nf7 kh8", flip=True).to_pandas()
"""

from . import _core
from .boards import Mosaic, convert
from .errors import DamagedLibrary, Error, IgnoredWordsWarning, InputError, LibraryError, TimedOut
from .library import Library
from .process import add_motifs, motifs, set_threads
from .records import (
    Collection,
    Counted,
    ImportReport,
    Motif,
    Move,
    Progress,
    Record,
    Score,
    Summary,
    Variation,
)
from .results import Game, Hit, Results
from .scanning import ScannedBoard, scan
from .tables import MoveTable
from .understanding import Clue, Understanding

__version__ = _core.version()
__all__ = [
    "Clue",
    "Collection",
    "Counted",
    "DamagedLibrary",
    "Error",
    "Game",
    "Hit",
    "IgnoredWordsWarning",
    "ImportReport",
    "InputError",
    "Library",
    "LibraryError",
    "Mosaic",
    "Motif",
    "Move",
    "MoveTable",
    "Progress",
    "Record",
    "Results",
    "ScannedBoard",
    "Score",
    "Summary",
    "TimedOut",
    "Understanding",
    "Variation",
    "add_motifs",
    "convert",
    "motifs",
    "scan",
    "set_threads",
    "version",
]


def version() -> str:
    """Such as `0.2.0`."""
    return __version__
