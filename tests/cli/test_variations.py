"""Variations, comments, marks and clocks, through the command."""

import csv
import io
import shutil

from support import CLASSICS, ROOT, CommandTest

TAGS = '[Event "Club"]\n[Date "2024.03.09"]\n[White "Alder, Ana"]\n[Black "Birch, Ben"]\n'
ANNOTATED = (
    TAGS
    + "\n1. e4 e5 (1... c5 2. Nf3 (2. c3 {Alapin's \x1b[31m idea} d5!) d6) 2. Nf3 {A quiet move} Nc6 3. Bc4 $3 *\n\n"
)
LONGER = TAGS + '[Result "1-0"]\n\n1. e4 e5 2. Nf3 Nc6 3. Bc4 Bc5 4. c3 Nf6 1-0\n\n'
SICILIAN = '[White "Cedar"]\n[Black "Deal"]\n\n1. e4 {[%clk 0:00:09.9]} c5 {[%clk 0:01:00]} 2. Nf3 {[%clk 0:00:10]} *\n\n'


class Variations(CommandTest):
    def add(self, *texts):
        for number, text in enumerate(texts):
            self.output("import", self.write(f"{number}.pgn", text), "--as", "club")

    def hits(self, *words):
        return self.objects("find", *words, "--format", "json", status=None)

    def test_counts_are_of_played_moves_and_say_how_many_more_match_in_variations(self):
        self.add(ANNOTATED + SICILIAN)
        self.assertIn(
            "1 game matches.\n1 more game matches in variations; add --variations.",
            self.output("find", "pc5"),
        )
        counted = self.run_program("find", "pc5", "--count")
        self.assertEqual(
            (counted.stdout, counted.stderr),
            ("1\n", "1 more game matches in variations; add --variations.\n"),
        )
        self.assertEqual([hit["line"] for hit in self.hits("pc5", "--variations")], [["c5"], None])

    def test_hits_in_variations_are_shown_unasked_if_there_are_no_others(self):
        self.add(ANNOTATED)
        text = self.output("find", "Pc3 pd5", status=1)
        self.assertIn("No played game matches, but 1 game does in variations.", text)
        self.assertIn("in a variation, not played: 1...c5 2.c3 d5", text)
        self.assertEqual(self.hits("Pc3 pd5"), [])
        self.assertNotIn("variation", self.output("find", "--never", "move Nc6", status=1))

    def test_a_hit_has_its_variations_position_in_every_format(self):
        self.add(ANNOTATED)
        search = ("Pc3", "--variations")
        (hit,) = self.hits(*search)
        self.assertEqual(
            (hit["line"], hit["ply"], hit["move"], hit["next_move"]), (["c5", "c3"], 3, "2.c3", "2...d5")
        )
        self.assertTrue(hit["fen"].startswith("rnbqkbnr/pp1ppppp/8/2p5/4P3/2P5/"))
        self.assertIn("(2. c3 {Dejaboard match}", self.output("find", *search, "--format", "pgn"))
        (row,) = csv.DictReader(io.StringIO(self.output("find", *search, "--format", "csv")))
        self.assertEqual(row["line"], "1...c5 2.c3")
        self.assertIn("After 2.c3 (variation)", self.output("find", *search, "--format", "svg"))

    def test_moves_may_begin_in_the_main_line_and_go_on_in_a_variation(self):
        self.add(ANNOTATED)
        (hit,) = self.hits("--move", "e4 c5 c3", "--variations")
        self.assertEqual((hit["line"], hit["move"], hit["next_move"]), ([], "1.e4", "1...c5"))
        self.assertEqual(self.hits("Pc3", "--then", "pd6", "--variations"), [])

    def test_a_longer_bare_copy_hides_no_variation_comment_or_mark(self):
        self.add(ANNOTATED, LONGER)
        (hit,) = self.hits("pd5", "--variations", "--result", "1-0")
        self.assertEqual((hit["plies"], hit["line"]), (8, ["c5", "c3", "d5"]))
        self.assertEqual(
            [each["line"] for each in self.hits("pd5 Ke1 qa5", "--near", "--variations", "--result", "1-0")],
            [hit["line"]],
        )
        self.assertRegex(
            self.output("find", "pd5", "--variations", "--format", "pgn"), r"d5! {Dejaboard\smatch}"
        )
        (hit,) = self.hits("--comment", "quiet")
        self.assertEqual((hit["move"], hit["line"], hit["comment"]), ("2.Nf3", None, "A quiet move"))
        self.assertEqual([hit["move"] for hit in self.hits("--move", "*!!")], ["3.Bc4"])
        self.assertIn("Another record of this game has notes", self.output("show", hit["id"]))

    def test_a_comment_cannot_control_the_terminal(self):
        self.add(ANNOTATED)
        text = self.output("find", "--comment", "alapin", "--variations")
        self.assertIn("Alapin's \ufffd[31m idea", text)

    def test_a_clock_is_what_that_side_had_left_after_its_last_move(self):
        self.add(ANNOTATED + SICILIAN)
        for condition, moves in {
            "clock(white) < 10": ["1.e4"],
            "clock(white) < 10 and clock(black) = 60": ["1...c5"],
            "clock(white) >= 10": ["2.Nf3"],
            "clock(black) != 60": [],
        }.items():
            self.assertEqual([hit["move"] for hit in self.hits("--where", condition)], moves, condition)

    def test_a_mark_alone_is_a_move_but_no_pattern(self):
        self.add(ANNOTATED)
        self.assertEqual([hit["move"] for hit in self.hits("--move", "!!")], ["3.Bc4"])
        self.assertIn("bad pattern", self.error("find", "? f7"))

    def test_a_huge_comment_is_searched_by_its_start_and_exported_whole(self):
        self.add("1. e4 {Opening " + "é" * 30_000 + " closing} *")
        (hit,) = self.hits("--comment", "opening")
        self.assertEqual(hit["comment"], "Opening " + "é" * 24_996 + "…")
        self.assertRegex(self.output("export"), r"é{30000}\sclosing}")

    def test_a_library_without_marks_comments_or_clocks_says_so(self):
        self.add(LONGER)
        for search, note in {
            ("--move", "*!!"): "have no marks",
            ("--comment", "pin"): "have no comments",
            ("--where", "clock(white) < 9"): "have no clock times",
        }.items():
            self.assertIn(note, self.output("find", *search, status=1))
            self.assertIn(note, self.run_program("find", *search, "--count", status=1).stderr)
        self.add(ANNOTATED)
        self.assertNotIn("no marks", self.output("find", "--move", "*??", status=1))

    def test_an_illegal_move_in_a_variation_is_a_warning_with_its_place(self):
        path = self.write("a.pgn", "1. d4 d5 *\n\n1. e4 e5\n(1... c5 2. Ke3 d6) (1... e6) 2. Nf3 *\n")
        done = self.run_program("import", path, "--strict")
        self.assertRegex(done.stderr, r"a.pgn:4: 2.Ke3 is illegal.*only that variation ends there")
        self.assertEqual(
            [hit["plies"] for square in ("pc5", "pe6") for hit in self.hits(square, "--variations")], [3, 3]
        )

    def test_they_survive_merging_and_a_backup(self):
        searches = (
            ("Pc3 pd5",),
            ("--comment", "alapin"),
            ("--move", "d5!"),
            ("--where", "clock(white) < 10"),
        )
        self.add(ANNOTATED, SICILIAN, CLASSICS.read_text("utf-8"), LONGER)
        self.assertEqual(self.objects("list", "--json")[0]["segments"], 1)
        before = [
            self.hits(*search, "--variations", "--since", "2024", "--player", "alder")
            for search in searches[:3]
        ]
        self.assertEqual([len(hits) for hits in before], [1, 1, 1])
        self.assertEqual(len(self.hits(*searches[3])), 1)
        backup = self.output("export", "--all-copies")
        shutil.rmtree(self.library)
        self.add(backup)
        self.assertEqual(
            [
                self.hits(*search, "--variations", "--since", "2024", "--player", "alder")
                for search in searches[:3]
            ],
            before,
        )

    def test_the_summary_marks_the_moves_that_only_variations_have(self):
        self.add(ANNOTATED + SICILIAN)

        def next_moves(*words):
            (summary,) = self.objects("find", *words, "--summary", "--format", "json")
            return {
                move["move"]: (move["games"], move.get("in_variations", 0)) for move in summary["next_moves"]
            }

        self.assertEqual(next_moves("1.e4"), {"e5": (1, 0), "c5": (1, 0)})
        self.assertEqual(next_moves("1.e4", "--variations"), {"e5": (1, 0), "c5": (2, 1)})
        self.assertEqual(next_moves("1.e4 c5", "--variations"), {"Nf3": (2, 1), "c3": (1, 1)})
        self.assertRegex(
            self.output("find", "1.e4 c5", "--variations", "--summary"), r"c3 +\(only in variations\)"
        )

    def test_released_libraries_gain_them_by_migration(self):
        for folder in sorted((ROOT / "tests/released").iterdir()):
            shutil.rmtree(self.library, ignore_errors=True)
            shutil.copytree(folder / "library", self.library)
            for search in (("--move", "8.c3! e5"), ("--comment", '"a comment"')):
                found = [(hit["move"], hit["line"]) for hit in self.hits(*search, "--variations")]
                self.assertEqual(
                    found, [("8.c3", ["c3"]) if "--move" in search else ("8.Nbd2", None)], folder.name
                )
            self.assertEqual(len(self.hits("--where", "clock(white) > 0")) > 0, folder.name != "1")
