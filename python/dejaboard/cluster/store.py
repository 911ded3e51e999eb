"""Files at an fsspec address, which are written in one step and never changed."""

import hashlib
import json
import os
import uuid
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass, field
from typing import Any

import fsspec
from fsspec.implementations.local import LocalFileSystem

from ..errors import DamagedLibrary, Error, InputError, LibraryError

Options = dict[str, Any]


class Unwritable(LibraryError):
    """The store is full, or may only be read, or cannot be changed safely."""


@contextmanager
def naming_errors(action: str, url: str, kind: type[LibraryError] = LibraryError) -> Iterator[None]:
    """Turns the exceptions of any kind of store into a `LibraryError` that names the action and the address."""
    try:
        yield
    except Error:
        raise
    except Exception as error:
        cause = (
            "there is no such file"
            if isinstance(error, FileNotFoundError)
            else str(error) or type(error).__name__
        )
        raise kind(f"cannot {action} {url}: {cause}", "library_failure") from error


def locate(url: str, options: Options) -> tuple[Any, str]:
    """Returns the fsspec file system of `url`, and the path within it."""
    try:
        # Others write to the store too, so a cached listing would be out of date.
        system, path = fsspec.url_to_fs(url, **{"use_listings_cache": False, **options})
    except (ImportError, ValueError) as error:
        raise InputError(f"cannot use {url}: {error}") from error
    return system, path


def absolute(url: str | os.PathLike[str]) -> str:
    """Makes a local path absolute, because workers have other working directories."""
    text = os.fspath(url)
    return text if "://" in text else os.path.abspath(os.path.expanduser(text))


def digest_of(data: bytes) -> str:
    return hashlib.sha256(data).hexdigest()[:32]


def serialize(value: object) -> bytes:
    """Returns the file of a manifest or a receipt: a line with the checksum of the JSON, then the JSON."""
    text = json.dumps(value, separators=(",", ":")).encode()
    return digest_of(text).encode() + b"\n" + text


def json_in(data: bytes) -> bytes | None:
    """Returns the JSON of a file from `serialize`, or None if its checksum is wrong."""
    checksum, _, text = data.partition(b"\n")
    return text if checksum == digest_of(text).encode() else None


@dataclass(frozen=True)
class Store:
    url: str
    # The options may hold secret keys, so `repr` leaves them out.
    options: Options = field(repr=False, hash=False)

    def url_of(self, name: str) -> str:
        return f"{self.url.rstrip('/')}/{name}"

    def read_if_there(self, name: str, start: int | None = None, end: int | None = None) -> bytes | None:
        system, path = locate(self.url_of(name), self.options)
        with naming_errors("read", self.url_of(name)):
            try:
                return bytes(system.cat_file(path, start=start, end=end))
            except FileNotFoundError:
                return None

    def read(self, name: str, start: int | None = None, end: int | None = None) -> bytes:
        data = self.read_if_there(name, start, end)
        if data is None:
            raise DamagedLibrary(f"{self.url_of(name)} is missing", "damaged_library")
        return data

    def read_verified(self, name: str, digest: str) -> bytes:
        data = self.read(name)
        if digest_of(data) != digest:
            raise DamagedLibrary(f"{self.url_of(name)} is damaged: its checksum is wrong", "damaged_library")
        return data

    def read_table(self, digest: str | None) -> bytes:
        return b"" if digest is None else self.read_verified(f"tables/{digest}", digest)

    def write_table(self, data: bytes) -> str:
        digest = digest_of(data)
        self.write(f"tables/{digest}", data)
        return digest

    def read_receipt(self, name: str) -> Any:
        """Returns None if the receipt is missing or damaged. The work that it stands for is then done again."""
        text = json_in(self.read_if_there(name) or b"")
        return None if text is None else json.loads(text)

    def write_receipt(self, name: str, receipt: object) -> None:
        self.write(name, serialize(receipt))

    def write(self, name: str, data: bytes, *, only_if_new: bool = False) -> bool:
        """Returns False, and writes nothing, if `only_if_new` is set and the file exists."""
        system, path = locate(self.url_of(name), self.options)
        with naming_errors("write", self.url_of(name), Unwritable):
            try:
                if isinstance(system, LocalFileSystem):
                    write_locally(path, data, only_if_new)
                else:
                    system.pipe_file(path, data, mode="create" if only_if_new else "overwrite")
            except OSError:
                # S3 reports an existing object with a plain OSError, so check that this was the cause.
                if not (only_if_new and system.exists(path)):
                    raise
                return False
        return True

    def reject_missing_bucket(self) -> None:
        """Some stores create a bucket on the first write to it, which would hide a mistyped name."""
        system, path = locate(self.url, self.options)
        # A path that begins with a slash is in a tree of directories, and has no bucket.
        if bucket := path.partition("/")[0]:
            # Keys may be good for a prefix without being good for its whole bucket.
            with naming_errors("write", self.url, Unwritable), suppress(PermissionError):
                try:
                    system.info(bucket)
                except FileNotFoundError:
                    raise OSError(f"there is no bucket '{bucket}'") from None

    def names_in(self, folder: str) -> list[str]:
        system, path = locate(self.url_of(folder), self.options)
        with naming_errors("list", self.url_of(folder)):
            try:
                return [each.rpartition("/")[2] for each in system.ls(path, detail=False)]
            except FileNotFoundError:
                return []

    def remove(self, name: str) -> None:
        system, path = locate(self.url_of(name), self.options)
        with naming_errors("remove", self.url_of(name), Unwritable):
            system.rm_file(path)


def sync_file(path: str) -> None:
    """Waits until a file, or the names in a directory, would outlast a power cut."""
    descriptor = os.open(path, os.O_RDONLY)
    try:
        os.fsync(descriptor)
    finally:
        os.close(descriptor)


def make_folder(folder: str) -> None:
    """Creates a directory and its parents, and syncs the name of each."""
    if not os.path.isdir(folder):
        parent = os.path.dirname(folder)
        make_folder(parent)
        os.makedirs(folder, exist_ok=True)
        sync_file(parent)


def write_locally(path: str, data: bytes, only_if_new: bool) -> None:
    """Writes under a temporary name first, because readers could see a local file half written."""
    folder = os.path.dirname(path)
    make_folder(folder)
    unfinished = f"{folder}/.{uuid.uuid4().hex}"
    try:
        with open(unfinished, "xb") as file:
            file.write(data)
            file.flush()
            os.fsync(file.fileno())
        (os.link if only_if_new else os.replace)(unfinished, path)
        # Otherwise a power cut could keep a manifest and lose the segments that it lists.
        sync_file(folder)
    finally:
        if os.path.exists(unfinished):
            os.remove(unfinished)
