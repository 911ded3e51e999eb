import datetime
import io
import json
import os
import pickle
import shutil
import signal
import subprocess
import sys
import threading
from pathlib import Path

import chess
import pytest
from fake_sites import FakeChessCom, FakeStudies, Study, chess_com_game, status
from support import CLASSICS, ROOT
from test_stopping import SLOW

import dejaboard
from dejaboard.arguments import ARE_FLAGS, SearchOptions


def command(*words):
    return subprocess.run([sys.executable, "-m", "dejaboard", *words], capture_output=True, check=True).stdout


def many_games(copies):
    text = CLASSICS.read_text().replace('[Round "?"]', "")
    Path("many.pgn").write_text(
        "".join(text.replace("[White ", f'[Round "{each}"]\n[White ') for each in range(copies))
    )
    return "many.pgn"


@pytest.mark.parametrize(
    "pattern, options, words",
    [
        ("Pe4", dict(sort="oldest", offset=2, limit=5), "--sort oldest --offset 2 --limit 5"),
        ("Nd7 kb8 rd8", dict(near=True, limit=3, flip=False), "--near --limit 3"),
        (
            "",
            dict(with_=["sacrifice"], ended=("mate", "time"), player=None),
            "--with sacrifice --ended mate,time",
        ),
        (
            "Pe4",
            dict(since=datetime.date(1858, 1, 1), collections="classics"),
            "--since 1858-01-01 --in classics",
        ),
        (
            "",
            dict(
                anytime="winner: mate",
                never=["winner: fork"],
                except_="player=Anderssen",
                until=1900,
                fuzzy=True,
                unsure="until",
            ),
            "--anytime winner:mate --never winner:fork --except player=Anderssen --until 1900 --fuzzy --unsure until",
        ),
    ],
)
def test_hits_are_those_of_the_command(library, pattern, options, words):
    lines = command("--library", "games", "find", pattern, *words.split(), "--format", "json")
    result = library.find(pattern, **options)
    assert list(result) == [json.loads(line) for line in lines.splitlines()]
    assert (result[-1], result[1:], result[::2]) == (list(result)[-1], list(result)[1:], list(result)[::2])
    result.write(written := io.BytesIO(), "json")
    assert written.getvalue() == lines


def test_the_types_name_every_option():
    assert {name.removesuffix("_") for name in SearchOptions.__annotations__} == set(ARE_FLAGS)


def test_a_score_names_its_side(library):
    score = library.summary(player="Deep Blue").score
    assert (score.name, score.wins, score.draws, score.losses) == ("Deep Blue", 1, 0, 0)
    mates = library.summary(mate=True, by="black")
    assert (mates.score.name, mates.score.wins, mates.selects_by_result) == ("Black", mates.total, True)


def test_counts_summaries_names_and_advice(library):
    assert (
        library.count("Pe4")
        == library.summary("Pe4").total
        == library.find("Pe4", summary=True).summary.total
        == len(library.find("Pe4"))
    )
    assert library.players("schruefer") == [{"value": "Schrüfer", "games": 1}]
    assert "Gambit" in library.openings("gambit")[0].value
    assert library.find("Nd7 kb8 rc8", since=1990).without()[0].field == "since"
    assert "Morphy" in library.find(player="Morfy").notes()[0]


def test_near_misses_are_offered_only_when_too_few_games_match(library):
    missed = library.find("Rd8 ke8 nb8 Bh4")
    assert missed.without()[0].text == "white bishop on h4"
    assert [hit.white for hit in missed.nearest(1)] == ["Morphy, Paul"]
    assert library.find("Pe4").nearest() is None


def test_opening_another_library_leaves_the_motifs_of_the_first_alone(library):
    forks = library.count(motif="fork")
    Path("other").mkdir()
    Path("other/motifs.txt").write_text("fork: Any mate\n  mate\nown: A knight on d7\n  Nd7\n")
    other = dejaboard.Library("other")
    other.import_files(CLASSICS)
    assert other.count(motif="fork") == library.count(mate=True) != forks
    assert library.count(motif="fork") == forks
    assert {each.name for each in other.motifs()} - {each.name for each in library.motifs()} == {"own"}
    assert library.motifs() == dejaboard.motifs()
    with pytest.raises(dejaboard.InputError, match="'own' is not one of"):
        library.count(motif="own")


def test_results_outlive_their_library(library):
    result = library.find("Nd7 kb8 rc8")
    library.remove("classics")
    library.close()
    shutil.rmtree("games")
    assert "24. Nd7#" in result[0].game.pgn
    with pytest.raises(ValueError, match="closed"):
        library.find()


def test_a_game_replays_in_python_chess_and_its_board_is_a_pattern(library):
    game, board = library.game(library.find("Nd7 kb8 rc8")[0].id), chess.Board()
    for move in game.moves:
        board.push_san(move.san)
    assert [(hit.id, hit.ply) for hit in library.find(board)] == [(game.id, game.plies)]
    assert library.count(chess.BaseBoard(board.board_fen())) == 1
    board.turn = not board.turn
    assert library.count(board) == 0


