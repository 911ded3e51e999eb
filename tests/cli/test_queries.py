import csv
import io
import shlex

from support import CLASSICS, CommandTest


class Queries(CommandTest):
    def setUp(self):
        super().setUp()
        self.output("import", CLASSICS)

    def count(self, words):
        return len(self.objects("find", *shlex.split(words), "--format", "json"))

    def test_a_near_hit_explains_itself_as_data(self):
        hits = self.objects("find", "rd1 Ke1 Nb1 bh5 Qe3", "--near", "--format", "json")
        self.assertEqual([hit["score"] for hit in hits], sorted((hit["score"] for hit in hits), reverse=True))
        self.assertEqual(
            (hits[0]["white"], hits[0]["transform"], hits[0]["ply"]), ("Morphy, Paul", ["flip"], 33)
        )
        self.assertLess(hits[0]["score"], 1)
        text = "the white bishop was on g5, not h4"
        self.assertEqual(
            hits[0]["differences"],
            [{"square": "h4", "expected": "B", "found": "-", "found_on": "g5", "text": text}],
        )

    def test_a_story_that_is_only_a_move_ranks_only_games_with_such_a_move(self):
        hits = self.objects("find", "--near", "--move", "Nxd7+", "--format", "json")
        self.assertGreater(len(hits), 1)
        self.assertTrue(all(hit["move"].rpartition(".")[2].startswith("N") for hit in hits), hits)

    def test_only_text_gets_the_nearest_misses_when_nothing_matches(self):
        self.assertIn("near miss", self.output("find", "Rd8 ke8 nb8 Bh4", status=1))
        self.assertEqual(self.output("find", "Rd8 ke8 nb8 Bh4", "--format", "json", status=1), "")

    def test_filters_ignore_case_and_accents_and_take_a_side(self):
        self.assertEqual(self.count("'' --white RETI"), 1)
        self.assertEqual(self.count("'' --event lodz"), 1)
        self.assertEqual(self.count("'' --player kasparov"), 2)
        self.assertEqual(self.count("'' --player kasparov --result loss --color black --opponent blue"), 1)
        self.assertEqual(self.count("'' --since 1912-07-20 --until 1912"), 2)
        self.assertEqual(self.count("'-e2' --eco B0-B1 --moves 1"), 3)

    def test_an_accounts_owner_is_the_side_taken(self):
        self.output(
            "import",
            "-",
            "--as",
            "lichess/ann",
            stdin=b'[White "Bob"][Black "Ann"] 1. e4 0-1 [White "Ann"] 1. d4 0-1',
        )
        (win,) = self.objects("find", "", "--result", "win", "--format", "json")
        self.assertEqual(win["black"], "Ann")

    def test_a_motif_is_exactly_its_listed_definitions(self):
        listed = self.output("motifs").split("smothered-mate:")[1].split("\nback-rank")[0].splitlines()[1:]
        by_definition = set()
        for definition in listed:
            done = self.run_program("find", *shlex.split(definition), "--format", "json", status=None)
            by_definition.update(done.stdout.splitlines())
        self.assertEqual(len(by_definition), 1)
        self.assertEqual(
            set(self.output("find", "--motif", "Smothered", "--format", "json").splitlines()), by_definition
        )

    def test_what_is_not_supported_is_refused(self):
        for words, cause in [
            ("Nf7 --near --shift", "--near cannot be combined"),
            ("Nf7 --near --count", "cannot be combined with --count"),
            ("'' --near", "at least one square"),
            ("'' --result win", "--result: it is not clear whose side"),
            ("--mate --side mine", "--side: it is not clear whose side"),
            ("'' --since 03/04/2020", "--since: '03/04/2020' is not a date"),
            ("'' --since 2020-02-30", "is not a date"),
            ("'' --moves 9-3", "ends before it begins"),
            ("'' --material KRX", "White's pieces, a v"),
            ("'' --limit -1", "--limit"),
            ("'' --white a --white b", "only once"),
            ("'1. e4' --turn white", "other side to move"),
            ("--motif zugzwang", "smothered-mate, "),
            (f"'' {CLASSICS} --in classics", "cannot go with files"),
            (f"{CLASSICS}", "the pattern comes first"),
        ]:
            self.assertIn(cause, self.error("find", *shlex.split(words)))

    def test_pgn_marks_the_matching_move(self):
        self.assertIn(
            "16. Qb8+ {Dejaboard match} 16... Nxb8", self.output("find", "Qb8 ke8", "--format", "pgn")
        )

    def test_csv_keeps_formulas_as_text(self):
        self.output("import", "-", stdin=b'[White "=SUM(A1,\\"x\\")"][Black " @x"][Event "-1;+2"] 1. h4 *')
        (row,) = csv.DictReader(io.StringIO(self.output("find", "1.h4", "--format", "csv")))
        self.assertEqual(
            (row["white"], row["black"], row["event"], row["ply"]), ('\'=SUM(A1,"x")', "'@x", "'-1;+2", "1")
        )
