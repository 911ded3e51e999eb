"""Stops each kind of change at every call that touches the disk, by SIGKILL and by a full disk."""

import itertools
import os
import shutil
import subprocess
import sys
from pathlib import Path

from fake_sites import FakeChessCom, FakeStudies, Study, chess_com_game
from support import PROGRAM, ROOT, CommandTest

SHIM = Path(PROGRAM).with_name("libfault_shim.so")
# The sanitizers' slow start makes every call too many, so that build tries a sample.
STRIDE = int(os.environ.get("DEJABOARD_FAULT_STRIDE", 1))


def pgn(numbers):
    return "".join(chess_com_game(number)["pgn"] + "\n\n" for number in numbers)


class Crashes(CommandTest):
    def setUp(self):
        super().setUp()
        self.saved = self.folder / "saved"

    def prepare(self, **collections):
        for name, numbers in collections.items():
            self.run_program("import", "-", "--as", name, stdin=pgn(numbers).encode())

    def contents(self):
        return {(game["id"], name) for game in self.games() for name in game["collections"]}

    def interrupt(self, words, **fault):
        environment = {**self.environment, **fault, "LD_PRELOAD": str(SHIM)}
        return subprocess.run([PROGRAM, *map(str, words)], env=environment, capture_output=True, text=True)

    def rehearse(self, *words, in_parts=False, notice="", stride=STRIDE):
        self.library.mkdir(exist_ok=True)
        shutil.copytree(self.library, self.saved)
        before = self.contents()
        self.run_program(*words)
        after = self.contents()
        self.assertNotEqual(before, after)

        def survives(at, **fault):
            shutil.rmtree(self.library)
            shutil.copytree(self.saved, self.library)
            done = self.interrupt(words, FAULT_AT=str(at), **fault)
            case = f"{self.id()}, call {at}, status {done.returncode}: {done.stderr}"
            self.run_program("check")
            now = self.contents()
            self.assertTrue(before <= now <= after if in_parts else now in (before, after), case)
            if fault and done.returncode == 0:
                self.assertEqual(now, after, case)
            elif fault:
                self.assertEqual(done.returncode, 2, case)
                self.assertTrue(done.stderr.removeprefix(notice).startswith("dejaboard: cannot "), case)
            self.run_program(*words, status=2 if words[0] == "remove" and now == after else 0)
            self.assertEqual(self.contents(), after)
            self.assertEqual(int(self.output("find", "", "--count")), len({game for game, _ in after}))
            listed = sum(collection["segments"] for collection in self.objects("list", "--json"))
            self.assertEqual(len(list((self.library / "segments").iterdir())), listed, case)
            return done.returncode

        killed = list(itertools.takewhile(lambda at: survives(at) == -9, itertools.count(1, stride)))
        self.assertGreater(len(killed) * stride, 10)
        for at in killed:
            survives(at, FAULT_FULL="1")
        print(f"[{len(killed)} kills and as many full disks] ", end="", file=sys.stderr)

    def test_the_first_import(self):
        self.rehearse("import", self.write("a.pgn", pgn(range(1, 4))))

    def test_an_import_that_shares_games_and_merges_segments(self):
        self.prepare(a=range(1, 5), b=range(3, 9))
        self.rehearse("import", self.write("a.pgn", pgn(range(4, 12))))

    def test_the_upgrade_of_format_1(self):
        shutil.copytree(ROOT / "tests/released/1/library", self.library)
        notice = "a: bringing the library up to this version's format, once\n"
        self.rehearse("import", self.write("a.pgn", pgn(range(1, 4))), notice=notice)

    def test_a_migration_by_a_reader(self):
        def search(**fault):
            shutil.rmtree(self.library, ignore_errors=True)
            shutil.copytree(ROOT / "tests/released/1/library", self.library)
            return self.interrupt(["export"], **fault)

        expected = search().stdout
        self.assertIn("Morphy", expected)

        def survives(at, **fault):
            done = search(FAULT_AT=str(at), **fault)
            if fault:
                self.assertEqual((done.returncode, done.stdout), (0, expected), f"call {at}: {done.stderr}")
            self.assertEqual(self.output("export"), expected, at)
            self.run_program("check")
            self.assertEqual(self.output("export"), expected, at)
            self.assertEqual(len(list((self.library / "segments").glob("*.seg"))), 3, at)
            return done.returncode

        killed = list(itertools.takewhile(lambda at: survives(at) == -9, itertools.count(1, STRIDE)))
        self.assertGreater(len(killed) * STRIDE, 10)
        for at in killed:
            survives(at, FAULT_FULL="1")

    def test_a_removal(self):
        self.prepare(b=range(3, 9), a=range(1, 5))
        self.rehearse("remove", "b")

    def test_a_sync(self):
        site = FakeChessCom("ann")
        self.addCleanup(site.close)
        site.months = {f"2024/0{month}": [chess_com_game(month)] for month in (1, 2)}
        self.environment["DEJABOARD_CHESSCOM_URL"] = site.url
        self.prepare(a=[1, 9])
        self.rehearse("sync", "chess.com/ann", in_parts=True)

    def test_the_refresh_of_a_study(self):
        site = FakeStudies()
        self.addCleanup(site.close)
        site.studies["AbCd1234"] = study = Study(
            "Openings", chapter1="1. e4 e5", chapter2="1. d4", chapter3="1. c4"
        )
        self.environment["DEJABOARD_LICHESS_URL"] = site.url
        self.run_program("sync", "lichess.org/study/AbCd1234")
        study.chapters = {"chapter1": "1. e4", "chapter3": "1. c4", "chapter4": "1. g3"}
        # It makes many calls, and each stage that matters lasts for dozens of them.
        self.rehearse("sync", stride=3 * STRIDE)

    def test_two_writers_and_a_reader_at_once(self):
        def start(name, numbers):
            words = [PROGRAM, "import", self.write(f"{name}{numbers[0]}.pgn", pgn(numbers)), "--as", name]
            return subprocess.Popen(
                words, env=self.environment, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL
            )

        writers = [start(name, range(first, first + 10)) for first in range(1, 60, 10) for name in "ab"]
        counts = [0]
        while any(writer.poll() is None for writer in writers):
            counts.append(int(self.output("find", "", "--count", status=None)))
        self.assertEqual([writer.returncode for writer in writers], [0] * 12)
        self.assertEqual(counts, sorted(counts))
        self.assertTrue(all(count % 10 == 0 for count in counts))
        self.assertEqual(len(self.contents()), 120)
