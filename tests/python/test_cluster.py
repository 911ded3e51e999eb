"""A data set must answer as one library does that was given the same inputs."""

import concurrent.futures
import io
import json
import re
import subprocess
import sys
import time
import urllib.error
import urllib.request
import uuid
import warnings
from random import Random

import fsspec
import pyarrow
import pyarrow.parquet
import pytest
from cluster_rig import S3, WEED, Cluster, until
from random_games import crowded_game, pgn_of, random_query
from released_datasets import FORMAT_2, answers, import_afresh
from support import CLASSICS, SHARED
from test_files import pzstd

import dejaboard
from dejaboard.cluster import Dataset
from dejaboard.cluster.store import Store

COUNTS = ("added", "duplicates", "truncated", "skipped", "updated", "copies")


@pytest.fixture(scope="module")
def cluster(tmp_path_factory):
    started = Cluster(tmp_path_factory.mktemp("cluster"), workers=3)
    yield started
    started.close()


@pytest.fixture(scope="module")
def s3(tmp_path_factory):
    if WEED is None:
        warnings.warn(
            "there is no SeaweedFS, so the data sets are in a directory and S3 is not tested", stacklevel=1
        )
        yield None
        return
    started = S3(tmp_path_factory.mktemp("s3"))
    yield started
    started.close()


@pytest.fixture(scope="module")
def new_dataset(cluster, s3, tmp_path_factory):
    if s3 is None:
        return lambda: Dataset(tmp_path_factory.mktemp("dataset"), cluster.client)
    return lambda: Dataset(f"s3://games/{uuid.uuid4().hex}", cluster.client, storage_options=s3.options)


@pytest.fixture(scope="module")
def both(new_dataset, files, tmp_path_factory):
    dataset, library = new_dataset(), dejaboard.Library(tmp_path_factory.mktemp("library"))
    for paths, name, lean in (
        (files[:2], "first", False),
        (files[2:4], "second", True),
        (files[4], "FIRST", False),
        (files[5], "third", False),
    ):
        reports = [
            dataset.import_files(paths, name, lean=lean, piece_size=9000),
            library.import_files(paths, name, lean=lean),
        ]
        assert_same(reports, counts_of)
    return dataset, library


def counts_of(report):
    return [report[count] for count in COUNTS]


def assert_same(pair, look):
    ours, theirs = map(look, pair)
    assert ours == theirs


def everything(games):
    hits, pgn = games.find(), io.BytesIO()
    hits.write(pgn)
    return list(hits), pgn.getvalue(), [(each.name, each.games) for each in games.collections()]


def files_of(dataset):
    return fsspec.url_to_fs(dataset.url, **dataset._store.options, use_listings_cache=False)


def test_random_queries_have_the_totals_pages_and_summaries_of_one_library(both):
    random, totals = Random(2), set()
    for _ in range(60):
        pattern, options = random_query(random)
        found = [games.find(pattern, **options) for games in both]
        assert_same(
            found,
            lambda results, asked=(pattern, options): (
                asked,
                results.total,
                list(results),
                results.summary,
                results.notes(),
                results.without(),
            ),
        )
        totals.add(found[0].total)
    assert len(totals) > 20


@pytest.mark.parametrize(
    "options",
    [
        dict(words="Judit Polgar beat Tal in 1985 with a fork"),
        dict(words="Polgra lost a blitz game to Reti, I think in 2023, and someone promoted"),
        dict(words="a long draw in Zurich where Tal never castled", offset=2, limit=30),
        dict(words="anna won with Black", sort="oldest", collections=["second", "third"]),
        dict(words="white pawn on h4, black pawn on h5 and a knight on f3 in 2024"),
        dict(fuzzy=True, player="tal", result="win", since=2024, anytime="mine: move Bx*", unsure="since"),
        dict(
            fuzzy=True,
            pattern="Ke1 Pg4 ph5",
            speed="blitz",
            except_="result=draw",
            opponent="bob",
            player="anna",
        ),
    ],
    ids=lambda options: options.get("words", "fuzzy"),
)
def test_descriptions_have_the_clues_order_and_scores_of_one_library(both, options):
    found = [games.find(**options) for games in both]
    assert_same(found, lambda results: (results.understood, results.total, list(results), results.notes()))
    assert len(found[0]) > 1


def test_scores_and_the_moves_after_a_whole_board_are_those_of_one_library(both):
    start = "rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w"
    assert_same(both, lambda games: games.summary(start, player="polgar", side="mine"))
    assert_same(both, lambda games: games.summary(move="h4", with_="promotion"))
    assert both[0].summary(start).next_moves


