"""Finds the records that are duplicates of one game. docs/cluster.md describes the rows.

1. The records' keys are shuffled by key. Records that share a key become a set of *suspects*.
2. If one task cannot take them all, the suspects are shuffled by record, to find the sets that overlap and join them.
3. The suspects are shuffled by set, and compared. The results are *findings*.
4. The findings are shuffled by shard, and stored with it.
"""

import json
import uuid
from collections import Counter
from collections.abc import Callable
from operator import itemgetter
from typing import Any, cast

import dask.dataframe
import numpy
import pandas
from dask.delayed import delayed

from .. import _core
from .cache import version_at
from .store import Store, serialize
from .task import as_task, check_cancelled, opener
from .versions import Contents, Source, Version
from .workers import RETRIES, Workers

KEYS, SUSPECTS, FINDINGS = ["key", "copy"], ["set", "copy"], ["copy", "kind", "value"]
SHARD_SHIFT = numpy.uint64(32)
DROPPED = 0

KEYS_PER_TASK = 2_000_000
SUSPECTS_PER_TASK = 200_000

# A shard's new `findings` and `unshown`, by its number.
Changes = dict[int, dict[str, Any]]


def frame_of(rows: bytes, columns: list[str]) -> pandas.DataFrame:
    return pandas.DataFrame(numpy.frombuffer(rows, numpy.uint64).reshape(-1, len(columns)), columns=columns)


def rows_of(frame: pandas.DataFrame, columns: list[str]) -> bytes:
    return frame[columns].to_numpy(numpy.uint64).tobytes()


def with_group(frame: pandas.DataFrame, column: str) -> pandas.DataFrame:
    """Adds the column `group` to shuffle by, which is the high 32 bits of `column`.

    For a record's number, that is its shard. For a key, it keeps together the keys that differ only in their lowest bit.
    """
    return frame.assign(group=(frame[column].to_numpy() >> SHARD_SHIFT).astype(numpy.uint32))


def read_keys(source: Source, with_traits: frozenset[int], shards: list[int]) -> pandas.DataFrame:
    frames = []
    for number in shards:
        entry = version_at(source).contents["shards"][number]
        rows = source.store.read_table(entry["id_keys"]) + source.store.read_table(
            entry["trait_keys"] if number in with_traits else None
        )
        keys = frame_of(rows, KEYS)
        keys = keys.assign(copy=keys["copy"].to_numpy() | numpy.uint64(number) << SHARD_SHIFT)
        findings = frame_of(source.store.read_table(entry["findings"]), FINDINGS)
        dropped = findings["copy"][findings["kind"].astype(numpy.uint32) == DROPPED]
        frames.append(keys[~keys["copy"].isin(dropped)] if len(dropped) else keys)
    return with_group(pandas.concat(frames, ignore_index=True), "key")


def find_suspects(first_new: int, keys: pandas.DataFrame) -> pandas.DataFrame:
    return frame_of(_core.suspects_among(rows_of(keys, KEYS), first_new), SUSPECTS)


def find_links(source: Source, first_new: int, suspects: pandas.DataFrame) -> bytes:
    return _core.links_among(rows_of(suspects, SUSPECTS), first_new, opener(source))


def join_sets(suspects: pandas.DataFrame, links: list[bytes]) -> pandas.DataFrame:
    return frame_of(_core.join_sets(rows_of(suspects, SUSPECTS), b"".join(links)), SUSPECTS)


def compare_suspects(
    source: Source, first_new: int, suspects: pandas.DataFrame
) -> tuple[pandas.DataFrame, Counter[str]]:
    findings, counts = [], Counter[str]()
    for _, group in suspects.groupby("group"):
        rows, more = version_at(source).native.judge(
            rows_of(group, SUSPECTS), first_new, opener(source), check_cancelled
        )
        findings.append(rows)
        counts.update({name: count for name, count in json.loads(more).items() if name != "collection"})
    return with_group(frame_of(b"".join(findings), FINDINGS), "copy"), counts


