"""Worksheets, --before, --from-match and --saved."""

import re
import subprocess

from support import CLASSICS, ROOT, CommandTest

ANNOTATED = ROOT / "web/tests/annotated.pgn"
FOOL = '[White "{}"]\n[Black "{}"]\n[Event "Cup"]\n[Date "1999.01.02"]\n\n1. f3 e5 2. g4 Qh4# 0-1\n\n'


def movetext(pgn):
    return " ".join(pgn.split("\n\n")[1].split())


class Worksheets(CommandTest):
    def pages(self, *words, **options):
        path = self.folder / "sheet.pdf"
        self.notes = self.run_program(*words, "-o", path, **options).stderr
        text = subprocess.check_output(["pdftotext", "-layout", path, "-"], encoding="utf-8")
        return text.split("\f")[:-1]

    def test_the_diagrams_give_nothing_away_and_the_answers_come_last(self):
        self.run_program("import", CLASSICS)
        diagrams, answers = self.pages("find", "--move", "Qb8+", "--white", "Morphy")
        self.assertRegex(diagrams, r"^Which move came next\?\s+1\. White to move")
        self.assertNotRegex(diagrams, "Qb8|Morphy|1858")
        self.assertIn("16.Qb8+ Nxb8 17.Rd8#", answers)
        self.assertRegex(answers, "Morphy, Paul – Duke.*Casual game · 1858")
        self.assertEqual(self.pages("find", "--move", "Qb8+", "--white", "Morphy", "--before")[1], answers)
        self.assertIn("16.Qb8+", self.pages("ask", "Morphy played Qb8+")[1])

        self.assertNotIn("lose", answers)
        diagrams, answers = self.pages("find", "--move", "Nxb8", "--white", "Morphy")
        self.assertNotIn("lose", diagrams)
        self.assertRegex(answers, r"16\.\.\.Nxb8 17\.Rd8#\n *Black went on to lose · Morphy")
        # A hit at the start asks for the first move.
        answers = self.pages("find", "", self.write("fool.pgn", FOOL.format("Ann", "Ben")))[1]
        self.assertRegex(answers, r"1\.f3 .*\n *White went on to lose")

    def test_an_answer_follows_the_variation_of_its_hit(self):
        diagrams, answers = self.pages("find", "--move", "g6", ANNOTATED, "--variations")
        self.assertIn("Black to move", diagrams)
        self.assertRegex(diagrams, r"h +g +f +e +d +c +b +a")
        self.assertRegex(answers, r"3\.\.\.g6 4\.Qf3 Nf6\n.*in a variation")
        self.assertNotIn("lose", answers)

    def test_letters_that_no_font_has_are_spelt_in_latin(self):
        fonts = "<fontconfig><dir>/usr/share/fonts/truetype/dejavu</dir><cachedir>{}</cachedir></fontconfig>"
        self.environment["FONTCONFIG_FILE"] = str(self.write("fonts.conf", fonts.format(self.folder)))
        answers = self.pages("find", "--mate", self.write("fool.pgn", FOOL.format("丁立人", "Карпов")))[1]
        self.assertRegex(answers, "Ding Li Ren.*–.*Карпов")

    def test_a_worksheet_has_at_most_120_positions(self):
        games = self.write("many.pgn", "".join(FOOL.format(f"W{n}x", f"B{n}x") for n in range(121)))
        pages = self.pages("find", "--mate", games)
        self.assertEqual(len(re.findall("Black to move", "".join(pages))), 120)
        self.assertIn("120 of 121 games", self.notes)
        message = self.error("find", "--mate", games, "--limit", "121", "-o", self.folder / "more.pdf")
        self.assertIn("--limit can be up to 120", message)
        self.assertFalse((self.folder / "more.pdf").exists())


class Positions(CommandTest):
    def setUp(self):
        super().setUp()
        self.run_program("import", ANNOTATED)

    def cut(self, *words):
        pgn = self.output("find", *words, "--from-match", "--format", "pgn")
        self.assertEqual(
            self.run_program("import", "--strict", self.write("cut.pgn", pgn), "--as", "cut").stderr, ""
        )
        self.run_program("remove", "cut")
        return pgn

    def test_before_shows_the_position_that_the_move_was_played_in(self):
        for words, expected in (
            (["--move", "Qxf7#"], (6, "3...Nf6", "4.Qxf7#", None)),
            (["--move", "c3", "--variations"], (2, "1...c5", "2.c3", ["c5"])),
            (["--move", "g6", "--variations"], (5, "3.Bc4", "3...g6", [])),
            (["--white", "Cleo"], (0, None, "1.e4", None)),
        ):
            (hit,) = self.objects("find", *words, "--before", "--format", "json")
            self.assertEqual((hit["ply"], hit["move"], hit["next_move"], hit["line"]), expected)

    def test_a_game_begins_at_its_hit_with_the_notes_that_follow(self):
        pgn = self.cut("--move", "Bc4")
        self.assertIn(
            '[SetUp "1"]\n[FEN "r1bqkbnr/pppp1ppp/2n5/4p2Q/2B1P3/8/PPPP1PPP/RNB1K1NR b KQkq - 3 3"]', pgn
        )
        self.assertEqual(
            movetext(pgn),
            "{Dejaboard match} {[%clk 0:02:30]} 3... Nf6 $4 {[%clk 0:00:09.4] Overlooks the threat.} "
            "(3... g6 $1 4. Qf3 Nf6) 4. Qxf7# {[%clk 0:02:28]} 1-0",
        )
        self.assertEqual(movetext(self.cut("--mate")), "{Dejaboard match} {[%clk 0:02:28]} 1-0")

    def test_a_hit_in_a_variation_begins_a_game_without_a_result(self):
        pgn = self.cut("--move", "c3", "--variations")
        self.assertIn('[Result "*"]', pgn)
        self.assertRegex(
            movetext(pgn), r"^\{Dejaboard match\} 2\.\.\. d5 \(2\.\.\. Nf6 \$5 \{.*\} 3\. e5\) \*$"
        )
        self.assertEqual(
            movetext(self.cut("--move", "g6", "--variations", "--before")),
            "3... g6 {Dejaboard match} $1 4. Qf3 Nf6 *",
        )

    def test_a_crazyhouse_game_keeps_its_pockets(self):
        game = '[Variant "Crazyhouse"]\n\n1. e4 d5 2. exd5 Qxd5 3. P@e4 Qd8 *'
        pgn = self.cut("--move", "Qxd5", self.write("zh.pgn", game))
        self.assertIn("RNBQKBNR[Pp] w", pgn)

    def test_an_imported_hit_keeps_its_position_and_a_new_export_replaces_it(self):
        self.run_program("find", "--move", "c3", "--variations", "-o", self.folder / "kept.pgn")
        self.run_program("import", self.folder / "kept.pgn")
        (hit,) = self.objects("find", "--in", "kept", "--saved", "--format", "json")
        self.assertEqual((hit["move"], hit["line"]), ("2.c3", ["c5", "c3"]))
        pgn = self.output("find", "--in", "kept", "--saved", "--mate", "--format", "pgn")
        self.assertEqual(re.findall(r"(\S+)\s\{Dejaboard", pgn), ["Qxf7#"])
