"""What every task goes through on a worker."""

import importlib
import threading
from collections.abc import Callable
from functools import partial
from typing import Any

from distributed import get_worker

import dejaboard

from .. import _core
from ..errors import DamagedLibrary, Error, LibraryError
from .cache import ShardCache, version_at
from .versions import Source

_making_cache = threading.Lock()


def run(version: str, module: str, function: str, *arguments: Any) -> Any:
    """Its name and parameters must never change, since it is what refuses a worker of another version."""
    if version != dejaboard.__version__:
        worker = get_worker()
        raise LibraryError(
            f"the worker {worker.name} at {worker.address} has Dejaboard {dejaboard.__version__}, and this client {version}; install one version on all",
            "library_failure",
        )
    try:
        return getattr(importlib.import_module(module), function)(*arguments)
    except DamagedLibrary:
        # The fault may have been in one read, and the next try must not see those bytes again.
        worker_cache().clear()
        raise


def as_task(function: Callable[..., Any], *first_arguments: Any) -> Callable[..., Any]:
    return partial(run, dejaboard.__version__, function.__module__, function.__name__, *first_arguments)


def check_cancelled() -> None:
    """Dask cannot stop a running task, but marks one that nobody waits for."""
    worker = get_worker()
    state = worker.state.tasks.get(worker.get_current_task())
    if state is None or state.state == "cancelled" or worker.status.name.startswith("clos"):
        raise Error("the task was cancelled", "cancelled")


def worker_cache() -> ShardCache:
    worker = get_worker()
    with _making_cache:
        if "dejaboard" not in worker.extensions:
            worker.extensions["dejaboard"] = ShardCache(worker)
    cache: ShardCache = worker.extensions["dejaboard"]
    return cache


def opener(source: Source) -> Callable[[int], _core.Shard]:
    cache, entries = worker_cache(), version_at(source).contents["shards"]
    return lambda number: cache.open(source, entries[number])
