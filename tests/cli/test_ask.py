"""`dejaboard ask`, and the field `words` over HTTP."""

import json
import shlex

import serving
from support import CLASSICS, ROOT


class Ask(serving.ServerTest):
    def setUp(self):
        super().setUp()
        self.output("import", CLASSICS)

    def test_exact_games_come_first_and_the_nearest_say_what_differed(self):
        hits = self.objects("ask", "Morphy mated with a rook in 1858", "--format", "json")
        self.assertEqual((hits[0]["move"], hits[0]["score"], hits[0]["differences"]), ("17.Rd8#", 1, []))
        self.assertEqual(hits[1]["black"], "Schrüfer")
        self.assertLess(hits[1]["score"], 1)
        self.assertIn(
            ("since", "the date was 1859-03-31"),
            [(each["field"], each["text"]) for each in hits[1]["differences"]],
        )
        self.assertEqual(self.output("ask", "Morphy mated with a rook in 1858", "--count"), "1\n")

    def test_a_pgn_has_near_misses_only_if_no_game_fits_or_a_limit_asks_for_them(self):
        for words, options, games in (
            ("Morphy mated with a rook in 1858", [], 1),
            ("Morphy mated with a rook in 1858", ["--limit", 2], 2),
        ):
            self.assertEqual(self.output("ask", words, "--format", "pgn", *options).count("[White "), games)
        nearest = self.run_program("ask", "Morphy mated with a rook in 1958", "--format", "pgn")
        self.assertIn("Morphy", nearest.stdout)
        self.assertIn("0 fit every clue", nearest.stderr)

    def test_a_game_is_found_in_spite_of_a_wrong_year_and_colour(self):
        text = self.output(
            "ask", "Kasparov with black sacrificed a rook on d4 against Topalov, 1997", "--limit", 1
        )
        self.assertIn("No game fits every clue.", text)
        self.assertIn("after 24.Rxd4", text)
        self.assertIn("the colours were the other way round", text)
        self.assertIn("the date was 1999", text)

    def test_the_explanation_finds_the_same_games(self):
        self.output("import", ROOT / "docs/stories.pgn", "--as", "lichess/me")
        for words, count in (
            ("my games", 4),
            ("I gave up my queen and then mated with a knight", 1),
            ("he mated me", 1),
            ("King's Gambit that wasn't a draw", 1),
            ("white rook on d8 before 1900", 1),
            ("Kasparov, not against Topalov", 1),
        ):
            arguments = shlex.split(self.output("ask", words, "--explain"))
            self.assertEqual(self.output("ask", words, "--count"), f"{count}\n", arguments)
            self.assertEqual(self.output("find", *arguments, "--count"), f"{count}\n", arguments)

    def test_words_that_were_not_understood_are_named_in_every_format(self):
        self.assertIn("Not understood: 'zugzwang'", self.output("ask", "Morphy", "zugzwang"))
        for option in (["--count"], ["--explain"], ["--format", "pgn"], ["--format", "csv"]):
            self.assertIn("'zugzwang'", self.run_program("ask", "Morphy zugzwang", *option).stderr, option)
        self.assertNotIn("\x1b", self.output("ask", "Morphy \x1b[2Jzugzwang \u009b"))

    def test_the_limit_on_a_sentence_counts_characters(self):
        self.assertIn("Morphy", self.output("ask", "Morphy " + "é" * 993, "--explain"))
        self.assertIn("up to 1,000 characters", self.error("ask", "Morphy " + "é" * 994))

    def test_bad_input_is_explained(self):
        self.assertIn("bad pattern: 'kh9'", self.error("ask", "Nf7 kh9"))
        self.assertIn("nothing in 'lorem ipsum' was understood", self.error("ask", "lorem ipsum"))
        self.assertIn("up to 1,000 characters", self.error("ask", "Morphy " * 200))
        self.assertIn("is not among these games", self.error("ask", "https://lichess.org/abcdefgh"))
        self.assertEqual(self.output("ask", "53094e3b42cc09f4", "--count"), "1\n")

    def test_the_player_of_most_games_in_a_file_is_the_narrator(self):
        self.output("import", ROOT / "docs/stories.pgn", "--as", "mine")
        self.assertEqual(
            self.output("ask", "games I lost", "--in", "mine", "--explain"), "'' --player me --result loss\n"
        )

    def test_pages_go_on_through_the_nearest_games(self):
        def ids(*options):
            return [
                hit["id"] for hit in self.objects("ask", "a mate before 1900", "--format", "json", *options)
            ]

        whole = ids("--limit", 12)
        self.assertEqual(len(whole), 12)
        self.assertEqual(
            [each for start in (0, 4, 8) for each in ids("--limit", 4, "--offset", start)], whole
        )

    def test_a_clue_is_dropped_over_http_by_the_changes_that_come_with_it(self):
        self.start()
        request = {"words": "Morphy in 1859, I think"}
        answer = self.call("POST", "search", request)
        self.assertEqual((answer["total"], answer["understood"]["ignored"]), (1, []))
        since = next(clue for clue in answer["understood"]["clues"] if clue["field"] == "since")
        self.assertTrue(since["unsure"])
        self.assertEqual(
            self.call("POST", "search", {**request, **since["changes"]})["total"], 2, json.dumps(since)
        )
