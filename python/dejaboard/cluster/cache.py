"""The manifests and shards that a worker caches between tasks."""

import shutil
import tempfile
import threading
from collections import OrderedDict
from collections.abc import Callable
from functools import lru_cache
from typing import Any

import dask
from dask.utils import parse_bytes

from .. import _core
from .shards import ShardEntry, segment_name
from .versions import Source, Version

# Each shard is a mapped file, and Linux allows a process 65,530 mappings.
MOST_SHARDS = 20_000

Key = tuple[str, str | None]


@lru_cache(maxsize=4)
def version_at(source: Source) -> Version:
    return source.load()


class ShardCache:
    """Drops the least recently used shards when the bytes fetched for all of them pass a limit."""

    def __init__(self, worker: Any) -> None:
        self.directory = tempfile.mkdtemp(prefix="dejaboard-", dir=worker.local_directory)
        self.limit = parse_bytes(
            dask.config.get("dejaboard.cache", shutil.disk_usage(self.directory).free // 2)
        )
        self._memory_used, self._memory_limit = (
            worker.monitor.get_process_memory,
            worker.memory_manager.memory_limit,
        )
        self._lock = threading.Lock()
        self._shards: OrderedDict[Key, _core.Shard] = OrderedDict()
        self._sizes: dict[Key, int] = {}
        self._resident: set[Key] = set()
        self.size = 0

    def open(self, source: Source, entry: ShardEntry, check: Callable[[], object]) -> _core.Shard:
        """A shard of an earlier format is fetched whole and converted. `check` raises to end that work."""
        key = entry["segment"], entry["findings"]
        with self._lock:
            self._limit_memory()
            self._resident.add(key)
            if key in self._shards:
                self._shards.move_to_end(key)
                return self._shards[key]

        store, name = source.store, segment_name(entry["segment"])

        def read(offset: int, size: int) -> bytes:
            data = store.read(name, offset, offset + size)
            self._count(key, len(data))
            return data

        findings, is_old = store.read_table(entry["findings"]), version_at(source).is_old
        if is_old:
            shard = _core.Shard.converted(
                store.url_of(name), store.read(name), findings, self.directory, check
            )
        else:
            shard = _core.Shard(store.url_of(name), entry["outline"]["bytes"], read, findings, self.directory)
        with self._lock:
            if key in self._shards:
                return self._shards[key]
            self._shards[key], self._sizes[key] = shard, 0
        if is_old:
            self._count(key, shard.size())
        return shard

    def clear(self) -> None:
        with self._lock:
            while self._shards:
                self._drop_oldest()

    def _count(self, key: Key, size: int) -> None:
        with self._lock:
            if key in self._sizes:
                self._sizes[key] += size
                self.size += size
            while self.size > self.limit or len(self._shards) > MOST_SHARDS:
                self._drop_oldest()

    def _drop_oldest(self) -> None:
        """A task that is using the shard keeps its file open until the task is done with it."""
        self.size -= self._sizes.pop(self._shards.popitem(last=False)[0])

    def _limit_memory(self) -> None:
        """Releases mapped pages. Dask counts them as the worker's memory, and would pause or restart it."""
        if self._memory_limit and self._memory_used() > self._memory_limit // 2:
            for key in self._resident & self._shards.keys():
                self._shards[key].release_pages()
            self._resident.clear()
