"""The client's connection to the workers: it places tasks, waits for them, and cancels those it gives up on."""

import asyncio
import concurrent.futures
import threading
import time
import uuid
from collections import defaultdict
from collections.abc import Callable, Sequence
from typing import Any

import dask
from dask.utils import parse_timedelta
from distributed import Client, KilledWorker

from ..errors import Error, LibraryError
from .local import start_local_cluster
from .placement import owners_of
from .store import naming_errors
from .versions import Version

Exchange = Callable[[bytes, list[int], Callable[[], bool]], list[bytes]]

RETRIES = 2
POLL_INTERVAL = 0.05


def never() -> bool:
    return False


class Workers:
    def __init__(self, client: Any, threads: int | None) -> None:
        """`client` is a `Client`, a scheduler's address, or None for a cluster in this process."""
        self._given, self._threads = client, threads
        self._client: Any = None if client is None or isinstance(client, str) else client
        self._own: list[Any] = []
        self._connecting = threading.Lock()
        self._placed: tuple[object, list[str]] = None, []

    @property
    def client(self) -> Any:
        with self._connecting:
            # Dask closes a client for good once its scheduler has been away for a while.
            if self._own and self._client is not None and self._client.status in ("closing", "closed"):
                self.close()
            if self._client is None:
                self._client = self._connect()
        return self._client

    def _connect(self) -> Any:
        target = self._given
        if target is None:
            target = start_local_cluster(self._threads)
            self._own.append(target)
        with naming_errors("reach the scheduler", str(self._given or "of this machine")):
            self._own.append(Client(target, set_as_default=False))
        return self._own[-1]

    def close(self) -> None:
        """Closes the client and the cluster, if this object started them."""
        while self._own:
            self._client = None
            self._own.pop().close()

    def threads(self, should_stop: Callable[[], bool] = never) -> dict[str, int]:
        """Returns each worker's number of threads, by address. It waits for a first worker, unless `should_stop`."""
        timeout = dask.config.get("dejaboard.patience", "60s")
        deadline = time.monotonic() + parse_timedelta(timeout)
        while True:
            with naming_errors("reach", "the scheduler"):
                threads: dict[str, int] = self.client.nthreads()
            if threads or should_stop():
                return threads
            if time.monotonic() > deadline:
                raise LibraryError(f"the cluster has had no worker for {timeout}", "library_failure")
            time.sleep(POLL_INTERVAL)

    def submit(self, task: Callable[..., Any], *arguments: Any, worker: str | None = None) -> Any:
        """Returns the task's future. If `worker` is named, no other runs the task, even if that one is lost."""
        # With `allow_other_workers`, idle workers would steal the task, and would not have its shards in their caches.
        placed = {"workers": [worker]} if worker else {}
        return self.client.submit(
            task, *arguments, key=f"dejaboard-{uuid.uuid4().hex}", retries=RETRIES, **placed
        )

    def gather(
        self,
        futures: Sequence[Any],
        should_stop: Callable[[], bool] = never,
        replace_lost: Callable[[dict[str, int]], bool] = lambda threads: False,
    ) -> list[Any]:
        """Returns all the results, or an empty list once `should_stop`, which is called often, returns True.

        `replace_lost` is given the workers now and then. It may replace some of `futures`, and returns whether it did.
        """
        client = self.client

        async def results() -> list[Any]:
            return list(await client.gather(list(futures), asynchronous=True))

        def start() -> concurrent.futures.Future[list[Any]]:
            return asyncio.run_coroutine_threadsafe(results(), client.loop.asyncio_loop)

        outcome = start()
        try:
            polls = 0
            while not concurrent.futures.wait([outcome], POLL_INTERVAL).done:
                polls += 1
                if client.status != "running":
                    raise LibraryError("the connection to the scheduler was lost", "library_failure")
                if should_stop():
                    return []
                if polls % 20 != 0:
                    continue
                if not (threads := self.threads(should_stop)):
                    return []
                if replace_lost(threads):
                    outcome.cancel()
                    outcome = start()
            return self._results_of(outcome)
        finally:
            if not outcome.done() or outcome.cancelled() or outcome.exception():
                outcome.cancel()
                for future in futures:
                    future.release()

    @staticmethod
    def _results_of(outcome: concurrent.futures.Future[list[Any]]) -> list[Any]:
        try:
            return outcome.result()
        except Error:
            raise
        except KilledWorker as lost:
            raise LibraryError(
                f"several workers were lost at one task, the last {lost.last_worker.address}; see their logs",
                "library_failure",
            ) from lost
        except Exception as error:
            raise LibraryError(f"the cluster failed: {error!r}", "library_failure") from error

    def spread(
        self,
        version: Version,
        task: Callable[[list[int]], Any],
        shards: list[int],
        should_stop: Callable[[], bool] = never,
    ) -> list[Any]:
        """Runs `task` once on each thread of each worker, with that thread's share of the shards."""
        threads = self.threads(should_stop)
        if not threads:
            return []
        key, owners = self._placed
        if key != (version.source, threads):
            owners = owners_of([entry["outline"]["games"] for entry in version.contents["shards"]], threads)
            self._placed = (version.source, threads), owners
        shares = defaultdict(list)
        for number in shards:
            shares[owners[number]].append(number)
        placed = [
            (worker, share[thread :: threads[worker]])
            for worker, share in shares.items()
            for thread in range(min(threads[worker], len(share)))
        ]
        futures = [self.submit(task, share, worker=worker) for worker, share in placed]
        moved: set[int] = set()

        def replace_lost(alive: dict[str, int]) -> bool:
            """A lost worker's tasks may go to any other. Dask then moves them again, if need be."""
            lost = {number for number, (worker, _) in enumerate(placed) if worker not in alive} - moved
            for number in lost:
                futures[number] = self.submit(task, placed[number][1])
            moved.update(lost)
            return bool(lost)

        return self.gather(futures, should_stop, replace_lost)
