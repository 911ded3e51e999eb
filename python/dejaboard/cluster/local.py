"""A cluster inside this process, which opens no port."""

import logging
from typing import Any

import dask
from distributed import Scheduler, SpecCluster, Worker


class WithoutHttp:
    """Dask starts an HTTP server without a password even when its dashboard is off, and has no option against that."""

    def start_http_server(self, *arguments: Any, **options: Any) -> None:
        pass


class LocalScheduler(WithoutHttp, Scheduler):
    pass


class LocalWorker(WithoutHttp, Worker):
    pass


def start_local_cluster(threads: int | None) -> SpecCluster:
    """The engine works without the GIL, so one worker's threads are enough."""
    shared = {"protocol": "inproc://", "dashboard": False}
    worker = {**shared, "nthreads": threads or dask.system.CPU_COUNT, "memory_limit": 0}
    return SpecCluster(
        scheduler={"cls": LocalScheduler, "options": shared},
        workers={0: {"cls": LocalWorker, "options": worker}},
        silence_logs=logging.CRITICAL,
    )
