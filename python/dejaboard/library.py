"""Games in a directory of this machine."""

import pathlib
from collections.abc import Iterable
from typing import BinaryIO, Literal

from . import _core
from .arguments import Names, OnProgress, Path, import_options, listed, listener_for
from .errors import Error, InputError
from .records import Collection, ImportReport, Motif, parse
from .searching import Searchable


def report_of(native: tuple[str, list[str], list[str]]) -> ImportReport:
    counts, warnings, errors = native
    return ImportReport(parse(counts), warnings=warnings, errors=errors)


def unless_failed(
    report: ImportReport, kind: type[Error] = InputError, code: str = "bad_input"
) -> ImportReport:
    if report.errors:
        error = kind("\n".join(report.errors), code)
        error.report = report
        raise error
    return report


class Library(Searchable):
    """A directory of games in named collections, by default the one that the `dejaboard` command uses.

    It is made when games are first added. Threads and other processes may use it at the same time.
    """

    def __init__(self, directory: Path | None = None) -> None:
        self.directory = (
            _core.default_library() if directory is None else pathlib.Path(directory).expanduser().absolute()
        )
        self._native: _core.Library | None = _core.Library(self.directory)

    def _open(self) -> _core.Library:
        if self._native is None:
            raise InputError(f"the library {self.directory} has been closed")
        return self._native

    def _games(self, collections: list[str]) -> _core.Games:
        return self._open().games(collections)

    def collections(self) -> list[Collection]:
        """Each with its number of games."""
        return list(map(Collection, parse(self._open().collections()).collections))

    def motifs(self) -> list[Motif]:
        """The named conditions that its searches can use, with those of its own `motifs.txt`."""
        return list(map(Motif, parse(self._open().motifs()).motifs))

    def import_files(
        self,
        paths: Path | Iterable[Path],
        collection: str | None = None,
        *,
        strict: bool = False,
        lean: bool = False,
        encoding: str | None = None,
        progress: OnProgress | None = None,
    ) -> ImportReport:
        """Adds PGN or JSON files, packed or not, and directories. If it is interrupted, it adds nothing.

        The collection is named after the first path unless one is given. Faulty games are in the report's `warnings`;
        with `strict`, they add nothing and raise. A file that cannot be read raises `InputError` once the others are stored.
        `lean` keeps only tags and main lines. `encoding` overrides the guess for text that is not Unicode, and the games
        then replace any that the collection has from the same file in another encoding.
        """
        options = import_options(strict, lean, encoding)
        return unless_failed(
            report_of(self._open().import_files(listed(paths), collection, options, listener_for(progress)))
        )

    def sync(self, account: str, *, progress: OnProgress | None = None) -> ImportReport:
        """Downloads what is new for `chess.com/USER` or `lichess/USER`, and keeps each month or batch as it arrives.

        It also takes the address of a Lichess study, a user's studies or a broadcast. It then replaces the games that were
        edited there and removes those that were deleted, and the report has the count `removed` as well.

        It reads `DEJABOARD_CONTACT` and `LICHESS_TOKEN`, as the command does. What the site fails to give raises `Error`.
        """
        return unless_failed(
            report_of(self._open().sync(account, listener_for(progress))), Error, "site_failure"
        )

    def export(
        self,
        file: BinaryIO,
        format: Literal["pgn", "json"] = "pgn",
        *,
        collections: Names | None = None,
        all_copies: bool = False,
    ) -> None:
        """Writes every game, or with `all_copies` every record that is kept of each."""
        games = self._open().all_copies if all_copies else self._games
        games(listed(collections)).write(file.write, format)

    def remove(self, collection: str) -> None:
        """Deletes a collection and its games."""
        self._open().remove(collection)

    def check(self) -> list[str]:
        """Reads every byte, and returns the faults. `dejaboard check` says how to mend them."""
        return self._open().check()

    def close(self) -> None:
        """Lets go of the library's files, but for those that results still need."""
        self._native = None

    def __enter__(self) -> "Library":
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def __reduce__(self) -> tuple[type["Library"], tuple[pathlib.Path]]:
        return Library, (self.directory,)

    def __repr__(self) -> str:
        return f"Library({str(self.directory)!r})"
