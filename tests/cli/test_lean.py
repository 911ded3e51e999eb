from support import CommandTest

ANNOTATED = """[Event "Rated Blitz game"]
[Site "https://lichess.org/abcdefgh"]
[White "ann"]
[Black "bob"]
[Result "1-0"]
[WhiteRatingDiff "+5"]

1. e4 { [%clk 0:05:00] } 1... e5 { [%clk 0:05:00] } 2. Qh5?! { Bold. } (2. Nf3) 2... Nc6 3. Bc4 Nf6 4. Qxf7# 1-0
"""


class LeanImports(CommandTest):
    def setUp(self):
        super().setUp()
        self.file = self.write("dump.pgn", ANNOTATED)

    def test_keep_all_tags_and_the_main_line_and_nothing_else(self):
        self.run_program("import", self.file, "--lean")
        tags, moves = self.output("export").strip().split("\n\n")
        self.assertLessEqual(set(ANNOTATED.split("\n")[:6]), set(tags.split("\n")))
        self.assertEqual(moves, "1. e4 e5 2. Qh5 Nc6 3. Bc4 Nf6 4. Qxf7# 1-0")
        self.assertEqual(self.output("find", "Qf7", "--mate", "--count"), "1\n")
        self.run_program("check")

    def test_add_nothing_when_repeated_and_give_way_to_the_whole_record(self):
        self.run_program("import", self.file, "--lean")
        self.assertEqual(self.objects("import", self.file, "--lean", "--json")[0]["added"], 0)
        self.run_program("import", self.file)
        self.assertEqual(len(self.games()), 1)
        self.assertIn("Bold.", self.output("export"))

    def test_keep_the_whole_text_of_a_game_that_cannot_be_read_to_its_end(self):
        self.run_program("import", self.write("faulty.pgn", ANNOTATED.replace("Bc4", "Bc5")), "--lean")
        self.assertIn("Bc5", self.output("export"))