@pytest.mark.parametrize(
    "options, code, field",
    [
        (dict(pattern="Nf7 b4"), "bad_input", "pattern"),
        (dict(min_elo="high"), "bad_input", "min_elo"),
        (dict(flip="no"), "bad_input", "flip"),
        (dict(flop=False), "bad_input", "flop"),
        (dict(collections=["absent"]), "unknown_collection", None),
    ],
)
def test_errors_carry_their_code_and_field_also_between_processes(library, options, code, field):
    with pytest.raises(dejaboard.InputError) as raised:
        library.find(**options)
    error = pickle.loads(pickle.dumps(raised.value))
    assert (error.code, error.field, str(error)) == (code, field, str(raised.value))


def test_a_faulty_game_warns_and_a_missing_file_raises(library):
    Path(name := os.fsdecode(b"club\xe9.pgn")).write_text('[White "Dee"]\n\n1. e4 e5 2. Ke3 *\n')
    with pytest.raises(dejaboard.InputError, match="absent.pgn") as raised:
        library.import_files([name, "absent.pgn"], "club")
    assert (raised.value.report.added, raised.value.report.truncated) == (1, 1)
    assert any("2.Ke3 is illegal" in line for line in raised.value.report.warnings)
    assert [(each.name, each.games) for each in library.collections()] == [("classics", 16), ("club", 1)]
    library.export(written := io.BytesIO(), collections="club")
    assert b'[White "Dee"]' in written.getvalue() and library.check() == []


def test_a_sync_reports_progress_into_the_commands_library(monkeypatch):
    site, seen = FakeChessCom("ann"), []
    site.months = {f"2024/0{month}": [chess_com_game(month)] for month in (1, 2)}
    monkeypatch.setenv("DEJABOARD_CHESSCOM_URL", site.url)
    assert dejaboard.Library().sync("chess.com/ann", progress=seen.append).added == 2
    assert seen[-1] == (2, 2, 2, "") and command("find", "", "--count") == b"2\n"
    with pytest.raises(dejaboard.Error, match="no account named"):
        dejaboard.Library().sync("chess.com/nobody")
    site.close()


def test_a_study_is_synced_by_its_address(monkeypatch):
    site, library = FakeStudies(), dejaboard.Library()
    site.studies["AbCd1234"] = study = Study("Openings", chapter1="1. e4", chapter2="1. d4")
    monkeypatch.setenv("DEJABOARD_LICHESS_URL", site.url)
    name = library.sync("https://lichess.org/study/AbCd1234").collection
    del study.chapters["chapter2"]
    assert library.sync(name).removed == 1
    assert [(each.title, each.games, each.account) for each in library.collections()] == [
        ("Openings", 1, False)
    ]
    site.close()


def test_an_account_is_partial_until_its_sync_has_finished(monkeypatch):
    site, library = FakeChessCom("ann"), dejaboard.Library()
    site.months = {f"2024/0{month}": [chess_com_game(month)] for month in (1, 2)}
    site.faults = {"2024/01": [status(404)]}
    monkeypatch.setenv("DEJABOARD_CHESSCOM_URL", site.url)
    with pytest.raises(dejaboard.Error, match="is missing 2024-01"):
        library.sync("chess.com/ann")
    assert library.collections()[0].partial and library.find("Pe4").partial == ["chess.com/ann"]
    library.sync("chess.com/ann")
    assert not library.collections()[0].partial and library.find("Pe4").partial == []
    site.close()


def test_ctrl_c_from_another_thread_ends_a_search_and_so_does_a_timeout(library):
    library.import_files(many_games(1000))
    with pytest.raises(TimeoutError):
        library.count(**SLOW, timeout=0.01)
    # The timer's thread can run only if the search has released the GIL.
    threading.Timer(0.05, os.kill, [os.getpid(), signal.SIGINT]).start()
    with pytest.raises(KeyboardInterrupt) as raised:
        library.count(**SLOW)
    assert "count" in [entry.name for entry in raised.traceback]


def test_an_interrupted_import_adds_nothing(library):
    def interrupt(_):
        threading.Thread(target=Path("pipe").write_bytes, args=[CLASSICS.read_bytes()]).start()
        raise KeyboardInterrupt

    os.mkfifo("pipe")
    with pytest.raises(KeyboardInterrupt):
        library.import_files(["pipe", many_games(1000)], progress=interrupt)
    assert [each.name for each in library.collections()] == ["classics"]


def test_a_notebook_shows_boards_and_keeps_names_as_text(library):
    Path("odd.pgn").write_text('[White "<script>"]\n\n1. a3 *\n')
    library.import_files("odd.pgn")
    result = library.find(collections="odd", move="a3")
    for shown in (result._repr_html_(), result[0]._repr_svg_(), result[0].game._repr_svg_()):
        assert "&lt;script&gt;" in shown and "<script>" not in shown


def test_convert_and_the_mosaic():
    assert dejaboard.convert("K7/8/8/K7/1/r/-1", "lefen") == "K7/8/8/8/8/8/8/8/r/-1"
    assert dejaboard.convert(chess.Board(), "png", side="black").startswith(b"\x89PNG")
    with pytest.raises(dejaboard.InputError) as raised:
        dejaboard.convert("Nf7", "fen")
    assert raised.value.code == "unknown_square"
    mosaic = dejaboard.Mosaic(ROOT / "docs/tiles.tsv")
    assert (len(mosaic.tiles), len(mosaic.holes), mosaic.png()[1:4]) == (22, 2, b"PNG")
