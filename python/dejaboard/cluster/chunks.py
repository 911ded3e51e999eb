"""An import's inputs, their chunks (ranges of bytes), and the task that turns a chunk into shards."""

import json
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from typing import Any, TypedDict

import aiohttp

from .. import _core
from ..arguments import import_options
from ..library import report_of
from .shards import ShardEntry, store_shard
from .store import Options, Store, absolute, digest_of, locate, naming_errors
from .task import check_cancelled
from .versions import FORMAT

SMALLEST_CHUNK, LARGEST_CHUNK = 4 << 20, 256 << 20
CHUNKS_PER_FILE = 16
READ_AHEAD = 4 << 20
KEY_ROW_SIZE = 16


@dataclass(frozen=True)
class ShardSettings:
    """Everything, apart from the input itself, that affects the shards that an input becomes."""

    collection: str
    lean: bool
    encoding: str


@dataclass(frozen=True)
class Input:
    url: str
    options: Options = field(repr=False)
    size: int | None
    # The file's ETag or time. A file that has neither is read again by each import.
    stamp: str | None
    in_directory: bool
    # False for a web server that only sends whole files.
    has_ranges: bool

    def key(self, settings: ShardSettings) -> str | None:
        known = [
            self.url,
            self.size,
            self.stamp,
            settings.collection.lower(),
            settings.lean,
            settings.encoding,
        ]
        return None if self.stamp is None else digest_of(json.dumps(known).encode())

    def ranges(self, chunk_size: int | None) -> list[tuple[int, int | None]]:
        """Returns the chunks. They do not depend on the number of workers, so a resumed import gets the same ones."""
        size = (self.size or 0) if self.has_ranges else 0
        step = chunk_size or min(max(-(-size // CHUNKS_PER_FILE), SMALLEST_CHUNK), LARGEST_CHUNK)
        return [
            (begin, begin + step if begin + step < size else None) for begin in range(0, max(size, 1), step)
        ]


class Receipt(TypedDict):
    """What one chunk became. It is stored, so that a resumed import need not read the chunk again."""

    shards: list[ShardEntry]
    report: dict[str, Any]
    flaws: int


def open_stream(system: Any, path: str, **headers: str) -> Any:
    """Opens a file on the web with one request, to be read from start to end."""
    # By default a request must end within five minutes, which a large file does not.
    timeout = aiohttp.ClientTimeout(total=None, sock_connect=30, sock_read=300)
    headers = {**system.kwargs.get("headers", {}), **headers}
    # Without a size, fsspec would ask the server for one, which a stream does not use.
    return system.open(path, "rb", block_size=0, size=1, headers=headers, timeout=timeout)


def serves_ranges(system: Any, path: str) -> bool:
    """Asks for one byte. A server's `Accept-Ranges` is optional, and so tells nothing."""
    with open_stream(system, path, Range="bytes=0-0") as file:
        return len(file.read(1) + file.read(1)) == 1


def inputs_at(url: str, options: Options) -> list[Input]:
    """Returns the files at the address of a file, a directory or a pattern, sorted by name."""
    system, path = locate(absolute(url), options)
    is_web = url.startswith(("http://", "https://"))
    with naming_errors("read", url):
        if is_web or system.isfile(path):
            found, is_named = {path: system.info(path)}, True
        else:
            matches = [path] if system.isdir(path) else system.glob(path)
            found, is_named = {
                name: info for match in matches for name, info in system.find(match, detail=True).items()
            }, False
        has_ranges = not is_web or (bool(found[path].get("size")) and serves_ranges(system, path))
    return [
        Input(
            name if "://" not in url or is_web else system.unstrip_protocol(name),
            options,
            info.get("size"),
            next(
                (
                    str(info[each])
                    for each in ("ETag", "etag", "mtime", "Last-Modified", "updated")
                    if each in info
                ),
                None,
            ),
            not is_named,
            has_ranges,
        )
        for name, info in sorted(found.items())
        if is_named or not name.rpartition("/")[2].startswith(".")
    ]


@contextmanager
def reader_of(source: Input) -> Iterator[Callable[[int, int], bytes]]:
    system, path = locate(source.url, source.options)
    with naming_errors("read", source.url):
        file = (
            system.open(path, "rb", block_size=READ_AHEAD) if source.has_ranges else open_stream(system, path)
        )

    def read(offset: int, size: int) -> bytes:
        with naming_errors("read", source.url):
            if file.tell() != offset:
                file.seek(offset)
            data = bytearray()
            # A stream returns only what has arrived so far.
            while len(data) < size and (more := file.read(size - len(data))):
                data += more
            if source.size is not None and len(data) < min(size, source.size - offset):
                raise OSError(f"it ends at byte {offset + len(data):,}, before its stated size")
            return bytes(data)

    with file:
        yield read


def can_be_split(source: Input) -> bool:
    with reader_of(source) as read:
        return _core.can_be_cut(read)


def make_shards(
    store: Store, settings: ShardSettings, warnings_per_kind: int, source: Input, part: tuple[int, int | None]
) -> Receipt:
    """Stores the shards of one chunk. If an earlier import finished the chunk, this only returns its receipt."""
    key = source.key(settings)
    name = f"receipts/{FORMAT}-{key}-{part[0]}-{part[1] or 'end'}.json"
    receipt: Receipt | None = store.read_receipt(name) if key else None
    if receipt is not None:
        return receipt

    shards: list[ShardEntry] = []

    def keep(segment: bytes, keys: bytes, outline: str) -> None:
        # Each record has one row for its id, and those rows come first.
        split = KEY_ROW_SIZE * json.loads(outline)["games"]
        shards.append(store_shard(store, segment, keys[:split], keys[split:], outline))

    options = import_options(False, settings.lean, settings.encoding)
    options.warnings_per_kind = warnings_per_kind
    with reader_of(source) as read:
        report, flaws = _core.make_shards(
            source.url, read, part, settings.collection, options, keep, check_cancelled
        )
    receipt = Receipt(shards=shards, report=dict(report_of(report)), flaws=flaws)
    if key and not receipt["report"]["errors"]:
        store.write_receipt(name, receipt)
    return receipt
