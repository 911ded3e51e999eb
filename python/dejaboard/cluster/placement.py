"""Assigns shards to workers. The assignment is the same for each search, so that the workers' caches hit."""

import zlib
from collections.abc import Mapping, Sequence

import numpy

# How much more than its share a worker may be given. Without this slack, a new worker would move more shards.
SLACK = 1.02


def owners_of(sizes: Sequence[int], threads: Mapping[str, int]) -> list[str]:
    """Returns each shard's worker. A shard ranks the workers by a hash, and goes to the first that has room."""
    addresses = sorted(threads)
    seeds = numpy.array(
        [zlib.crc32(address.encode()) for address in addresses], numpy.uint64
    ) << numpy.uint64(32)
    share = sum(sizes) * SLACK / sum(threads.values())
    room = [share * threads[address] for address in addresses]
    owners = []
    for number, size in enumerate(sizes):
        scores = (seeds | numpy.uint64(number)) * numpy.uint64(0x9E3779B97F4A7C15)
        ranking = numpy.argsort((scores ^ scores >> numpy.uint64(32)) * numpy.uint64(0xD6E8FEB86659FD93))
        chosen = next((each for each in ranking if room[each] >= size), None)
        chosen = numpy.argmax(room) if chosen is None else chosen
        room[chosen] -= size
        owners.append(addresses[chosen])
    return owners
