"""The same games on one worker, on two, and in one library."""

import logging
import os
import shutil
import statistics
from pathlib import Path
from typing import Any

from distributed import Client, LocalCluster
from dumps import write_dump
from measure import print_table
from python_package import timed
from setting import Setting

import dejaboard
from dejaboard.cluster import Dataset
from dejaboard.searching import Searchable

SEARCHES: dict[str, dict[str, Any]] = {
    "A rare pattern": {"pattern": "Nf7 kh8 rg8"},
    "A common pattern": {"pattern": "Kg1 Rf1 Pf2 Pg2 Ph2 kg8 rf8 pf7 pg7 ph7"},
    "Near misses": {"pattern": "Nf7 kh8 rg8 pg7 ph7 Qb3 Kg1", "near": True},
    "A summary": {"pattern": "Nd5", "summary": True},
    "A fork": {"where": "N attacks k & N attacks q"},
}


def measure(games: Any, dump: Path) -> tuple[dict[str, float], list[int]]:
    """Returns the milliseconds of the import and of each search, and each search's total."""
    times = {"Import": timed(lambda: games.import_files(dump, lean=True, progress=lambda _: None))[0]}
    os.sync()
    totals = []
    for name, options in SEARCHES.items():
        runs = [timed(lambda options=options: first_page(games, options)) for _ in range(8)]  # type: ignore[misc]
        times.setdefault("The first search", runs[0][0])
        times[name] = statistics.median(ms for ms, _ in runs[1:])
        totals.append(runs[0][1])
    return times, totals


def first_page(games: Searchable, options: dict[str, Any]) -> int:
    results = games.find(**options, limit=20)
    list(results)
    return results.total


def cached_bytes(dask_worker: Any) -> int:
    """A worker that was given no segment has no cache."""
    cache = dask_worker.extensions.get("dejaboard")
    return 0 if cache is None else int(cache.size)


def time_cluster(setting: Setting, sample: Path, games: int) -> bool:
    """Returns whether all three have the same totals."""
    dump, folder = write_dump(sample, games, setting.scratch / "dump.pgn.zst"), setting.scratch / "games"
    os.sync()
    dejaboard.set_threads(2)
    with dejaboard.Library(folder) as library:
        alone, totals = measure(library, dump)
    columns = []
    for workers in (1, 2):
        shutil.rmtree(folder)
        options: dict[str, Any] = {
            "threads_per_worker": 1,
            "host": "127.0.0.1",
            "dashboard_address": "127.0.0.1:0",
            "silence_logs": logging.ERROR,
        }
        with LocalCluster(n_workers=workers, **options) as cluster, Client(cluster) as client:
            dataset = Dataset(folder, client)
            columns.append(measure(dataset, dump))
            cached = sum(client.run(cached_bytes).values())
    (one, _), (two, _) = columns
    count, stored = dataset.collections()[0].games, sum(file.stat().st_size for file in folder.rglob("*"))
    print(
        f"\n{count:,} games; bytes a game: {dump.stat().st_size / count:.0f} compressed, {stored / count:.0f} stored, {cached / count:.0f} cached"
    )
    print_table(
        ["Milliseconds", "One worker", "Two workers", "A library, two threads"],
        [[name, *(f"{times[name]:,.0f}" for times in (one, two, alone))] for name in one],
    )
    shutil.rmtree(folder)
    dump.unlink()
    return all(each == totals for _, each in columns)
