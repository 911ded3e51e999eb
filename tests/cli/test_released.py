"""Each folder was written by the release that brought its format, and must never be changed."""

import json
import os
import re
import shutil
import sqlite3
from contextlib import closing

from support import CLASSICS, ROOT, CommandTest

RELEASED = sorted((ROOT / "tests/released").iterdir())
# What the book of format 2 called some games' moves, and what today's book does.
RENAMED = {
    ("Philidor Defense", "Philidor Defense: Légal Trap"),
    ("Italian Game: Evans Gambit", "Italian Game: Evans Gambit, Accepted"),
    ("Horwitz Defense", "Dutch Defense"),
    ("King's Indian Defense", "Grünfeld Defense: Hungarian Attack"),
}


def words_of(pgn):
    """Format 1 was exported with longer lines, and without the ending that a site's JSON gives.
    Formats 1 and 2 did not number Black's move after a comment."""
    return re.sub(r"\[Termination .*|(?<=[})])\s+\d+\.\.\.", "", pgn).split()


def as_known_to(old, new):
    """Returns an answer without the fields that were added since, and with the old sizes of the files.
    A game that had no speed or opening code may have one now, from its event or its moves."""
    if isinstance(old, dict):
        kept = {"bytes", *(name for name in ("speed", "eco") if old.get(name) is None)}
        if (old.get("opening"), new.get("opening")) in RENAMED:
            kept.add("opening")
        return {name: old[name] if name in kept else as_known_to(old[name], new[name]) for name in old}
    if isinstance(old, list) and len(old) == len(new):
        return list(map(as_known_to, old, new))
    return new


def files_in(folder):
    return {path: path.read_bytes() for path in folder.rglob("*") if path.is_file()}


class ReleasedTest(CommandTest):
    def open(self, folder):
        shutil.rmtree(self.library, ignore_errors=True)
        shutil.copytree(folder / "library", self.library)

    def assert_answers(self, folder):
        self.run_program("check")
        self.assertEqual(
            words_of(self.output("export")), words_of((folder / "export.pgn").read_text("utf-8"))
        )
        for line in (folder / "answers.jsonl").read_text("utf-8").splitlines():
            case = json.loads(line)
            self.assertEqual(
                as_known_to(case["objects"], self.objects(*case["words"])), case["objects"], case["words"]
            )


class ReleasedLibraries(ReleasedTest):
    def test_each_gives_the_same_answers_before_and_after_its_files_are_imported_again(self):
        self.assertEqual([folder.name for folder in RELEASED], ["1", "2", "3"])
        for folder in RELEASED:
            self.open(folder)
            self.assert_answers(folder)
            self.assertEqual(self.objects("import", CLASSICS, "--json")[0]["added"], 0)
            self.assert_answers(folder)

    def test_a_log_is_told_of_the_upgrade_once_however_quick_it_is(self):
        self.open(RELEASED[0])
        said = [self.run_program("import", CLASSICS).stderr for _ in range(2)]
        self.assertEqual(said, ["classics: bringing the library up to this version's format, once\n", ""])

    def test_each_takes_more_games(self):
        for folder in RELEASED:
            self.open(folder)
            count = len(self.games())
            (again,) = self.objects("import", folder / "export.pgn", "--as", "again", "--json")
            self.assertEqual((again["added"], len(self.games())), (count, count))


