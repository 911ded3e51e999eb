"""The libraries in tests/misread were made from its games.pgn by the release of format 2, with and without
--lean. That release could not read German or Dutch piece letters."""

import shutil

from support import ROOT, CommandTest

FOLDER = ROOT / "tests/misread"


class MisreadGames(CommandTest):
    def open(self, name):
        shutil.copytree(FOLDER / name, self.library)

    def assert_games_are_whole_and_each_shown_once(self):
        self.assertEqual(
            sorted((game["event"], game["plies"], game["truncated"]) for game in self.games()),
            [
                ("Also in English", 8, False),
                ("Cut short", 7, False),
                ("Misread without a warning", 4, False),
                ("Taken for a copy", 6, False),
                ("Taken for a copy", 6, False),
                ("Truly a copy", 5, False),
            ],
        )
        self.assertEqual(len(self.games("--all-copies")), 8)
        self.run_program("check")

    def test_they_are_read_again_and_keep_their_ids(self):
        self.open("library")
        self.assert_games_are_whole_and_each_shown_once()
        self.assertEqual(self.output("find", "1.e4 e5 2.f3", "--count", status=1), "0\n")
        self.assertEqual(self.games()[0]["id"], "4df2e6eede653835")
        exported = self.output("export")
        self.assertIn("3. Bb5 {Spanisch} 3... a6 (3... Nf6) 4. Ba4", exported)
        for path in (FOLDER / "games.pgn", self.write("export.pgn", exported)):
            (report,) = self.objects("import", path, "--as", "club", "--json")
            self.assertEqual((report["added"], report["copies"]), (0, 0))

    def test_a_lean_library_kept_the_text_of_those_that_were_cut_short(self):
        self.open("lean")
        self.assert_games_are_whole_and_each_shown_once()
