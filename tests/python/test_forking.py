"""`os.fork`, as `multiprocessing` calls it, while other threads use the engine."""

import concurrent.futures
import multiprocessing
import os
import signal
import threading

import pytest
from support import CLASSICS

import dejaboard

pytestmark = pytest.mark.filterwarnings("ignore:.*fork.*:DeprecationWarning")


def holds_in_a_child(check):
    if (child := os.fork()) == 0:
        try:
            # Only a child that hangs lasts this long.
            signal.signal(signal.SIGALRM, signal.SIG_DFL)
            signal.alarm(30)
            os._exit(0 if check() else 1)
        finally:
            os._exit(2)
    return os.waitpid(child, 0)[1] == 0


@pytest.mark.parametrize("reopens", [False, True])
def test_a_child_forked_during_searches_can_search(library, files, reopens):
    library.import_files(files[0], "more")
    wanted, has_ended = library.count("Pe4"), threading.Event()

    def keep_searching():
        while not has_ended.is_set():
            assert library.count("Pe4") == wanted

    def search():
        return (dejaboard.Library(library.directory) if reopens else library).count("Pe4") == wanted

    with concurrent.futures.ThreadPoolExecutor() as pool:
        searchers = [pool.submit(keep_searching) for _ in range(2)]
        try:
            assert all(holds_in_a_child(search) for _ in range(150))
        finally:
            has_ended.set()
    assert [each.result() for each in searchers] == [None] * 2


def test_a_fork_does_not_wait_for_a_write_that_waits_for_the_child(library):
    is_writing, has_forked = threading.Event(), multiprocessing.Event()

    class Pipe:
        def write(self, _):
            is_writing.set()
            assert has_forked.wait(30)

    # The hits fill more than one chunk, so the first write is made in the middle of the engine's work.
    with open("long.pgn", "w") as file:
        file.write("1. e4 {" + "note " * 300_000 + "} *")
    library.import_files(["long.pgn", CLASSICS], "long")
    with concurrent.futures.ThreadPoolExecutor() as pool:
        written = pool.submit(library.find().write, Pipe())
        is_writing.wait()
        assert holds_in_a_child(lambda: has_forked.set() or library.count() > 0)
    written.result()


def test_a_child_reads_a_hits_game_while_a_thread_of_its_parent_was_reading_another(library, monkeypatch):
    first, second = library.find()[:2]
    is_reading, has_forked = threading.Event(), threading.Event()

    class SlowResults:
        def game(self, number):
            is_reading.set()
            assert has_forked.wait(60)
            return results.game(number)

    results = first._results
    monkeypatch.setattr(first, "_results", SlowResults())
    with concurrent.futures.ThreadPoolExecutor() as pool:
        read = pool.submit(lambda: first.game)
        is_reading.wait()
        child_can_read = holds_in_a_child(lambda: second.game.id == second.id)
        has_forked.set()
    assert child_can_read
    assert read.result() is first.game
