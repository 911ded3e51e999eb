"""Brings a data set of an earlier format up to the current one.

A migration is an import whose inputs are the old shards. The workers read every record again and write new shards,
the duplicates are found afresh, and one new manifest is published. So it needs to know nothing of what has changed.
"""

import logging
import threading

from .. import _core
from ..arguments import OnProgress
from ..errors import DamagedLibrary
from ..records import Progress
from .shards import ShardEntry, segment_name, store_shard
from .store import Store, Unwritable
from .task import as_task, check_cancelled
from .versions import FORMAT, Contents, Source, Version, Versions
from .workers import Workers

NOTICE = "bringing the data set up to this version's format, once"


def convert_shard(store: Store, old: ShardEntry) -> ShardEntry:
    """Stores the shard in the current format. If an earlier migration did that, this only returns its receipt."""
    receipt = f"receipts/{FORMAT}-{old['segment']}-{old['findings'] or 'none'}.json"
    new: ShardEntry | None = store.read_receipt(receipt)
    if new is None:
        name, findings = segment_name(old["segment"]), store.read_table(old["findings"])
        new = store_shard(
            store, *_core.convert_shard(store.url_of(name), store.read(name), findings, check_cancelled)
        )
        store.write_receipt(receipt, new)
    return {**new, "collection": old["collection"]}


class Migrator:
    """Safe to share between threads. Other clients may be migrating the same data set, or importing into it."""

    def __init__(self, versions: Versions, workers: Workers) -> None:
        self._versions, self._workers = versions, workers
        self._migrating = threading.RLock()
        # The version that `readable` could not migrate, and does not try again.
        self._given_up: Source | None = None

    def is_due(self, version: Version) -> bool:
        return version.is_old and version.source != self._given_up

    def current(self, progress: OnProgress) -> tuple[int, Version]:
        """Returns the newest version and its number, after migrating it if need be."""
        with self._migrating:
            while (latest := self._versions.numbered_latest())[1].is_old:
                self._try_to_migrate(*latest, progress)
            return latest

    def readable(self, progress: OnProgress) -> Version:
        """Like `current`, but returns the old version if it cannot be migrated. Workers convert what they read of it."""
        with self._migrating:
            while self.is_due(version := self._versions.latest()):
                try:
                    return self.current(progress)[1]
                except (Unwritable, DamagedLibrary) as error:
                    self._given_up = version.source
                    logging.getLogger("dejaboard").warning(
                        "%s stays in an earlier format, which is slower to search: %s",
                        self._versions.store.url,
                        error,
                    )
            return version

    def _try_to_migrate(self, number: int, old: Version, progress: OnProgress) -> None:
        """Publishes the next version, unless another client does so first."""
        self._versions.reject_unsafe_store()
        # This module loads pandas, which is slow, and a search does not need it.
        from .duplicates import add_findings

        store, workers, entries = self._versions.store, self._workers, old.contents["shards"]
        # The last unit is for finding the duplicates, because a listener takes `done == total` for the end.
        state = Progress(0, sum(entry["outline"]["bytes"] for entry in entries) + 1, 0, NOTICE)
        progress(state)
        futures = [workers.submit(as_task(convert_shard, store, entry)) for entry in entries]
        waiting = {future: entry["outline"] for future, entry in zip(futures, entries)}

        def report() -> bool:
            nonlocal state
            for future in [future for future in waiting if future.status == "finished"]:
                outline = waiting.pop(future)
                state = state._replace(
                    done=state.done + outline["bytes"], games=state.games + outline["games"]
                )
            progress(state)
            return False

        try:
            shards = workers.gather(futures, report)
            report()
            contents: Contents = {**old.contents, "format": FORMAT, "shards": shards}
            if self._versions.numbered_latest()[0] == number:
                add_findings(workers, store, contents, 0, report)
                self._versions.publish(number + 1, contents)
        except (Unwritable, DamagedLibrary):
            progress(state._replace(done=state.total))
            raise
        progress(state._replace(done=state.total))