def test_games_names_and_tables_are_those_of_one_library(both):
    assert_same(both, everything)
    assert_same(both, lambda games: (games.players("polgar"), games.players("Polgra"), games.openings("")))
    assert_same(both, lambda games: pyarrow.table(games.find("Ph4")))
    for hit in both[1].find(limit=400)[::20]:
        assert_same(both, lambda games, hit=hit: dict(games.game(hit.url or hit.id)))
    with pytest.raises(dejaboard.InputError, match="no collection"):
        both[0].find(collections="fourth")


def test_the_workers_write_all_hits_to_parquet(both, tmp_path):
    dataset, library = both
    for pattern in ("Ph4", "Ka8 kh1"):
        wanted = pyarrow.table(library.find(pattern))
        assert dataset.to_parquet(tmp_path / pattern, pattern) == len(wanted)
        assert pyarrow.parquet.read_table(tmp_path / pattern).sort_by("id") == wanted.sort_by("id")
    with pytest.raises(dejaboard.InputError, match="not empty"):
        dataset.to_parquet(tmp_path / "Ph4")
    with pytest.raises(dejaboard.InputError, match="limit"):
        dataset.to_parquet(tmp_path / "some", limit=3)
    for options in (dict(words="Tal won"), dict(player="Tal", fuzzy=True), dict(picture=b"")):
        with pytest.raises(dejaboard.InputError, match="cannot be used"):
            dataset.to_parquet(tmp_path / "some", **options)


@pytest.mark.skipif(WEED is None, reason="there is no SeaweedFS")
def test_a_mistyped_bucket_is_not_created(cluster, s3, both):
    with pytest.raises(dejaboard.LibraryError, match="there is no bucket 'gmaes'"):
        both[0].to_parquet("s3://gmaes/hits", "Ph4")
    with pytest.raises(dejaboard.LibraryError, match="there is no bucket 'gmaes'"):
        Dataset("s3://gmaes/dataset", cluster.client, storage_options=s3.options).import_files(CLASSICS)
    assert s3.files.ls("") == ["games"]
    assert both[0].to_parquet("s3://games/hits", "Ph4") == both[1].count("Ph4")


