import itertools
import os
import random
import re
import shutil
import sqlite3
import struct
import subprocess
from contextlib import closing
from pathlib import Path

import serving
from support import CLASSICS, PROGRAM, SMOTHERED, CommandTest


def files_in(folder):
    return {path: path.read_bytes() for path in folder.rglob("*") if path.is_file()}


class Damage(CommandTest):
    def setUp(self):
        super().setUp()
        self.run_program("import", CLASSICS)
        (self.segment,) = (self.library / "segments").iterdir()
        self.run_program("import", "-", "--as", "other", stdin=b'[White "Ann"]\n\n1. d4 d5 2. c4 *')
        self.intact = set(self.output("export").split("[Event "))

    def salvaged(self, *words):
        games = set(self.output("export", "--salvage", *words).split("[Event "))
        self.assertLessEqual(games, self.intact)
        return len(games) - 1

    def test_no_damage_crashes_a_command_or_gets_into_an_answer_or_a_salvage(self):
        whole, chance, saved = self.segment.read_bytes(), random.Random(1), []
        searches = (["Pe4", "--format=pgn"], ["Nd7 kb8 rd8", "--near"])
        right = [self.output("find", *words) for words in searches]
        for at in chance.sample(range(len(whole)), 40):
            flipped = whole[:at] + bytes([whole[at] ^ 1 << chance.randrange(8)]) + whole[at + 1 :]
            self.segment.write_bytes(whole[:at] if at % 8 == 0 else flipped)
            self.assertIn(self.segment.name, self.error("check"))
            self.assertIn(self.segment.name, self.error("export"))
            for words, answer in zip(searches, right):
                done = self.run_program("find", *words, status=(0, 2))
                if done.returncode == 0:
                    self.assertEqual(done.stdout, answer)
                else:
                    self.assertIn(self.segment.name, done.stderr)
            saved.append(self.salvaged())
        self.assertEqual((min(saved), max(saved)), (1, 17))

    def test_a_flipped_move_or_a_truncated_end_costs_little(self):
        self.run_program("remove", "classics")
        numbers, text = itertools.count(), CLASSICS.read_text(encoding="utf-8")
        online = re.sub(
            r'\[Site ".*"\]', lambda _: f'[Site "https://lichess.org/{next(numbers):08}"]', text * 50
        )
        known = set((self.library / "segments").iterdir())
        self.run_program("import", self.write("online.pgn", online))
        (segment,) = set((self.library / "segments").iterdir()) - known
        self.intact, whole, chance = (
            set(self.output("export").split("[Event ")),
            segment.read_bytes(),
            random.Random(3),
        )
        steps, size = struct.unpack_from("<QQ", whole, 48 + 32 * 23 + 8)
        damaged = bytearray(whole)
        for at in chance.sample(range(steps, steps + size), 300):
            damaged[at] ^= 1 << chance.randrange(8)
        segment.write_bytes(damaged)
        self.assertGreaterEqual(self.salvaged("--in", "online"), 500)
        segment.write_bytes(whole[:-100])
        self.assertIn(self.salvaged("--in", "online"), range(400, 800))

    def test_a_file_that_only_cannot_be_opened_is_not_given_up(self):
        self.segment.unlink()
        self.segment.symlink_to(self.segment.name)
        self.assertNotIn("remove", self.error("check"))
        self.error("export", "--salvage")

    def follow_the_advice_of_check(self):
        self.environment.update(
            PATH=f"{Path(PROGRAM).parent}:{os.environ['PATH']}", DEJABOARD_LIBRARY=str(self.folder / "unused")
        )
        advice = re.findall(r"(?m)^  .*\n", self.error("check", "--library", self.library))
        subprocess.run(
            ["bash", "-c", "".join(advice)],
            cwd=self.folder,
            env=self.environment,
            check=True,
            capture_output=True,
        )

    def assert_whole(self, library):
        self.run_program("check", "--library", library)
        self.assertEqual(set(self.output("export", "--library", library).split("[Event ")), self.intact)

    def test_the_advice_of_check_mends_a_collection(self):
        self.assert_advice_mends("Ann's $(club)")

    def test_the_advice_of_check_mends_a_collection_named_like_an_option(self):
        self.assert_advice_mends("-club")

    def assert_advice_mends(self, name):
        quoted = name.replace("'", "''")
        self.change_catalogue(f"UPDATE collections SET name = '{quoted}' WHERE name = 'classics'")
        data = bytearray(self.segment.read_bytes())
        data[data.index(b"Morphy")] ^= 1
        self.segment.write_bytes(data)
        self.follow_the_advice_of_check()
        self.assert_whole(self.library)
        self.assertEqual(len(self.games("--in", name, "--library", self.library)), 16)

    def test_the_advice_of_check_replaces_a_catalogue(self):
        (self.library / "catalogue.db").unlink()
        self.follow_the_advice_of_check()
        self.assert_whole(self.folder / "recovered")

    def test_games_can_be_read_where_nothing_can_be_written(self):
        self.wrapper = ["prlimit", "--fsize=0"]
        self.assert_whole(self.library)
        self.assertIn("disk", self.error("import", CLASSICS, "--as", "more"))
        # While a connection is open, a change stays in the write-ahead log.
        with closing(sqlite3.connect(self.library / "catalogue.db", isolation_level=None)) as catalogue:
            catalogue.execute("UPDATE collections SET name = 'renamed' WHERE name = 'other'")
            copy = shutil.copytree(self.library, self.folder / "copy", ignore=shutil.ignore_patterns("*-shm"))
        for _ in range(2):
            self.assertIn("renamed", self.output("list", "--library", copy))

    def test_a_collection_can_be_removed_where_nothing_can_be_written(self):
        self.wrapper = ["prlimit", "--fsize=0"]
        self.run_program("remove", "classics")
        self.assertFalse(self.segment.exists())
        self.assertEqual(len(self.games()), 1)
        self.wrapper = []
        self.assertEqual(self.output("import", CLASSICS), "Added 16 games to classics.\n")
        self.assert_whole(self.library)

    def test_imports_that_the_catalogue_lost_with_its_log_come_back(self):
        earlier = (self.library / "catalogue.db").read_bytes()
        self.run_program("import", "-", "--as", "late", stdin=b'[White "Bo"]\n\n1. c4 *')
        self.intact = set(self.output("export").split("[Event "))
        for words in (["check"], ["import", CLASSICS]):
            (self.library / "catalogue.db").write_bytes(earlier)
            self.run_program(*words)
            self.assertEqual([game["white"] for game in self.games("--in", "late")], ["Bo"])
            self.assert_whole(self.library)

    def test_damaged_overlaps_hide_no_game_and_check_mends_them(self):
        self.run_program("import", CLASSICS, "--as", "again")
        self.change_catalogue("UPDATE overlaps SET hidden = x'ffff000000000000'")
        self.assertEqual(set(self.output("export").split("[Event ")), self.intact)
        self.assertIn("overlaps", self.error("check"))
        self.follow_the_advice_of_check()
        self.assert_whole(self.library)

    def test_the_index_can_be_lost_or_damaged(self):
        for path in (self.library / "index").iterdir():
            path.write_bytes(path.read_bytes()[:-9] + b"damaged!!")
        self.assertIn(".idx", self.error("check"))
        self.follow_the_advice_of_check()
        self.assert_whole(self.library)
        shutil.rmtree(self.library / "index")
        self.assertEqual(self.objects("import", CLASSICS, "--json", "--library", self.library)[0]["added"], 0)

    def test_a_missing_file_costs_only_its_own_games(self):
        self.segment.unlink()
        self.assertIn(self.segment.name, self.error("check"))
        self.assertRegex(
            self.error("find", SMOTHERED), f"(?s){self.segment.name} is missing.*'classics'.*dejaboard check"
        )
        before = files_in(self.library)
        self.assertIn(self.segment.name, self.error("import", CLASSICS, "--as", "more"))
        self.assertEqual(files_in(self.library), before)
        self.assertEqual(self.output("find", "", "--in", "other", "--count"), "1\n")
        self.assertEqual(self.salvaged(), 1)

    def test_games_outlive_their_catalogue(self):
        (self.library / "catalogue.db").write_bytes(b"not a database" * 100)
        self.assertIn("catalogue.db", self.error("check"))
        self.assertEqual(self.salvaged(), 17)
        for lose, state in (
            (lambda path: path.write_bytes(b""), "empty"),
            (lambda path: path.unlink(), "missing"),
        ):
            lose(self.library / "catalogue.db")
            for words in (["check"], ["list"], ["find", "Pe4"], ["import", CLASSICS]):
                self.assertIn(f"catalogue.db is {state}", self.error(*words))
            self.assertEqual(self.salvaged(), 17)

    def change_catalogue(self, sql):
        with closing(sqlite3.connect(self.library / "catalogue.db")) as catalogue:
            catalogue.executescript(sql)

    def test_a_segment_whose_name_the_catalogue_has_lost_is_not_swept_away(self):
        self.change_catalogue(
            f"UPDATE segments SET file = CAST('0wrong.seg' AS BLOB) WHERE file = '{self.segment.name}'"
        )
        self.assertIn("wrong.seg is missing", self.error("check"))
        self.error("import", CLASSICS, "--as", "more")
        self.follow_the_advice_of_check()
        self.assert_whole(self.library)

    def test_check_finds_a_segment_that_was_replaced_by_another(self):
        (other,) = set((self.library / "segments").iterdir()) - {self.segment}
        shutil.copyfile(other, self.segment)
        self.assertIn(f"{self.segment.name} is damaged", self.error("check"))

    def test_no_damage_to_the_catalogue_crashes_a_command_or_costs_a_game(self):
        saved, chance = self.folder / "saved", random.Random(2)
        shutil.copytree(self.library, saved)
        whole = (saved / "catalogue.db").read_bytes()
        for at in chance.sample([at for at, byte in enumerate(whole) if byte and not 200 < at < 4096], 40):
            shutil.rmtree(self.library)
            shutil.copytree(saved, self.library)
            flipped = whole[:at] + bytes([whole[at] ^ 1 << chance.randrange(8)]) + whole[at + 1 :]
            (self.library / "catalogue.db").write_bytes(flipped)
            for words in (["find", "Pe4"], ["import", "-", "--as", "third"]):
                self.run_program(*words, stdin=b"1. a3 *", status=(0, 1, 2))
            self.assertEqual(
                len(self.intact - set(self.output("export", "--salvage").split("[Event "))), 0, at
            )

    def test_a_segment_that_belongs_to_no_collection_is_not_left_out_in_silence(self):
        self.change_catalogue(f"UPDATE segments SET collection = 77 WHERE file = '{self.segment.name}'")
        self.assertIn("catalogue.db is damaged", self.error("find", "Pe4"))
        self.assertIn("catalogue.db", self.error("check"))
        self.assertEqual(self.salvaged(), 17)

    def test_a_library_from_a_newer_version_is_rejected_untouched(self):
        self.change_catalogue("PRAGMA user_version = 99")
        (self.library / "write.lock").unlink()
        before = files_in(self.library)
        for words in (
            "check",
            "list",
            "export",
            "find Pe4",
            "remove other",
            "import examples",
            "sync lichess/a",
            "serve",
        ):
            self.assertIn("newer Dejaboard", self.error(*words.split()))
        self.assertEqual(files_in(self.library), before)


class DamageUnderAServer(serving.ServerTest):
    def test_a_segment_that_is_truncated_gives_an_error_until_it_is_restored(self):
        self.run_program("import", CLASSICS)
        (segment,) = (self.library / "segments").iterdir()
        whole = segment.read_bytes()
        self.start()
        for length in (0, 5000, len(whole) // 2):
            self.assertEqual(self.total(SMOTHERED), 1)
            segment.write_bytes(whole[:length])
            self.assertIn(segment.name, self.call("POST", "search", {"pattern": SMOTHERED}, 500)["message"])
            segment.write_bytes(whole)
        self.assertEqual(self.total(SMOTHERED), 1)
