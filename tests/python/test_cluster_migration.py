"""A data set that a release wrote must open, whole, and answer as a fresh import of its files does."""

import concurrent.futures
import errno
import json
import os
import shutil
import subprocess
import sys
from pathlib import Path

import pyarrow.parquet
import pytest
from released_datasets import FORMAT_2, RELEASED, answers, assert_ids_are_kept, import_afresh, recorded

import dejaboard
from dejaboard.cluster import Dataset, migration
from dejaboard.cluster.store import Store, serialize
from dejaboard.cluster.versions import FORMAT, Versions

INPUTS = FORMAT_2.with_name("dataset-inputs")
# The collection "translated" has one game in Dutch and in English, which format 2 took for two.
UNTRANSLATED = ["classics", "club", "lean"]


@pytest.fixture
def old():
    with Dataset(shutil.copytree(FORMAT_2, "dataset"), threads=2) as dataset:
        yield dataset


@pytest.fixture(scope="module")
def fresh(tmp_path_factory):
    return import_afresh(FORMAT_2, tmp_path_factory.mktemp("fresh"))


def latest():
    number, version = Versions(Store(os.path.abspath("dataset"), {})).numbered_latest()
    return number, version.contents


def stored_files():
    return {path: path.read_bytes() for path in Path("dataset").rglob("*") if path.is_file()}


def fail_writes(monkeypatch, folder, code):
    plain = dejaboard.cluster.store.write_locally

    def write(path, *rest):
        if f"/dataset/{folder}" in path:
            raise OSError(code, os.strerror(code))
        plain(path, *rest)

    monkeypatch.setattr("dejaboard.cluster.store.write_locally", write)


def spy_on_conversions(monkeypatch):
    names, plain = [], dejaboard._core.convert_shard
    monkeypatch.setattr(
        dejaboard._core, "convert_shard", lambda name, *rest: names.append(name) or plain(name, *rest)
    )
    return names


def another_client(dataset, **options):
    return Dataset(dataset.url, dataset._workers.client, **options)


@pytest.mark.parametrize("released", RELEASED, ids=lambda path: path.parent.name)
def test_a_released_data_set_answers_as_a_fresh_import_and_takes_more_games(released):
    library = import_afresh(released, "fresh")
    with Dataset(shutil.copytree(released, "dataset"), threads=2) as dataset:
        for collections in (None, *recorded(released)["games"], ["lean", "club"]):
            assert answers(dataset, collections) == answers(library, collections)
        assert_ids_are_kept(dataset, released, UNTRANSLATED)
        for file, collection, lean in recorded(released)["imports"]:
            path = released.with_name("dataset-inputs") / file
            assert dataset.import_files(path, collection, lean=lean).added == 0
            assert dataset.import_files(path, "again") == library.import_files(path, "again")
        assert answers(dataset) == answers(library)
        assert_ids_are_kept(dataset, released, UNTRANSLATED)


def test_values_and_duplicates_are_worked_out_again(old):
    was = recorded(FORMAT_2)["games"]
    (dutch,) = [game for game in was["club"] if game["event"] == "Clubkampioenschap"]
    assert old.game(dutch["id"]).moves[1].san == "Nf6"
    assert old.count(speed="blitz") == 1 and not any(game["speed"] == "blitz" for game in was["club"])
    (merged,) = old.find(collections="translated")
    assert [old.game(game["id"]).id for game in was["translated"]] == [merged.id] * 2


def test_it_is_one_new_version_with_the_same_collections_and_inputs(old):
    number, before = latest()
    files, seen = stored_files(), []
    another_client(old, progress=seen.append).collections()
    assert [each.done for each in seen] == sorted(each.done for each in seen)
    assert [each.done == each.total for each in seen] == [False] * (len(seen) - 1) + [True]
    assert seen[-1].games == sum(shard["outline"]["games"] for shard in before["shards"])
    assert latest()[0] == number + 1
    assert {**latest()[1], "shards": None} == {**before, "format": FORMAT, "shards": None}
    assert files.items() <= stored_files().items()

    seen.clear()
    another_client(old, progress=seen.append).count()
    assert seen == [] and latest()[0] == number + 1


def test_an_import_migrates_first(old):
    library, seen = import_afresh(FORMAT_2, "fresh"), []
    report = old.import_files(INPUTS / "club.pgn", "lean", progress=seen.append)
    assert report == library.import_files(INPUTS / "club.pgn", "lean")
    assert seen[0].waiting_for == migration.NOTICE
    assert answers(old) == answers(library)


def test_ids_are_kept_when_the_comparison_of_duplicates_is_split(old, fresh, monkeypatch):
    monkeypatch.setattr("dejaboard.cluster.duplicates.SUSPECTS_PER_TASK", 3)
    assert answers(old) == answers(fresh)
    assert_ids_are_kept(old, FORMAT_2, UNTRANSLATED)


def test_a_stopped_migration_changes_nothing_and_resumes(old, fresh, monkeypatch):
    def stop_before_the_duplicates(progress):
        if progress.done == progress.total - 1:
            raise KeyboardInterrupt

    before, converted = latest(), spy_on_conversions(monkeypatch)
    with pytest.raises(KeyboardInterrupt):
        another_client(old, progress=stop_before_the_duplicates).count()
    assert latest() == before and len(converted) == len(before[1]["shards"])

    converted.clear()
    receipt = min(Path("dataset/receipts").iterdir())
    receipt.write_bytes(receipt.read_bytes().replace(b'"games":', b'"games":1'))
    assert answers(old) == answers(fresh)
    assert len(converted) == 1


