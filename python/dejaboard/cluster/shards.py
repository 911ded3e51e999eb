"""A shard's files in the store, and its entry in a manifest."""

import json
from typing import Any, TypedDict

from .store import Store


class ShardEntry(TypedDict):
    segment: str
    id_keys: str
    trait_keys: str
    findings: str | None
    collection: int
    outline: dict[str, int]
    unshown: list[Any]


def segment_name(checksum: str) -> str:
    return f"segments/{checksum}.seg"


def store_shard(store: Store, segment: bytes, id_keys: bytes, trait_keys: bytes, outline: str) -> ShardEntry:
    """Writes a new shard's files. Its entry has no findings yet, and the caller sets its collection."""
    # The checksum of a segment's header covers those of all its sections.
    checksum = segment[8:16].hex()
    store.write(segment_name(checksum), segment)
    return ShardEntry(
        segment=checksum,
        id_keys=store.write_table(id_keys),
        trait_keys=store.write_table(trait_keys),
        findings=None,
        collection=0,
        outline=json.loads(outline),
        unshown=[],
    )
