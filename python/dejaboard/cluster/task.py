"""What tasks share on a worker: the check of its build, cancellation and the cache."""

import importlib
import threading
from collections.abc import Callable
from functools import partial
from typing import Any

from distributed import get_worker
from distributed.protocol import pickle

import dejaboard

from .. import _core
from ..errors import DamagedLibrary, Error, LibraryError
from .cache import ShardCache, version_at
from .versions import Source

_making_cache = threading.Lock()


def this_build() -> str:
    return f"{dejaboard.__version__}+{_core.build_hash()}"


def run(build: str, module: str, function: str, *arguments: Any) -> Any:
    """Runs a task from `as_task`, unless the client has another build.

    Clients of every build call this, so its module, name and first parameter must never change.
    """
    if build != this_build():
        worker = get_worker()
        raise LibraryError(
            f"the worker {worker.name} at {worker.address} has Dejaboard {this_build()}, "
            f"but this client has {build}; install one build on all machines",
            "library_failure",
        )
    try:
        return getattr(importlib.import_module(module), function)(*pickle.loads(arguments[0]), *arguments[1:])
    except DamagedLibrary:
        # One read may have gone wrong, so a retry must not find its bytes in the cache.
        worker_cache().clear()
        raise


def as_task(function: Callable[..., Any], *first_arguments: Any) -> Callable[..., Any]:
    """Like `partial`, for a function that runs on a worker. Pass this package's own objects only in `first_arguments`.

    Those are unpickled after the build is checked, because another build may not have their classes.
    """
    return partial(run, this_build(), function.__module__, function.__name__, pickle.dumps(first_arguments))


def check_cancelled() -> None:
    """Raises if nobody waits for the current task any more. Dask marks such a task, but cannot stop it."""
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
    return lambda number: cache.open(source, entries[number], check_cancelled)
