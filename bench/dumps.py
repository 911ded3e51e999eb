"""Files in the form of the Lichess dumps: a sample over and over, under new addresses."""

import itertools
import re
import string
import struct
import subprocess
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from typing import Iterator

# The size of the frames that pzstd writes at the compression level of the dumps.
FRAME_SIZE = 32 << 20
LETTERS = string.ascii_letters + string.digits


def copies_of(sample: Path, games: int) -> Iterator[bytes]:
    numbers = itertools.count()
    template = re.sub(
        rb"lichess\.org/\w{8}",
        lambda _: b"lichess.org/%04x@@@@" % next(numbers),
        sample.read_bytes().rstrip() + b"\n\n",
    )
    each = template.count(b"[Event ")
    for letters in itertools.islice(itertools.product(LETTERS, repeat=4), -(-games // each)):
        yield template.replace(b"@@@@", "".join(letters).encode())


def compressed_frame(text: bytes) -> bytes:
    """The window is shorter than the sample. Otherwise the repeats would be far quicker to decompress than a dump."""
    frame = subprocess.run(
        ["zstd", "-c", "--zstd=wlog=19"], input=text, capture_output=True, check=True
    ).stdout
    return struct.pack("<III", 0x184D2A50, 4, len(frame)) + frame


def frames_of(texts: Iterator[bytes]) -> Iterator[bytes]:
    held = bytearray()
    for text in texts:
        held += text
        if len(held) > FRAME_SIZE:
            yield bytes(held[:FRAME_SIZE])
            del held[:FRAME_SIZE]
    yield bytes(held)


def write_dump(sample: Path, games: int, target: Path) -> Path:
    """Writes at least that many games. The file is compressed if `target` ends in .zst."""
    with target.open("wb") as out, ThreadPoolExecutor() as pool:
        if target.suffix != ".zst":
            out.writelines(copies_of(sample, games))
            return target
        frames = frames_of(copies_of(sample, games))
        while some := list(itertools.islice(frames, 4)):
            out.writelines(pool.map(compressed_frame, some))
    return target
