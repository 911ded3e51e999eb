"""The `dejaboard-cluster` command. The engine parses the arguments and prints the output, and Dask is loaded only when games are needed."""

import signal
import sys
from collections.abc import Callable
from functools import cached_property
from typing import TYPE_CHECKING

from . import _core
from .records import ImportReport

if TYPE_CHECKING:
    from .cluster import Dataset
    from .cluster.workers import Exchange

# Takes the fields of a `Progress`.
Listener = Callable[[int, int, int, str], object]


class Session:
    """What the engine's commands ask of the data set."""

    def __init__(self, url: str, scheduler: str, threads: int, on_migration: Listener) -> None:
        self.url, self.scheduler, self.threads, self.on_migration = url, scheduler, threads, on_migration

    @cached_property
    def dataset(self) -> "Dataset":
        from .cluster import Dataset

        return Dataset(
            self.url,
            self.scheduler or None,
            threads=self.threads,
            progress=lambda state: self.on_migration(*state),
        )

    def manifest(self) -> _core.Manifest:
        return self.dataset._readable().native

    def latest(self) -> tuple[_core.Manifest, "Exchange"]:
        return self.dataset._latest()

    def import_files(
        self,
        paths: list[str],
        collection: str,
        options: _core.ImportOptions,
        progress: Listener,
    ) -> ImportReport:
        return self.dataset._import(paths, collection, options, lambda state: progress(*state))


def main() -> None:
    # Python's own handler could not interrupt the engine. The scheduler cancels the tasks of a client that has gone.
    signal.signal(signal.SIGINT, signal.SIG_DFL)
    sessions: list[Session] = []

    def open_session(url: str, scheduler: str, threads: int, on_migration: Listener) -> Session:
        sessions.append(Session(url, scheduler, threads, on_migration))
        return sessions[-1]

    status = _core.run_cluster_command(sys.argv[1:], open_session)
    for session in sessions:
        if "dataset" in vars(session):
            session.dataset.close()
    sys.exit(status)


if __name__ == "__main__":
    main()