@pytest.mark.parametrize("moment", ["reject_unsafe_store", "publish"])
def test_a_client_that_loses_the_race_uses_the_winners_version(old, monkeypatch, moment):
    library, plain = import_afresh(FORMAT_2, "fresh"), getattr(Versions, moment)

    def let_another_client_import(*arguments):
        monkeypatch.setattr(Versions, moment, plain)
        another_client(old).import_files(INPUTS / "notes.pgn", "more")
        return plain(*arguments)

    number = latest()[0]
    monkeypatch.setattr(Versions, moment, let_another_client_import)
    library.import_files(INPUTS / "notes.pgn", "more")
    assert answers(old) == answers(library)
    assert latest()[0] == number + 2


def test_games_that_an_old_client_imports_meanwhile_are_migrated_too(old, fresh):
    last = max(Path("dataset/manifests").iterdir())
    last.rename("held back")

    def publish_as_the_old_client(_):
        if not last.exists():
            Path("held back").rename(last)

    assert answers(another_client(old, progress=publish_as_the_old_client)) == answers(fresh)


def test_threads_and_clients_at_once_all_get_every_game(old, fresh):
    number = latest()[0]
    with concurrent.futures.ThreadPoolExecutor() as pool:
        counts = list(pool.map(Dataset.count, [old, old, another_client(old), another_client(old)]))
    assert counts == [fresh.count()] * 4 and latest()[0] == number + 1


@pytest.mark.parametrize(
    ("folder", "code"), [("", errno.EACCES), ("segments", errno.ENOSPC), ("manifests", errno.EACCES)]
)
def test_a_store_that_cannot_be_written_is_searched_all_the_same(
    old, fresh, monkeypatch, caplog, folder, code
):
    before = latest()
    with monkeypatch.context() as patch:
        fail_writes(patch, folder, code)
        assert answers(old, UNTRANSLATED) == answers(fresh, UNTRANSLATED)
        assert_ids_are_kept(old, FORMAT_2)
        # The old outlines say that no shard has a blitz game.
        assert old.to_parquet("hits", speed="blitz") == 1 == len(pyarrow.parquet.read_table("hits"))
        assert caplog.text.count("stays in an earlier format") == 1 and os.strerror(code) in caplog.text
        with pytest.raises(dejaboard.LibraryError, match=os.strerror(code)):
            old.import_files(INPUTS / "club.pgn", "more")
    assert latest() == before

    another_client(old).count()
    assert answers(old) == answers(fresh)


@pytest.mark.parametrize("kind", ["segment", "findings"])
@pytest.mark.parametrize("damage", ["flipped", "truncated", "missing"])
def test_a_damaged_shard_is_named_and_nothing_is_published(old, fresh, kind, damage):
    before = latest()
    shard = before[1]["shards"][1]
    path = Path("dataset", f"segments/{shard[kind]}.seg" if kind == "segment" else f"tables/{shard[kind]}")
    intact = path.read_bytes()
    path.write_bytes(intact[:-20] + (bytes([intact[-20] ^ 1]) + intact[-19:]) * (damage == "flipped"))
    if damage == "missing":
        path.unlink()
    for attempt in (old.count, lambda: old.import_files(INPUTS / "club.pgn", "more")):
        with pytest.raises(dejaboard.DamagedLibrary, match=path.name):
            attempt()
    assert answers(old, "classics") == answers(fresh, "classics")
    assert latest() == before

    path.write_bytes(intact)
    assert answers(another_client(old)) == answers(fresh)


def test_a_newer_format_is_rejected(old):
    Path(f"dataset/manifests/{latest()[0] + 1:09}").write_bytes(serialize({"format": FORMAT + 1}))
    before = stored_files()
    for attempt in (old.count, old.collections, lambda: old.import_files(INPUTS / "club.pgn")):
        with pytest.raises(dejaboard.LibraryError, match="from a newer Dejaboard; please upgrade"):
            attempt()
    assert stored_files() == before


def run_command(*words, wrapper=()):
    command = [*wrapper, sys.executable, "-m", "dejaboard.cluster_command", "--dataset", "dataset", *words]
    return subprocess.run(command, capture_output=True, text=True, check=True)


def test_the_command_migrates_once_and_says_so(old, fresh):
    first, second = (run_command("list", "--json") for _ in range(2))
    assert (first.stderr, second.stderr) == (f"data set: {migration.NOTICE}\n", "")
    listed = [json.loads(line)["games"] for line in first.stdout.splitlines()]
    assert listed == [each.games for each in fresh.collections()]


def test_the_command_searches_without_permission_to_write(old):
    before = stored_files()
    for path in (Path("dataset"), *Path("dataset").rglob("*")):
        path.chmod(0o555)
    # Permissions do not bind root until it gives up this capability.
    wrapper = ["setpriv", "--bounding-set=-dac_override", "--inh-caps=-dac_override"] * (os.geteuid() == 0)
    ended = run_command("find", "", "--speed", "blitz", "--count", wrapper=wrapper)
    assert ended.stdout == "1\n" and "Permission denied" in ended.stderr
    assert stored_files() == before
