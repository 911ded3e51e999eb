"""The Python package beside the engine's own time, and beside python-chess."""

import itertools
import statistics
import time
from typing import Callable, TypeVar

import chess
import chess.pgn
import pyarrow
from measure import print_table
from setting import Setting

import dejaboard

SAMPLE = 3000
Value = TypeVar("Value")


def timed(work: Callable[[], Value]) -> tuple[float, Value]:
    started = time.perf_counter()
    value = work()
    return 1000 * (time.perf_counter() - started), value


def count_with_python_chess(setting: Setting, pieces: dict[str, str]) -> int:
    wanted = {
        chess.parse_square(square): chess.Piece.from_symbol(letter) for square, letter in pieces.items()
    }
    found = 0
    with setting.pgn.open(errors="replace") as file:
        for game in itertools.islice(iter(lambda: chess.pgn.read_game(file), None), SAMPLE):
            board = game.board()
            for move in game.mainline_moves():
                board.push(move)
                if all(board.piece_at(square) == piece for square, piece in wanted.items()):
                    found += 1
                    break
    return found


def time_python(setting: Setting) -> None:
    dejaboard.set_threads(setting.threads)
    library = dejaboard.Library(setting.library)
    tables = sorted(timed(lambda: pyarrow.table(library.find()).num_rows) for _ in range(5))
    searches = [timed(lambda: library.find("Nd5 pd6 Pe4", limit=20)) for _ in range(301)]
    own = statistics.median(ms - results.milliseconds for ms, results in searches)

    sample = setting.scratch / "sample.pgn"
    with setting.pgn.open("rb") as file:
        sample.write_bytes(b"[Event ".join(file.read(10_000 * SAMPLE).split(b"[Event ")[: SAMPLE + 1]))
    small = dejaboard.Library(setting.scratch / "sample")
    import_ms = timed(lambda: small.import_files(sample))[0]
    our_ms, ours = sorted(timed(lambda: small.count("Nd5 pd6 Pe4")) for _ in range(21))[10]
    their_ms, theirs = timed(lambda: count_with_python_chess(setting, {"d5": "N", "d6": "p", "e4": "P"}))
    print_table(
        ["From Python", "Games", "ms"],
        [
            ["Every game to a pyarrow table", f"{tables[2][1]:,}", f"{tables[2][0]:,.0f}"],
            ["`find('Nd5 pd6 Pe4')`, beyond the engine's scan", f"{searches[0][1].total:,}", f"{own:.3f}"],
            ["Importing a sample", f"{SAMPLE:,}", f"{import_ms:,.0f}"],
            ["Counting that pattern in it", f"{ours:,}", f"{our_ms:.2f}"],
            ["The same with python-chess, which reads the PGN", f"{theirs:,}", f"{their_ms:,.0f}"],
        ],
    )
