import shlex

from serving import ServerTest
from support import ROOT

STORIES = ROOT / "docs/stories.pgn"


class Stories(ServerTest):
    def setUp(self):
        super().setUp()
        self.output("import", STORIES, "--as", "lichess/me")

    def events(self, words):
        hits = self.objects("find", *shlex.split(words), "--format", "json", status=None)
        return sorted(hit["event"] for hit in hits)

    def test_each_story_finds_the_players_own_game(self):
        for words, event in [
            ("--with queen-sacrifice --with knight-mate", "My smothered mate"),
            ("--with underpromotion", "My knight"),
            ("--with rook-down --ended time --result win", "My swindle"),
        ]:
            self.assertEqual(self.events(words + " --side mine"), [event])
        self.assertEqual(
            self.events("--with queen-sacrifice,knight-mate --side theirs"), ["Their Legal's mate"]
        )
        self.assertEqual(len(self.events("--with queen-sacrifice,knight-mate")), 2)

    def test_an_ending_comes_from_the_board_or_the_record(self):
        self.assertEqual(self.events("--ended time"), ["My swindle"])
        self.assertEqual(self.events("--ended resignation"), ["My knight"])
        self.assertEqual(len(self.events("--ended mate,time")), 3)

    def test_the_server_takes_the_same_options(self):
        self.start()
        asked = {
            "move": "*=N",
            "where": "check",
            "with": ["promotion"],
            "side": "mine",
            "ended": "resignation",
        }
        (hit,) = self.call("POST", "search", asked)["hits"]
        self.assertEqual((hit["event"], hit["move"]), ("My knight", "7...fxg1=N+"))
        refusal = self.call("POST", "search", {"where": "N attacks"}, 400)
        self.assertEqual(refusal["field"], "where")
        self.assertIn("at character 10", refusal["message"])

    def test_a_library_can_have_motifs_of_its_own(self):
        text = "early = not earlier(move(O-O))\r\nearly-queen: Out too soon\r\n\tmove(Q*) and early\r\n"
        self.write("library/motifs.txt", text.encode("utf-8-sig"))
        self.assertIn("early-queen: Out too soon", self.output("motifs"))
        self.assertIn("My swindle", self.events("--motif early-queen"))
        self.write("library/motifs.txt", "\nbroken: Oh\n  N attacks\n")
        self.assertIn("motifs.txt:2: broken: at character 10", self.error("find", "Nf7"))
