"""The library in tests/doubled was made by the release of format 2, and shown.tsv lists the games that it showed.
It has two live games that were imported after each move. It also has
nine games with one long opening, from two sources, and a rematch with the same short mate."""

import shutil
from collections import Counter

from support import CLASSICS, ROOT, CommandTest

FOLDER = ROOT / "tests/doubled"
GAME = '[White "Alder"]\n[Black "Birch"]\n[Result "{result}"]\n\n1. e4 {note} e5 {result}\n\n'


class Duplicates(CommandTest):
    def add(self, collection, result, note=""):
        self.run_program(
            "import", "-", "--as", collection, stdin=GAME.format(result=result, note=note).encode()
        )

    def test_converting_mends_what_a_release_doubled_or_hid_and_every_id_finds_its_game(self):
        shutil.copytree(FOLDER / "library", self.library)
        self.run_program("check")
        shown = [line.split("\t") for line in (FOLDER / "shown.tsv").read_text().splitlines()]
        events = {event for _, event in shown}
        self.assertGreater(len(shown), len(events) + 9)
        self.assertEqual(Counter(game["event"] for game in self.games()), Counter([*events, "Rematch"]))
        for old_id, event in shown:
            self.assertIn(f'[Event "{event}"]', self.output("show", old_id))
        self.run_program("check")

    def test_a_repair_merges_the_games_that_only_a_removed_record_told_apart(self):
        self.add("kept", "*", "{early}")
        self.add("removed", "1-0")
        self.add("kept", "0-1")
        self.run_program("remove", "removed")
        ids = [game["id"] for game in self.games()]
        self.assertEqual(len(ids), 2)
        self.assertIn("merged 1 game into others, and split off 0 games.", self.output("check", "--repair"))
        self.assertEqual([(game["id"], game["result"]) for game in self.games()], [(ids[0], "0-1")])
        self.assertEqual(self.output("show", ids[1]), self.output("show", ids[0]))

    def test_a_restored_backup_has_the_same_games_ids_and_shown_copies(self):
        self.add("a", "0-1")
        self.add("b", "1-0", "{first thoughts} {wrong}")
        self.add("a", "1-0", "{first thoughts}")
        self.add("b", "*", "{unfinished}")
        backup = self.write("backup.pgn", self.output("export", "--all-copies"))
        restored = ("--library", self.folder / "restored")
        self.run_program("import", backup, *restored)
        self.assertEqual(self.output("export", *restored), self.output("export"))
        self.assertNotIn("wrong", self.output("export", *restored))
        self.assertEqual(
            [game["id"] for game in self.games(*restored)], [game["id"] for game in self.games()]
        )

    def test_the_pgn_of_hits_adds_nothing_wherever_its_marks_are_wrapped(self):
        self.run_program("import", CLASSICS)
        for pattern in ("Pe4", "Nf3", "Kg1", "kg8", "Pd4", "Re1"):
            hits = self.output("find", pattern, "--format", "pgn").replace("{Dejaboard ", "{Dejaboard\n")
            (report,) = self.objects("import", "-", "--as", "classics", "--json", stdin=hits.encode())
            self.assertEqual((report["added"], report["copies"]), (0, 0))