@pytest.mark.parametrize("piece_size", [50, 700, 4000])
@pytest.mark.parametrize("pack", [bytes, pzstd])
def test_a_file_in_chunks_has_each_game_once(cluster, library, tmp_path, pack, piece_size):
    text = b"\n\n[Event ".join(CLASSICS.read_bytes().split(b"\n\n[Event ")[: piece_size // 15]) + b"\n\n"
    (tmp_path / "dump").write_bytes(pack(text))
    pair = Dataset("dataset", cluster.client), dejaboard.Library("one")
    report = pair[0].import_files("dump", piece_size=piece_size)
    assert report == pair[1].import_files("dump")
    assert_same(pair, everything)


@pytest.mark.skipif(not SHARED.is_dir(), reason="there is no ../shared/data")
def test_the_shared_cases_come_out_as_in_one_library(cluster):
    cases = sorted(path for path in (SHARED.parent / "cases").iterdir() if path.suffix in (".pgn", ".ndjson"))
    pair = Dataset("dataset", cluster.client), dejaboard.Library("one")
    for paths, name in ((cases[::2], "a"), (cases[1::2], "a"), (cases[::-1], "b")):
        assert_same(pair, lambda games, paths=paths, name=name: counts_of(games.import_files(paths, name)))
    assert_same(pair, everything)


def test_duplicates_are_found_when_their_comparison_is_split(cluster, tmp_path, monkeypatch):
    monkeypatch.setattr("dejaboard.cluster.duplicates.SUSPECTS_PER_TASK", 10)
    (tmp_path / "again.pgn").write_bytes(CLASSICS.read_bytes())
    pair = Dataset("dataset", cluster.client), dejaboard.Library("one")
    for name in ("first", "second"):
        report = pair[0].import_files([CLASSICS, "again.pgn"], name, piece_size=1500)
        assert (
            report == pair[1].import_files([CLASSICS, "again.pgn"], name)
            and report.duplicates == report.added
        )
    assert_same(pair, everything)


def test_games_that_share_keys_are_judged_as_in_a_library_however_the_work_is_split(
    cluster, tmp_path, monkeypatch
):
    monkeypatch.setattr("dejaboard.cluster.duplicates.SUSPECTS_PER_TASK", 150)
    random, pair = Random(5), (Dataset("dataset", cluster.client), dejaboard.Library("one"))
    for number, name in enumerate(("first", "second", "first")):
        path = tmp_path / f"{number}.pgn"
        path.write_bytes(pgn_of(crowded_game(random) for _ in range(120)))
        assert pair[0].import_files(path, name, piece_size=8000) == pair[1].import_files(path, name)
    assert_same(pair, everything)

    with open("backup.pgn", "wb") as backup:
        pair[1].export(backup, all_copies=True)
    restored = Dataset("restored", cluster.client)
    restored.import_files("backup.pgn", piece_size=20_000)
    assert_same((restored, pair[1]), lambda games: {hit.id: (hit.plies, hit.round) for hit in games.find()})


def test_errors_in_inputs_are_named_and_a_strict_import_adds_nothing(cluster, tmp_path):
    dataset = Dataset("dataset", cluster.client)
    (tmp_path / "faulty.pgn").write_text("1. e4 e5 2. Ke3 *")
    with pytest.raises(dejaboard.InputError, match="nothing was added"):
        dataset.import_files([CLASSICS, "faulty.pgn"], strict=True)
    assert dataset.count() == 0
    with pytest.raises(dejaboard.InputError, match="missing.pgn: there is no such file") as raised:
        dataset.import_files(["faulty.pgn", "missing.pgn"])
    assert "faulty.pgn:1" in raised.value.report.warnings[0]
    assert dataset.count() == 1


def test_a_stopped_import_shows_nothing_and_resumes(new_dataset, files):
    dataset = new_dataset()
    system, root = files_of(dataset)

    def stop(progress):
        if progress.waiting_for:
            raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        dataset.import_files(files[:2], "first", progress=stop)
    assert dataset.count() == 0
    written = system.find(f"{root}/receipts", detail=True)
    report = dataset.import_files(files[:2], "first")
    assert report == dejaboard.Library("one").import_files(files[:2], "first")
    assert len(written) == 2 and system.find(f"{root}/receipts", detail=True) == written
    again = dataset.import_files(files[:2], "first")
    assert (again.added, again.duplicates) == (0, report.added + report.duplicates)
    assert len(system.ls(f"{root}/manifests")) == 1


def test_two_importers_at_once_lose_nothing(new_dataset, files):
    dataset, library = new_dataset(), dejaboard.Library("one")
    other = Dataset(dataset.url, dataset._workers.client, storage_options=dataset._store.options)

    def let_the_other_publish_first(progress):
        if progress.waiting_for and not other.collections():
            other.import_files(files[0], "first")

    dataset.import_files(files[1], "second", progress=let_the_other_publish_first)
    library.import_files(files[0], "first")
    library.import_files(files[1], "second")
    assert_same((dataset, library), everything)


def hold_one_read(cluster, tmp_path, method):
    """The first worker to call that method of its store writes its name to a file, and waits to be killed."""

    def install(dask_worker):
        plain = getattr(Store, method)

        def held(*arguments, **keywords):
            try:
                with open(tmp_path / "held", "x") as file:
                    file.write(dask_worker.name)
            except FileExistsError:
                setattr(Store, method, plain)
                return plain(*arguments, **keywords)
            time.sleep(600)

        setattr(Store, method, held)
        dask_worker.extensions.pop("dejaboard", None)

    cluster.client.run(install)
    return lambda: until(
        lambda: (tmp_path / "held").exists() and (tmp_path / "held").read_text(), "a held worker"
    )


@pytest.mark.parametrize("stage", ["write_table", "read_table"])
def test_an_import_outlives_a_killed_worker(cluster, new_dataset, files, tmp_path, stage):
    dataset, library = new_dataset(), dejaboard.Library("one")
    held = hold_one_read(cluster, tmp_path, stage)
    with concurrent.futures.ThreadPoolExecutor() as pool:
        report = pool.submit(dataset.import_files, files, "all")
        cluster.replace(held())
        assert report.result() == library.import_files(files, "all")
    cluster.wait_for_workers()
    assert_same((dataset, library), everything)


def copy_of_format_2(new_dataset):
    dataset = new_dataset()
    for path in FORMAT_2.rglob("*/*"):
        dataset._store.write(str(path.relative_to(FORMAT_2)), path.read_bytes())
    return dataset


def test_a_migration_outlives_a_killed_worker(cluster, new_dataset, tmp_path):
    dataset = copy_of_format_2(new_dataset)
    held = hold_one_read(cluster, tmp_path, "write_table")
    with concurrent.futures.ThreadPoolExecutor() as pool:
        migrated = pool.submit(dataset.collections)
        cluster.replace(held())
        migrated.result()
    cluster.wait_for_workers()
    assert_same((dataset, import_afresh(FORMAT_2, "one")), answers)


@pytest.mark.skipif(WEED is None, reason="there is no SeaweedFS")
def test_keys_that_may_only_read_can_search_an_earlier_format(cluster, s3, new_dataset):
    reader = Dataset(copy_of_format_2(new_dataset).url, cluster.client, storage_options=s3.read_only)
    assert_same((reader, import_afresh(FORMAT_2, "one")), lambda games: answers(games, ["club", "lean"]))
    assert reader._versions.latest().is_old


def test_a_search_outlives_a_killed_worker_and_uses_a_new_one(cluster, both, tmp_path):
    held = hold_one_read(cluster, tmp_path, "read")
    with concurrent.futures.ThreadPoolExecutor() as pool:
        summary = pool.submit(both[0].summary, "Ph4")
        cluster.replace(held())
        assert summary.result() == both[1].summary("Ph4")
    cluster.wait_for_workers()
    assert_same(both, lambda games: games.summary("Ph4"))
    assert all(cluster.client.run(lambda dask_worker: dask_worker.extensions["dejaboard"].size).values())


def test_a_worker_of_another_version_is_rejected_by_name(cluster, both):
    def pose_as(version, dask_worker):
        sys.modules["dejaboard"].__version__ = version
        return dask_worker.name

    address = min(cluster.client.nthreads())
    (name,) = cluster.client.run(pose_as, "0.0.1", workers=[address]).values()
    try:
        with pytest.raises(dejaboard.LibraryError, match=f"{name} at {address} has Dejaboard 0.0.1"):
            both[0].count()
    finally:
        cluster.client.run(pose_as, dejaboard.__version__)


def test_a_worker_of_the_same_version_but_another_build_is_rejected(cluster, both):
    def pose_as(build_hash):
        sys.modules["dejaboard._core"].build_hash = lambda: build_hash

    own, other, version = dejaboard._core.build_hash(), "0123456789abcdef", dejaboard.__version__
    message = f"has Dejaboard {version}+{other}, but this client has {version}+{own}"
    cluster.client.run(pose_as, other)
    try:
        with pytest.raises(dejaboard.LibraryError, match=re.escape(message)):
            both[0].count()
        with pytest.raises(dejaboard.LibraryError, match=re.escape(message)):
            Dataset("dataset", cluster.client).import_files(CLASSICS)
    finally:
        cluster.client.run(pose_as, own)


def test_the_command_imports_finds_lists_and_serves_without_changes(cluster, library, tmp_path):
    command = [sys.executable, "-m", "dejaboard.cluster_command", "--dataset", "dataset"]

    def output(*words):
        return subprocess.run([*command, *map(str, words)], capture_output=True, text=True, check=True).stdout

    assert output("import", CLASSICS.with_name("c*.pgn")) == f"Added {library.count()} games to examples.\n"
    command += ["--scheduler", cluster.address]
    assert json.loads(output("list", "--json"))["games"] == library.count()
    wanted = library.find("Nd7 kb8 rc8")[0]
    wanted["collections"] = ["examples"]
    assert json.loads(output("find", "Nd7 kb8 rc8", "--format", "json")) == wanted
    assert (
        json.loads(output("ask", "Morphy's smothered mate", "--limit", 1, "--format", "json"))["id"]
        == wanted.id
    )

    with subprocess.Popen([*command, "serve", "--port", "0"], stdout=subprocess.PIPE, text=True) as server:
        try:
            api = server.stdout.readline().split()[-1] + "/api/v1/"
            assert json.load(urllib.request.urlopen(api + "search", b'{"pattern": "Nd7 kb8 rc8"}'))[
                "hits"
            ] == [wanted]
            assert json.load(urllib.request.urlopen(api + "games/" + wanted.id))["pgn"] == wanted.game.pgn
            with pytest.raises(urllib.error.HTTPError, match="403"):
                urllib.request.urlopen(api + "imports?collection=more", CLASSICS.read_bytes())
        finally:
            server.terminate()
    assert server.returncode == 0


def test_the_ranges_of_a_file_are_read_in_one_encoding(new_dataset, tmp_path):
    # By itself, the last name would be taken for Western European.
    names = ["Dvořák, Jiří", "Šťastný, Zdeněk", *(f"Smith {number}" for number in range(20)), "Bąk"]
    text = "".join(f'[Event "Club"]\n[White "{name}"]\n\n1. e4 *\n\n' for name in names)
    (tmp_path / "old.pgn").write_bytes(text.encode("cp1250"))
    dataset = new_dataset()
    report = dataset.import_files(str(tmp_path / "old.pgn"), piece_size=400)
    assert report.encoding == "windows-1250" and report.sample in names[:2]
    assert sorted(hit.white for hit in dataset.find("", limit=100)) == sorted(names)
