"""Which shards a worker is given, and how it fetches, verifies and caches them."""

import time

import dask
import pytest
from cluster_rig import until
from support import CLASSICS

import dejaboard
from dejaboard.cluster import Dataset, scans
from dejaboard.cluster.placement import owners_of
from dejaboard.cluster.store import Store


@pytest.fixture
def small(tmp_path):
    """Two segments, of different years, with a worker in this process."""
    (tmp_path / "new.pgn").write_text(
        '[Date "2024.01.01"]\n[WhiteElo "1500"]\n[BlackElo "1500"]\n[TimeControl "60+0"]\n\n1. h4 *'
    )
    with Dataset("dataset", threads=1) as dataset:
        dataset.import_files([CLASSICS, "new.pgn"])
        yield dataset


def spy_on_reads(monkeypatch, change=lambda data: data):
    reads, plain = [], Store.read

    def read(store, name, start=None, end=None):
        data = plain(store, name, start, end)
        if not name.startswith("segments/"):
            return data
        reads.append((name, start, end))
        return change(data)

    monkeypatch.setattr(Store, "read", read)
    return reads


def test_workers_fetch_only_what_a_search_needs_and_keep_it(small, monkeypatch, tmp_path):
    reads = spy_on_reads(monkeypatch)
    for only_new in ({"since": 2020}, {"max_elo": 1600}, {"speed": "bullet"}):
        assert small.count("Ph4", **only_new) == 1
    assert len({name for name, _, _ in reads}) == 1

    def reached_the_records():
        return any(
            end > (tmp_path / "dataset" / name).stat().st_size - 64 for name, start, end in reads if start
        )

    hits = small.find("Nd7 kb8 rc8")
    assert len(list(hits)) == 1 and not reached_the_records()
    assert hits[0].game.pgn and reached_the_records()
    reads.clear()
    assert small.find("Nd7 kb8 rc8")[0].game.pgn and reads == []


def test_a_search_that_is_given_up_on_a_slow_store_stops_on_the_worker(small, monkeypatch):
    spy_on_reads(monkeypatch, lambda data: time.sleep(0.06) or data)
    plain, stopped = scans.check_cancelled, []

    def wait_to_be_cancelled():
        try:
            until(plain, "the cancellation")
        except dejaboard.Error as error:
            stopped.append(error.code)
            raise

    monkeypatch.setattr(scans, "check_cancelled", wait_to_be_cancelled)
    with pytest.raises(dejaboard.TimedOut):
        small.count("Ph4", timeout=2)
    assert until(lambda: stopped, "the worker to stop") == ["cancelled"]


def test_the_cache_keeps_to_its_limit(tmp_path, files):
    with dask.config.set({"dejaboard.cache": "60kB"}), Dataset("dataset", threads=1) as dataset:
        dataset.import_files(files)
        library = dejaboard.Library("one")
        library.import_files(files)
        assert dataset.summary("Ph4") == library.summary("Ph4")
        (cache,) = [
            worker.extensions["dejaboard"] for worker in dataset._workers.client.cluster.workers.values()
        ]
        assert 0 < cache.size <= 60_000 and 0 < len(list((tmp_path / cache.directory).iterdir())) < len(files)


@pytest.mark.parametrize(
    "change",
    [
        lambda data: data[:-1],
        lambda data: data[:-70] + bytes([data[-70] ^ 1]) + data[-69:],
        lambda data: 1 / 0,
    ],
)
def test_a_read_that_fails_once_is_tried_again_and_one_that_stays_wrong_is_named(small, monkeypatch, change):
    with monkeypatch.context() as patch:
        spy_on_reads(patch, change)
        with pytest.raises(dejaboard.LibraryError, match=r"\.seg is damaged|division by zero"):
            small.find("Nd7 kb8 rc8")[0]
    failures = [change]
    spy_on_reads(monkeypatch, lambda data: failures.pop()(data) if failures else data)
    assert len(list(small.find("Nd7 kb8 rc8"))) == 1 and not failures


@pytest.mark.parametrize("folder", ["manifests", "segments"])
def test_a_damaged_file_is_named(small, tmp_path, folder):
    path = min((tmp_path / "dataset" / folder).iterdir())
    path.write_bytes(path.read_bytes()[:-64].replace(b"a", b"b"))
    with Dataset("dataset") as again, pytest.raises(dejaboard.DamagedLibrary, match=path.name):
        list(again.find())


def test_a_new_worker_moves_few_shards_and_all_have_a_fair_share():
    before, after = (
        owners_of([100] * 1000, {f"tcp://10.0.0.{number}": 1 for number in range(count)}) for count in (9, 10)
    )
    assert sum(old != new for old, new in zip(before, after)) < 200
    assert max(map(after.count, after)) <= 102