def store_findings(source: Source, findings: pandas.DataFrame) -> Changes:
    changes = {}
    for number in map(int, findings["group"].unique()):
        former = source.store.read_table(version_at(source).contents["shards"][number]["findings"])
        rows = former + rows_of(findings[findings["group"] == number].sort_values(FINDINGS), FINDINGS)
        changes[number] = {
            "findings": source.store.write_table(rows),
            "unshown": json.loads(_core.unshown(rows)),
        }
    return changes


def find_duplicates(
    workers: Workers, draft: Version, first_new: int, on_wait: Callable[[], bool]
) -> tuple[Changes, Counter[str]]:
    """Finds the duplicates that the shards from `first_new` on bring. The count `truncated` is of duplicates only."""
    client, source, entries = workers.client, draft.source, draft.contents["shards"]
    threads = sum(workers.threads().values())

    def on_each_partition(frame: Any, task: Callable[..., Any], partitions: int) -> list[Any]:
        shuffled = frame.shuffle("group", npartitions=partitions, shuffle_method="p2p", ignore_index=True)
        return list(client.compute([delayed(task)(part) for part in shuffled.to_delayed()], retries=RETRIES))

    def joined(futures: list[Any], like: pandas.DataFrame) -> Any:
        return dask.dataframe.from_delayed(futures, meta=like, verify_meta=False)

    shards, with_traits = list(range(len(entries))), frozenset(draft.native.rivals(first_new))
    key_rows = sum(
        entries[number]["outline"]["games"] * (3 if number in with_traits else 1) for number in shards
    )
    partitions = min(len(shards), threads * -(-key_rows // (KEYS_PER_TASK * threads)))
    keys = dask.dataframe.from_map(
        as_task(read_keys, source, with_traits),
        [shards[first::partitions] for first in range(partitions)],
        meta=with_group(frame_of(b"", KEYS), "key"),
        enforce_metadata=False,
    )
    suspects = on_each_partition(keys, as_task(find_suspects, first_new), partitions)
    count = sum(workers.gather([workers.submit(len, part) for part in suspects], on_wait))
    if count == 0:
        return {}, Counter()

    partitions = -(-count // SUSPECTS_PER_TASK)
    no_suspects = frame_of(b"", SUSPECTS)

    def grouped_by(column: str, parts: list[Any]) -> Any:
        meta = with_group(no_suspects, column)
        return joined(parts, no_suspects).map_partitions(with_group, column, meta=meta)

    if partitions == 1:
        grouped = joined(suspects, no_suspects).assign(group=0)
    else:
        links = on_each_partition(
            grouped_by("copy", suspects), as_task(find_links, source, first_new), partitions
        )
        grouped = grouped_by("set", [workers.submit(as_task(join_sets), part, links) for part in suspects])
    compared = on_each_partition(grouped, as_task(compare_suspects, source, first_new), partitions)
    findings = joined(
        [workers.submit(itemgetter(0), each) for each in compared],
        with_group(frame_of(b"", FINDINGS), "copy"),
    )
    stored = on_each_partition(findings, as_task(store_findings, source), partitions)
    counts = workers.gather([workers.submit(itemgetter(1), each) for each in compared], on_wait)
    return {
        number: change for part in workers.gather(stored, on_wait) for number, change in part.items()
    }, sum(counts, Counter())


def add_findings(
    workers: Workers, store: Store, contents: Contents, first_new: int, on_wait: Callable[[], bool]
) -> Counter[str]:
    """Adds the results of `find_duplicates` to `contents`. Workers read it from a draft that no search sees."""
    name, data = f"drafts/{uuid.uuid4().hex}", serialize(contents)
    store.write(name, data)
    try:
        changes, counts = find_duplicates(workers, Version(store, name, data), first_new, on_wait)
    finally:
        store.remove(name)
    for number, change in changes.items():
        cast(dict[str, Any], contents["shards"][number]).update(change)
    return counts
