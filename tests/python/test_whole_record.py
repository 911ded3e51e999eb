"""The whole record in Python, against a walk of each tree by python-chess, and in a data set."""

import io
import subprocess
from pathlib import Path
from random import Random

import chess
import chess.pgn
import pyarrow
import pyarrow.parquet
import pytest
from support import PROGRAM, SHARED
from test_variations import ANNOTATED, LONGER, SICILIAN

import dejaboard
from dejaboard.cluster import Dataset


def add(games, name, text):
    Path(f"{name}.pgn").write_text(text)
    games.import_files(f"{name}.pgn")


def test_a_games_moves_have_the_notes_and_variations_of_all_its_copies():
    library = dejaboard.Library("games")
    add(
        library, "notes", ANNOTATED + ANNOTATED.replace("c3 {Al", "c3 Nf6 (2... {Al").replace("d5!)", "d5!))")
    )
    add(library, "bare", LONGER.replace("e4", "e4 {[%clk 0:02:59.9]}"))
    results = library.find("pd5")
    assert (results.total, results.in_variations) == (0, 1)
    (hit,) = results.variations_instead()
    game = hit.game
    assert [(move.clock, move.marks, move.comment) for move in game.moves[:5:2]] == [
        (179.9, [], None),
        (None, [], "A quiet move"),
        (None, ["!!"], None),
    ]
    assert [
        (each.parent, each.moves[0].ply, [move.san for move in each.moves]) for each in game.variations
    ] == [
        (None, 2, ["c5", "Nf3", "d6"]),
        (0, 3, ["c3", "Nf6"]),
        (1, 4, ["d5"]),
    ]
    assert game.variations[2].moves[0].fen == hit.fen


def test_the_table_of_moves_has_what_the_games_have():
    library = dejaboard.Library("games")
    add(library, "club", '[Date "2030.01.01"]\n\n*\n\n' + ANNOTATED + SICILIAN)
    for variations in (False, True):
        results = library.find(variations=variations)
        table = pyarrow.table(results.moves())
        table.validate(full=True)
        assert table.to_pylist() == [
            dict(
                id=hit.id,
                variation=number,
                parent=line.get("parent"),
                ply=move.ply,
                move_number=int(move.number.rstrip(".")),
                color="black" if move.number.endswith("...") else "white",
                san=move.san,
                fen=move.fen,
                clock=move.clock,
                marks=" ".join(move.marks) or None,
                comment=move.comment,
            )
            for hit in results
            for number, line in [(None, hit.game), *enumerate(hit.game.variations if variations else [])]
            for move in line.moves
        ]
    assert list(library.find(player="Cedar").moves().to_pandas().clock) == [9.9, 60, 10]


def test_a_data_set_answers_as_a_library_when_copies_lie_in_different_shards(tmp_path):
    library = dejaboard.Library("games")
    with Dataset(tmp_path / "set", threads=1) as dataset:
        for games in (library, dataset):
            for name, text in dict(notes=ANNOTATED, other=SICILIAN, bare=LONGER).items():
                add(games, name, text)
        exact = [
            dict(pattern="pc5"),
            dict(pattern="pd5", player="alder"),
            dict(comment="quiet"),
            dict(where="clock(white) < 10"),
        ]
        others = [
            dict(pattern="pd5 Ke1 qa5", near=True),
            dict(words="pawn on d5 in 1950"),
            dict(pattern="1.e4", summary=True),
        ]
        for options in [
            {**each, "variations": variations} for each in exact + others for variations in (False, True)
        ]:
            ours, theirs = (games.find(**options) for games in (dataset, library))
            assert (list(ours), ours.in_variations, ours.summary) == (
                list(theirs),
                theirs.in_variations,
                theirs.summary,
            )
            assert [hit.game.pgn for hit in ours] == [hit.game.pgn for hit in theirs]
        for number, options in enumerate(exact):
            dataset.to_parquet(tmp_path / str(number), **options, variations=True)
            written = pyarrow.parquet.read_table(tmp_path / str(number)).sort_by("id")
            assert written.num_rows > 0
            assert (
                written.to_pylist()
                == pyarrow.table(library.find(**options, variations=True)).sort_by("id").to_pylist()
            )


def nodes_of(game):
    """Yields each node with its board, and whether it was played."""
    board = game.board()

    def walk(node, is_played):
        yield node, board, is_played
        for number, child in enumerate(node.variations):
            board.push(child.move)
            yield from walk(child, is_played and number == 0)
            board.pop()

    return walk(game, True)


@pytest.mark.skipif(not SHARED.is_dir(), reason="there is no ../shared/data")
def test_hits_in_real_studies_and_repertoires_are_those_of_a_plain_walk():
    library = dejaboard.Library("games")
    library.import_files(SHARED / "annotated")
    backup = subprocess.check_output([PROGRAM, "--library", "games", "export", "--all-copies"], text=True)
    stream = io.StringIO(backup)
    nodes = []
    while game := chess.pgn.read_game(stream):
        name = game.headers["DejaboardCopy"].split()[0]
        nodes += [
            (name, node, board.copy(stack=False), is_played) for node, board, is_played in nodes_of(game)
        ]
    unplayed = [each for each in nodes if not each[3] and each[1].move]
    assert len(unplayed) > 30_000

    def check(test, **options):
        matching = [
            (name, board.fen(), is_played) for name, node, board, is_played in nodes if test(node, board)
        ]
        played = {name for name, _, is_played in matching if is_played}
        usual, whole = library.find(**options), library.find(**options, variations=True)
        assert {hit.id for hit in usual} == played, options
        assert {hit.id for hit in whole} == {name for name, _, _ in matching}, options
        assert usual.in_variations == whole.total - usual.total
        assert {(hit.id, chess.Board(hit.fen).fen(), hit.line is None) for hit in whole} <= set(matching)

    random = Random(3)
    for _, node, board, _ in random.sample(unplayed, 6):
        pieces = random.sample(sorted(board.piece_map().items()), min(5, len(board.piece_map())))
        pattern = " ".join(piece.symbol() + chess.square_name(square) for square, piece in pieces)
        check(
            lambda _, other, pieces=pieces: all(other.piece_at(square) == piece for square, piece in pieces),
            pattern=pattern,
        )
        check(lambda other, _, move=node.move: other.move == move, move=node.move.uci())
    check(lambda _, board: board.is_checkmate(), mate=True)
    check(
        lambda _, board: board.is_check() and len(board.pieces(chess.QUEEN, chess.WHITE)) > 1,
        where="check and count(Q) > 1",
    )
    check(lambda node, _: 3 in node.nags, move="*!!")
    check(
        lambda node, _: "zugzwang"
        in " ".join(node.comments + getattr(node, "starting_comments", [])).lower(),
        comment="zugzwang",
    )