class Migration(ReleasedTest):
    NOTICE = "bringing the library up to this version's format, once"

    def setUp(self):
        super().setUp()
        self.open(RELEASED[0])
        self.classics = self.library / "segments/697114d995009fe8.seg"
        self.temporary = self.folder / "temporary"
        self.temporary.mkdir()
        self.environment["TMPDIR"] = str(self.temporary)

    def formats(self):
        with closing(sqlite3.connect(self.library / "catalogue.db")) as catalogue:
            return sorted(row[0] for row in catalogue.execute("SELECT format FROM segments"))

    def test_a_search_converts_the_library_once(self):
        said = [self.run_program("find", "Pe4", "--count").stderr for _ in range(2)]
        self.assertEqual([text.count(self.NOTICE) for text in said], [1, 0])
        self.assertEqual(self.formats(), [3, 3, 3])
        self.assertEqual(len(list((self.library / "segments").iterdir())), 3)
        self.assertEqual(self.output("find", "", "--opening", "philidor", "--count"), "2\n")

    def test_check_and_salvage_leave_it_as_it_is(self):
        before = files_in(self.library)
        self.run_program("check")
        self.assertIn("Salvaged 24 games", self.run_program("export", "--salvage").stderr)
        self.assertEqual(files_in(self.library), before)

    def test_a_removal_converts_nothing_and_the_rest_follows(self):
        self.run_program("remove", "classics")
        self.assertEqual(self.formats(), [1, 1])
        self.assertEqual(len(self.games("--all-copies")), 8)
        self.assertEqual(self.formats(), [3, 3])
        self.run_program("check")

    def test_without_permission_to_write_it_is_converted_elsewhere(self):
        for path in (self.library, *self.library.rglob("*")):
            self.addCleanup(path.chmod, path.stat().st_mode)
            path.chmod(0o555)
        if os.geteuid() == 0:
            # Permissions do not bind root until it gives up this capability.
            self.wrapper = ["setpriv", "--bounding-set=-dac_override", "--inh-caps=-dac_override"]
        before = files_in(self.library)
        self.assert_answers(RELEASED[0])
        self.assertIn("Permission denied", self.error("import", CLASSICS))
        self.assertEqual(files_in(self.library), before)
        self.assertEqual(list(self.temporary.iterdir()), [])

    def test_with_no_room_anywhere_it_is_converted_in_memory(self):
        before = files_in(self.library)
        self.wrapper = ["prlimit", "--fsize=0"]
        self.assert_answers(RELEASED[0])
        self.assertEqual({path: data for path, data in files_in(self.library).items() if data}, before)
        self.assertEqual(list(self.temporary.iterdir()), [])

    def test_a_damaged_segment_is_kept_and_does_not_stop_the_others(self):
        intact = self.classics.read_bytes()
        damaged = intact.replace(b"Morphy", b"Murphy", 1)
        self.classics.write_bytes(damaged)
        self.assertEqual(len(self.games("--in", "odd games", "--all-copies")), 6)
        self.assertEqual(self.formats(), [1, 3, 3])
        self.assertRegex(
            self.error("find", "Pe4"), f"(?s){self.classics.name} is damaged.*'classics'.* check"
        )
        self.assertIn("--salvage --in classics", self.error("check"))
        self.assertEqual(self.output("export", "--salvage", "--in", "classics").count("[Event "), 16)
        self.run_program("import", "-", "--as", "more", stdin=b"1. a3 *")
        self.assertEqual(self.classics.read_bytes(), damaged)

        self.run_program("remove", "more")
        self.classics.write_bytes(intact)
        self.assert_answers(RELEASED[0])
        self.assertEqual(self.formats(), [3, 3, 3])

    def test_a_salvage_keeps_only_games_whose_moves_are_undamaged(self):
        intact = set(self.output("export", "--salvage").split("[Event "))
        data = bytearray(self.classics.read_bytes())
        steps = int.from_bytes(data[48 + 32 * 23 + 8 :][:8], "little")
        data[steps + 128 * 4] ^= 0x10
        self.classics.write_bytes(data)
        self.run_program("list")
        salvaged = set(self.output("export", "--salvage").split("[Event "))
        self.assertEqual((len(intact - salvaged), salvaged - intact), (1, set()))

    def test_its_games_outlive_the_catalogue(self):
        (self.library / "catalogue.db").unlink()
        self.assertIn("Salvaged 24 games", self.run_program("export", "--salvage").stderr)
