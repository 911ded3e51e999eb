"""`dejaboard ask`, and the field `words` over HTTP."""

import json
import shlex

import serving
from support import CLASSICS, ROOT

NOTED = """[Event "quick"]
[Result "0-1"]

1. f3 {[%clk 0:01:00]} e5 {[%clk 0:01:00]} 2. g4?? {[%clk 0:00:40] Never again.} Qh4# {[%clk 0:00:02.5]} 0-1

[Event "slow"]
[Result "0-1"]

1. f4 {[%clk 0:01:00]} e6 {[%clk 0:01:00]} 2. g4? {[%clk 0:00:02]} Qh4# {[%clk 0:00:07]} 0-1

[Event "study"]

1. a3 (1. h3 h6 2. Rh2! {A mutual zugzwang}) 1... a6 *

[Event "plain"]

1. a3 a5 *
"""


class AskAboutNotes(serving.ServerTest):
    def setUp(self):
        super().setUp()
        self.output("import", "-", "--as", "noted", stdin=NOTED.encode())

    def ranking(self, *arguments):
        hits = self.objects(*arguments, "--format", "json")
        return [(hit["event"], [each["text"] for each in hit["differences"]]) for hit in hits]

    def test_a_clock_belongs_to_its_player_and_a_near_miss_says_what_it_showed(self):
        self.assertEqual(
            self.ranking("ask", "Black mated with two seconds left"),
            [("quick", []), ("slow", ["the clocks showed 2 seconds for White and 7 seconds for Black"])],
        )
        self.assertEqual(self.ranking("ask", "White got mated with two seconds left")[0], ("slow", []))
        self.assertEqual(
            self.ranking("find", "--fuzzy", "--move", "...Qh4", "--where", "clock(black) < 3")[1],
            ("slow", ["the clocks showed 2 seconds for White and 7 seconds for Black"]),
        )
        self.assertEqual(
            self.ranking("ask", "White thought for 20 seconds and played g4"),
            [("quick", []), ("slow", ["the time spent on the move was 58 seconds"])],
        )

    def test_a_mark_or_a_comment_may_be_slightly_wrong(self):
        self.assertEqual(
            self.ranking("find", "--fuzzy", "--move", "g4??"),
            [("quick", []), ("slow", ["the move had the mark ?"])],
        )
        self.assertEqual(
            self.ranking("find", "--fuzzy", "--move", "a5!"), [("plain", ["the move had no mark"])]
        )
        self.assertEqual(self.ranking("ask", "where I wrote 'never again'"), [("quick", [])])
        self.assertEqual(
            self.ranking("ask", "where I wrote 'never ever again'"), [("quick", ["the comment lacks 'ever'"])]
        )

    def test_a_game_whose_clue_is_only_in_a_variation_is_ranked_and_explained(self):
        self.assertEqual(self.ranking("ask", "a comment about zugzwang in the variations"), [("study", [])])
        self.assertEqual(self.ranking("ask", "a comment about zugzwang", "--variations"), [("study", [])])
        asked = ["find", "--fuzzy", "--move", "Rh2!!"]
        self.assertEqual(self.ranking(*asked, "--variations"), [("study", ["the move had the mark !"])])
        (hit,) = self.objects(*asked, "--variations", "--format", "json")
        self.assertEqual((hit["move"], hit["line"]), ("2.Rh2", ["h3", "h6", "Rh2"]))
        self.assertEqual(self.run_program(*asked, "--format", "json", status=1).stdout, "")

    def test_games_without_marks_or_clocks_are_not_lost(self):
        self.output("import", CLASSICS)
        for words in (
            "23...Qg3!!",
            "Marshall's Qg3!!",
            "Marshall's brilliant move",
            "Marshall in time trouble",
        ):
            hits = self.objects("ask", words, "--format", "json")
            self.assertIn(
                "Marshall", [hit["black"].split(",")[0] for hit in hits if hit["score"] == 1], words
            )
        self.assertIn(
            "no clock times", self.output("ask", "with two seconds left", "--in", "classics", status=1)
        )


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
