"""Events, rounds, lengths, and other things that a search must take as a player means them."""

from support import CommandTest

MOVES = "1. e4 e5 2. Nf3 Nc6 3. Bb5 a6".split()


def game(event, round_, words=9, site="Zuerich"):
    tags = {
        "Event": event,
        "Site": site,
        "Date": "1953.??.??",
        "Round": round_,
        "White": event,
        "Black": round_,
    }
    return (
        "".join(f'[{name} "{value}"]\n' for name, value in tags.items())
        + f"\n{' '.join(MOVES[:words])} *\n\n"
    )


class Events(CommandTest):
    def add(self, *games, options=()):
        self.run_program("import", "-", "--as", "games", *options, stdin="".join(games).encode())

    def found(self, field, *options):
        return [hit[field] for hit in self.objects("find", "", *options, "--format", "json")]

    def test_games_of_one_date_come_by_event_and_round(self):
        rounds = ["7", "13", "18.2", "6", "18.10"]
        self.add(*(game(event, round_) for round_ in rounds for event in ("Match", "Cup")))
        in_order = ["6", "7", "13", "18.2", "18.10"] * 2
        self.assertEqual(self.found("round", "--sort", "oldest"), in_order)
        self.assertEqual(self.found("round"), in_order[::-1])
        self.assertEqual(self.found("round", "--limit", "2"), ["18.10", "18.2"])
        self.assertEqual(self.found("round", "--round", "18", "--event", "cup"), ["18.10", "18.2"])

    def test_the_place_is_searched_also_in_a_lean_collection(self):
        self.add(game("Candidates", "1"), game("Open", "1", site="Bern"), options=["--lean"])
        self.assertEqual(self.found("event", "--event", "Zürich 1953"), ["Candidates"])

    def test_the_copy_that_has_the_place_is_shown(self):
        self.add(game("Candidates", "1", site="?"), game("Candidates", "1"))
        self.assertEqual(self.found("event", "--event", "Zurich"), ["Candidates"])

    def test_a_length_counts_whole_moves(self):
        self.add(*(game("Match", str(words), words) for words in (2, 3, 5, 6, 8)))
        self.assertEqual(sorted(self.found("plies", "--length", "2")), [3, 4])
        self.assertEqual(sorted(self.found("plies", "--length", "2-")), [3, 4, 5])
        self.assertIn("ends before it begins", self.error("find", "", "--length", "3-2"))

    def test_material_without_kings_means_with_them(self):
        self.add('[FEN "1K6/1P1k4/8/8/8/8/r7/2R5 w - - 0 1"]\n\n1. Rd1+ *')
        for material in ("RP v R", "KRP v R", "KRP v KR"):
            self.assertEqual(self.found("ply", "--material", material), [0])

    def test_the_nearest_miss_of_a_rook_ending_is_a_rook_ending(self):
        self.add(
            '[Event "Queen"]\n[FEN "QK6/3k4/8/8/8/8/r7/2R5 w - - 0 1"]\n\n*\n\n',
            '[Event "Rooks"]\n[FEN "2K5/2P5/4k3/8/8/8/r7/2R5 w - - 0 1"]\n\n*\n\n',
        )
        hits = self.objects("find", "1K6/1P1k4/8/8/8/8/r7/2R5", "--near", "--format", "json")
        self.assertEqual([hit["event"] for hit in hits], ["Rooks", "Queen"])

    def test_text_is_never_written_under_the_name_of_a_binary_file(self):
        self.add(game("Match", "1"))
        for name, options in (
            ("x.DOCX", []),
            ("x.pdf", ["--format", "pgn"]),
            ("x.pgn.gz", []),
            ("x.png", ["--count"]),
        ):
            self.assertIn("would not be a real", self.error("find", "", "-o", self.folder / name, *options))
            self.assertFalse((self.folder / name).exists())
