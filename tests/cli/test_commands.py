import os
import pty
import sqlite3
import subprocess
from contextlib import closing

from support import CLASSICS, PROGRAM, SMOTHERED, CommandTest


class WithTheClassics(CommandTest):
    def setUp(self):
        super().setUp()
        self.report = self.objects("import", CLASSICS, "--json", "--strict")

    def test_importing_again_adds_nothing(self):
        first = {"collection": "classics", "added": 16, "duplicates": 0, "truncated": 0, "skipped": 0}
        first.update(updated=0, copies=0)
        self.assertEqual(self.report, [first])
        self.assertEqual(
            self.objects("import", "--json", CLASSICS), [{**first, "added": 0, "duplicates": 16}]
        )

    def test_a_hit_has_the_documented_fields(self):
        (hit,) = self.objects("find", SMOTHERED, "--format", "json")
        self.assertEqual(
            hit,
            {
                "id": hit["id"],
                "collections": ["classics"],
                "url": None,
                "white": "Morphy, Paul",
                "black": "Schrüfer",
                "white_elo": None,
                "black_elo": None,
                "date": "1859-03-31",
                "event": "Casual game",
                "result": "1-0",
                "variant": "standard",
                "plies": 47,
                "round": None,
                "eco": "C56",
                "opening": "Italian Game: Scotch Gambit",
                "speed": None,
                "time_control": None,
                "ended": "mate",
                "next_move": None,
                "line": None,
                "comment": None,
                "ply": 47,
                "fen": "rkr5/pppNbq1p/2n5/6B1/3p4/8/PPP2PPP/R5K1 b - - 1 24",
                "link": None,
                "move": "24.Nd7#",
                "transform": [],
                "marked": ["b7", "d7", "b8", "c8"],
            },
        )
        self.assertIn("Qc8+ Rxc8", self.output("show", hit["id"]))
        self.assertIn("after 1...e5", self.output("show", hit["id"], "--ply", 2))
        self.assertIn("from 0 to 47", self.error("show", hit["id"], "--ply", 48))

    def test_few_hits_show_boards_with_the_pattern_marked(self):
        self.assertIn("7  p [p] p [N] b", self.output("find", SMOTHERED))
        self.assertNotIn("a  b  c", self.output("find", ""))

    def test_newest_games_come_first_and_pages_follow_on(self):
        dates = [hit["date"] for hit in self.objects("find", "", "--format", "json")]
        self.assertEqual(dates, sorted(dates, reverse=True))
        page = self.objects("find", "--offset", 3, "", "--limit", 2, "--format", "json")
        self.assertEqual([hit["date"] for hit in page], dates[3:5])

    def test_a_pattern_may_begin_with_dashes(self):
        empty_ranks = "/".join(["--------"] * 8)
        self.assertEqual(self.output("find", empty_ranks, "--count", status=1), "0\n")
        self.assertEqual(
            self.output("find", "--count", "-" + SMOTHERED[1:], "--library", self.library, status=1), "0\n"
        )

    def test_a_game_in_two_collections_counts_once_and_outlives_one(self):
        self.output("import", "-", "--as", "again", stdin=CLASSICS.read_bytes())
        self.assertEqual(self.output("find", "", "--count"), "16\n")
        self.assertEqual(self.games()[0]["collections"], ["again", "classics"])
        self.output("remove", "classics")
        self.assertEqual(self.output("find", "--in", "again", "", "--count"), "16\n")
        self.assertEqual(
            [(each["name"], each["games"]) for each in self.objects("list", "--json")], [("again", 16)]
        )
        self.assertIn("the library has again", self.error("find", "", "--in", "classics"))

    def test_export_then_import_gives_the_same_games_and_comments(self):
        exported = self.output("export")
        self.assertEqual(exported.split(), CLASSICS.read_text(encoding="utf-8").split())
        other = ["--library", self.folder / "other"]
        self.output("import", self.write("classics.pgn", exported), *other)
        self.assertEqual(self.games(*other), self.games())

    def test_check_names_a_damaged_file(self):
        self.assertIn("undamaged", self.output("check"))
        (segment,) = (self.library / "segments").iterdir()
        segment.write_bytes(segment.read_bytes()[:-100] + b"x" * 100)
        self.assertIn(segment.name, self.error("check"))

    def test_a_newer_library_is_refused_untouched(self):
        with closing(sqlite3.connect(self.library / "catalogue.db")) as database:
            database.execute("PRAGMA user_version = 99")
        before = (self.library / "catalogue.db").read_bytes()
        self.assertIn("newer Dejaboard", self.error("find", ""))
        self.assertIn("newer Dejaboard", self.error("import", CLASSICS))
        self.assertEqual((self.library / "catalogue.db").read_bytes(), before)

    def test_a_closed_pipe_ends_the_program_quietly(self):
        reader, writer = os.pipe()
        os.close(reader)
        done = subprocess.run(
            [PROGRAM, "export"], stdout=writer, stderr=subprocess.PIPE, env=self.environment
        )
        os.close(writer)
        self.assertEqual((done.returncode, done.stderr), (0, b""))

    def test_colour_is_only_for_terminals(self):
        ours, theirs = pty.openpty()
        environment = {**self.environment, "TERM": "xterm", "NO_COLOR": ""}
        subprocess.run(
            [PROGRAM, "find", SMOTHERED, "--no-boards"], stdout=theirs, env=environment, check=True
        )
        self.assertIn(b"\x1b[1mMorphy", os.read(ours, 4096))
        os.close(ours)
        os.close(theirs)
        self.assertNotIn("\x1b", self.output("find", SMOTHERED))


class WithoutALibrary(CommandTest):
    def test_files_are_searched_without_being_kept(self):
        done = self.run_program("find", SMOTHERED, CLASSICS, "--count", "--stats", "--threads", 1)
        self.assertEqual(done.stdout, "1\n")
        self.assertRegex(done.stderr, r"16 games, \d+ plies in [\d.]+ ms on 1 thread with \w")
        self.assertFalse(self.library.exists())

    def test_an_empty_library_says_how_to_fill_it(self):
        self.assertIn("dejaboard import", self.run_program("find", "", status=1).stderr)

    def test_an_unreadable_input_fails_but_the_others_get_in(self):
        self.assertIn("cannot read nowhere.pgn: No such file", self.error("import", CLASSICS, "nowhere.pgn"))
        self.assertEqual(len(self.games()), 16)

    def test_control_characters_in_names_do_not_reach_the_terminal(self):
        self.output("import", "-", stdin=b'[White "a\x1b[2Jb"]\n' + b" " * 50 + b"1. e4 *")
        self.assertIn("a\ufffd[2Jb", self.output("find", ""))
        self.assertNotIn("\x1b", self.output("show", self.games()[0]["id"]))

    def test_every_help_has_examples(self):
        overview = self.output("--help")
        commands = [
            line.split()[0] for line in overview.split("Commands:\n")[1].split("\n\n")[0].splitlines()
        ]
        self.assertIn("find", commands)
        for command in commands:
            self.assertIn(f"dejaboard {command}", self.output(command, "--help").split("Examples:")[1])
        self.assertRegex(self.output("--version"), r"^dejaboard \d+\.\d+")
        self.assertIn("see dejaboard find --help", self.error("find", "", "--nonsense"))
