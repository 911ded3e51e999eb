"""A data set's manifests. Each is published in one write, which fails if another importer was first."""

import json
import re
from dataclasses import dataclass
from typing import TypedDict

from .. import _core
from ..errors import DamagedLibrary, LibraryError
from .shards import ShardEntry
from .store import Store, Unwritable, digest_of, json_in, serialize

FORMAT = _core.data_set_format()


class Contents(TypedDict):
    format: int
    collections: list[str]
    # The number of records in each finished input, by the input's key.
    inputs: dict[str, int]
    shards: list[ShardEntry]


@dataclass(frozen=True)
class Source:
    """Identifies a manifest. A task carries this, and the worker loads the manifest itself."""

    store: Store
    name: str
    digest: str

    def load(self) -> "Version":
        return Version(self.store, self.name, self.store.read_verified(self.name, self.digest))


class Version:
    def __init__(self, store: Store, name: str, data: bytes) -> None:
        text = json_in(data)
        if text is None:
            raise DamagedLibrary(f"{store.url_of(name)} is damaged: its checksum is wrong", "damaged_library")
        self.source = Source(store, name, digest_of(data))
        self.contents: Contents = json.loads(text)
        if self.contents["format"] > FORMAT:
            raise LibraryError(
                f"{store.url} has format {self.contents['format']}, from a newer Dejaboard; please upgrade",
                "library_failure",
            )
        self.is_old = self.contents["format"] < FORMAT
        self.native = _core.Manifest(text.decode())


def name_of(number: int) -> str:
    return f"manifests/{number:09}"


class Versions:
    def __init__(self, store: Store) -> None:
        self.store = store
        empty = Contents(format=FORMAT, collections=[], inputs={}, shards=[])
        self._known = 0, Version(store, name_of(0), serialize(empty))

    def numbered_latest(self) -> tuple[int, Version]:
        """Returns the newest version and its number. This costs one read if nothing has changed."""
        number, version = self._known
        if number == 0:
            listed = [int(name) for name in self.store.names_in("manifests") if re.fullmatch(r"\d{9}", name)]
            number = max(listed, default=1) - 1
        while (data := self.store.read_if_there(name_of(number + 1))) is not None:
            number += 1
            version = Version(self.store, name_of(number), data)
            self._known = number, version
        return number, version

    def latest(self) -> Version:
        return self.numbered_latest()[1]

    def reject_unsafe_store(self) -> None:
        """Raises if the store cannot be written, or ignores `only_if_new`: importers could then overwrite each other."""
        self.store.reject_missing_bucket()
        self.store.write("probe", b"")
        if self.store.write("probe", b"", only_if_new=True):
            raise Unwritable(
                f"{self.store.url} overwrites a file when asked only to create it; a data set needs conditional writes",
                "library_failure",
            )

    def publish(self, number: int, contents: Contents) -> bool:
        data = serialize(contents)
        # A retried write fails if its first try did succeed, so compare what is there.
        return (
            self.store.write(name_of(number), data, only_if_new=True)
            or self.store.read(name_of(number)) == data
        )
