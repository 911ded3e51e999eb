"""Games in a store, searched by the workers of a cluster."""

from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from typing import TYPE_CHECKING, Any

from fsspec.utils import get_protocol
from tqdm.auto import tqdm

from .. import _core
from ..arguments import Names, OnProgress, Path, Pattern, SearchOptions, import_options, listed, query_of
from ..errors import InputError
from ..library import unless_failed
from ..records import Collection, ImportReport, Progress, parse
from ..searching import Searchable
from . import scans
from .migration import Migrator
from .store import Options, Store, absolute
from .task import as_task
from .versions import Version, Versions
from .workers import Exchange, Workers

if TYPE_CHECKING:
    from distributed import Client
    from typing_extensions import Unpack


@contextmanager
def listener_or_bar(progress: OnProgress | None, label: str) -> Iterator[OnProgress]:
    """Yields `progress`, or else a listener that draws a bar in a terminal or a notebook."""
    with tqdm(desc=label, unit="B", unit_scale=True, leave=False, disable=True if progress else None) as bar:

        def draw(state: Progress) -> None:
            bar.total = state.total
            bar.set_postfix_str(state.waiting_for or f"{state.games:,} games", refresh=False)
            bar.update(state.done - bar.n)

        yield progress or draw


class Dataset(Searchable):
    """Named collections of games in a directory, or at an fsspec address such as `s3://bucket/lichess`.

    `client` is a Dask client or a scheduler's address. Without one, a cluster of `threads` is started in this process
    when it is first needed. `storage_options` go to fsspec, here and on the workers.

    A data set of an earlier format is converted when it is first used. `progress` is told how that goes; without it, a
    terminal or a notebook shows a progress bar.
    """

    def __init__(
        self,
        url: Path,
        client: "Client | str | None" = None,
        *,
        storage_options: Options | None = None,
        threads: int | None = None,
        progress: OnProgress | None = None,
    ) -> None:
        self._store = Store(absolute(url), dict(storage_options or {}))
        self._versions = Versions(self._store)
        self._workers = Workers(client, threads)
        self._migrator = Migrator(self._versions, self._workers)
        self._progress = progress
        self.url = self._store.url

    def _readable(self) -> Version:
        """Returns the newest version, after migrating it if that is needed and possible."""
        version = self._versions.latest()
        if not self._migrator.is_due(version):
            return version
        with listener_or_bar(self._progress, "data set") as listener:
            return self._migrator.readable(listener)

    def _exchange(self, version: Version) -> Exchange:
        workers = self._workers

        def exchange(request: bytes, shards: list[int], should_stop: Callable[[], bool]) -> list[bytes]:
            return workers.spread(
                version, as_task(scans.answer, version.source, request), shards, should_stop
            )

        return exchange

    def _latest(self) -> tuple[_core.Manifest, Exchange]:
        version = self._readable()
        return version.native, self._exchange(version)

    def _games(self, collections: list[str]) -> _core.Games:
        manifest, exchange = self._latest()
        return manifest.games(collections, exchange)

    def _options_for(self, url: str, given: Options | None) -> Options:
        if given is not None:
            return given
        return self._store.options if get_protocol(url) == get_protocol(self.url) else {}

    def _import(
        self,
        urls: list[str],
        collection: str,
        options: _core.ImportOptions,
        progress: OnProgress,
        storage_options: Options | None = None,
        piece_size: int | None = None,
    ) -> ImportReport:
        # This module loads pandas, which is slow, and a search does not need it.
        from .importing import Import

        work = Import(self._versions, self._workers, self._migrator, collection, options, progress)
        return work.run(urls, lambda url: self._options_for(url, storage_options), piece_size)

    def collections(self) -> list[Collection]:
        """Returns the collections, each with its number of games."""
        return list(map(Collection, parse(self._readable().native.collections()).collections))

    def import_files(
        self,
        paths: Path | Iterable[Path],
        collection: str | None = None,
        *,
        strict: bool = False,
        lean: bool = False,
        encoding: str | None = None,
        progress: OnProgress | None = None,
        storage_options: Options | None = None,
        piece_size: int | None = None,
    ) -> ImportReport:
        """Like `Library.import_files`, for files, directories and patterns with `*` that the workers can read.

        Inputs that the collection already has are skipped, and an interrupted import resumes where it stopped. Without
        `progress`, a terminal or a notebook shows a progress bar. `storage_options` default to the data set's own, for
        inputs with the same protocol. `piece_size` is how many bytes of a dump one task reads.
        """
        urls = [str(path) for path in listed(paths)]
        if not urls:
            raise InputError("there is no file to import", field="paths")
        name = _core.collection_name_for(urls[0]) if collection is None else collection
        options = import_options(strict, lean, encoding)
        with listener_or_bar(progress, name) as listener:
            return unless_failed(self._import(urls, name, options, listener, storage_options, piece_size))

    def to_parquet(
        self,
        url: Path,
        pattern: Pattern | None = "",
        *,
        collections: Names | None = None,
        storage_options: Options | None = None,
        **options: "Unpack[SearchOptions]",
    ) -> int:
        """Has the workers write every hit, in no order, to files in a new directory. Returns the number of hits.

        The columns are those of `Results.to_pandas`. The file `_SUCCESS` is written last.
        """
        target = Store(absolute(url), self._options_for(str(url), storage_options))
        version = self._readable()
        request, shards = version.native.table_request(
            listed(collections), query_of(pattern, options), self._exchange(version)
        )
        target.reject_missing_bucket()
        if target.names_in(""):
            raise InputError(
                f"{target.url} is not empty, and its files would be mistaken for hits", field="url"
            )
        task = as_task(scans.write_hits, version.source, request, target)
        rows: int = sum(self._workers.spread(version, task, shards))
        if rows == 0:
            # Write one empty file, so that readers still find the columns.
            self._workers.gather([self._workers.submit(task, [])])
        target.write("_SUCCESS", b"")
        return rows

    def close(self) -> None:
        """Ends the client and the cluster, if the data set started them."""
        self._workers.close()

    def __enter__(self) -> "Dataset":
        return self

    def __exit__(self, *_: Any) -> None:
        self.close()

    def __repr__(self) -> str:
        return f"Dataset({self.url!r})"
