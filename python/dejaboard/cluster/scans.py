"""The tasks of a search."""

import itertools
import uuid

import pyarrow
import pyarrow.parquet
from fsspec.implementations.local import LocalFileSystem

from .cache import version_at
from .store import Store, locate, naming_errors, sync_file
from .task import check_cancelled, opener
from .versions import Source


def answer(source: Source, request: bytes, shards: list[int]) -> bytes:
    return version_at(source).native.answer(request, shards, opener(source), check_cancelled)


class Stream:
    def __init__(self, capsule: object) -> None:
        self.capsule = capsule

    def __arrow_c_stream__(self, requested_schema: object = None) -> object:
        return self.capsule


def write_hits(source: Source, request: bytes, target: Store, shards: list[int]) -> int:
    """Writes the shards' hits to one file, which a retry replaces. Returns its number of rows."""
    stream = Stream(version_at(source).native.table(request, shards, opener(source), check_cancelled))
    reader = pyarrow.RecordBatchReader.from_stream(stream)
    name, rows = f"part-{shards[0] if shards else 0:06}.parquet", 0
    unfinished = f".{uuid.uuid4().hex}"
    system, folder = locate(target.url, target.options)
    with naming_errors("write", target.url_of(name)):
        first = list(itertools.islice(reader, 1))
        if shards and not first:
            return 0
        # In an object store, whose paths begin with a bucket, this would create the bucket.
        if folder.startswith("/"):
            system.makedirs(folder, exist_ok=True)
        with system.open(f"{folder}/{unfinished}", "wb") as file, pyarrow.parquet.ParquetWriter(
            file, reader.schema, compression="zstd"
        ) as writer:
            for batch in itertools.chain(first, reader):
                writer.write_batch(batch)
                rows += batch.num_rows
        if isinstance(system, LocalFileSystem):
            sync_file(f"{folder}/{unfinished}")
        system.mv(f"{folder}/{unfinished}", f"{folder}/{name}")
    return rows
