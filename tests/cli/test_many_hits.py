import csv
import io
import json
import shlex
from xml.etree import ElementTree

from serving import ServerTest
from support import CLASSICS

CLUB = """
[White "Polgar, Judit"][Black "Kortschnoj, V"][WhiteElo "2700"][BlackElo "2600"][Date "2001"][Round "3"]
[TimeControl "180+2"][ECO "B20"][Termination "Time forfeit"] 1. e4 c5 (1... e5) 2. Nf3 1-0
[White "Polgar, Sofia"][Black "<b>&"][WhiteElo "2400"][BlackElo "2000"][Date "1990"] 1. e4 c5 2. c3 d5 3. exd5 0-1
[White "Nobody"][Black "Else"] 1. e4 e5 1/2-1/2
"""


class ManyHits(ServerTest):
    def setUp(self):
        super().setUp()
        self.output("import", "-", "--as", "club", stdin=CLUB.encode())

    def find(self, words, **options):
        return self.output("find", *shlex.split(words), status=None, **options)

    def test_each_order_puts_what_is_unknown_last(self):
        for order, plies in dict(
            newest=[3, 5, 2], oldest=[5, 3, 2], rating=[3, 5, 2], shortest=[2, 3, 5], longest=[5, 3, 2]
        ).items():
            hits = self.objects("find", "1.e4", "--sort", order, "--format", "json")
            self.assertEqual([hit["plies"] for hit in hits], plies, order)

    def test_a_hit_has_the_new_fields_and_csv_has_them_last(self):
        wanted = dict(round="3", eco="B20", opening="Sicilian Defense", speed="blitz", time_control="180+2")
        wanted.update(ended="time", next_move="1...c5")
        self.assertLessEqual(wanted.items(), json.loads(self.find("1.e4 --limit 1 --format json")).items())
        (row,) = csv.DictReader(io.StringIO(self.find("'Pe4 pe7 pc7' --near --player judit --format csv")))
        self.assertEqual(list(row.items())[-9:], [*wanted.items(), ("line", ""), ("comment", "")])

    def test_a_whole_board_is_an_opening_explorer_also_when_flipped(self):
        summary = json.loads(self.find("1.e4 --summary --format json"))
        self.assertEqual(summary["results"], dict(white=1, draw=1, black=1, unknown=0))
        self.assertEqual(
            [(each["move"], each["games"]) for each in summary["next_moves"]], [("c5", 2), ("e5", 1)]
        )
        self.assertEqual(self.find(f"'{summary['next_moves'][0]['fen']}' --count"), "2\n")
        self.assertEqual(summary["years"], [dict(value=1990, games=1), dict(value=2001, games=1)])
        flipped = json.loads(self.find("'pe5 Pc4' --flip --player judit --summary --format json"))
        self.assertEqual((flipped["results"]["black"], flipped["next_moves"][0]["move"]), (1, "Nf6"))

    def test_notes_say_what_a_name_fitted_and_what_was_left_out(self):
        self.assertIn(
            "'polgar' fits 2 names: Polgar, Judit (1); Polgar, Sofia (1).", self.find("'' --player polgar")
        )
        self.assertEqual(self.find("'' --player Korchnoi --count"), "1\n")
        empty = self.find("'' --player Korchnoia")
        self.assertIn("Did you mean Kortschnoj, V (1)?", empty)
        self.assertIn("Without --player, 3 games would match.", empty)
        self.assertIn("1 game was left out for having no rating.", self.find("'' --min-elo 2500"))
        self.assertIn("2 games were left out for having no speed.", self.find("'' --speed rapid"))

    def test_a_search_by_round_lists_the_round(self):
        self.assertIn("  round 3\n", self.find("'' --round 3"))
        self.assertNotIn("round", self.find("''"))

    def test_more_than_a_page_of_hits_brings_a_question(self):
        self.assertNotIn("To narrow it down", self.find("''"))
        self.output("import", CLASSICS, CLASSICS.parent.parent / "docs/stories.pgn")
        self.assertRegex(
            self.find("''"),
            r"To narrow it down: How long was the game\?\n +\d+  Up to 15 moves +--length 0-15",
        )

    def test_names_are_listed_with_their_games(self):
        self.assertEqual(
            self.objects("players", "Judit Polgar", "--json"), [dict(value="Polgar, Judit", games=1)]
        )
        self.start()
        self.assertEqual(len(self.call("GET", "players?q=polg&in=club")["players"]), 2)
        self.assertEqual(self.call("GET", "players?q=sof%20pol")["players"][0]["value"], "Polgar, Sofia")
        self.assertEqual(
            self.call("GET", "openings?q=alapin")["openings"],
            [dict(value="Sicilian Defense: Alapin Variation", games=1)],
        )

    def test_a_sheet_keeps_names_as_text(self):
        self.find(f"'1.e4 c5' -o {self.folder}/sheet.svg")
        texts = [each.text for each in ElementTree.parse(self.folder / "sheet.svg").iter()]
        self.assertIn("2. Polgar, Sofia – <b>&", texts)
        self.find(f"'1.e4 c5' -o {self.folder}/sheet.png")
        self.assertEqual((self.folder / "sheet.png").read_bytes()[:4], b"\x89PNG")

    def test_the_server_streams_every_hit_as_the_command_writes_them(self):
        many = "".join(f'[White "w{number}"] 1. d4 *\n' for number in range(2100))
        self.output("import", "-", stdin=many.encode())
        self.start()
        for name, own in dict(pgn="pgn", csv="csv", ndjson="json").items():
            sent = self.call("POST", "search", {"pattern": "", "format": name}, raw=True)
            self.assertEqual(sent.decode(), self.find(f"'' --format {own}"))
