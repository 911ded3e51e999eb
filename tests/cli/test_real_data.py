"""Checks on real games, which are not part of the project."""

import csv
import json
import re
import subprocess

from fake_sites import FakeChessCom
from support import SHARED, CommandTest, needs_shared_data


def table(path):
    with path.open(newline="") as file:
        return list(csv.DictReader(file, delimiter="\t"))


@needs_shared_data
class RealData(CommandTest):
    def test_the_masters_give_each_patterns_count_and_the_games_recalled(self):
        (report,) = self.objects("import", SHARED / "masters/masters.pgn.zst", "--json", "--strict")
        # Xie Jun's game against the world is there twice, once unfinished.
        self.assertEqual((report["added"], report["duplicates"]), (387_607, 1))
        for query in table(SHARED / "masters/queries.tsv"):
            self.assertEqual(
                self.output("find", query["pattern"], "--count").strip(), query["games"], query["name"]
            )

        recalled = table(SHARED / "recollections/masters.tsv")
        for with_move, least in ((False, (0.22, 0.38)), (True, (0.34, 0.5))):
            ranks = []
            for row in recalled:
                words = [
                    row["pattern"],
                    "--near",
                    "--limit",
                    10,
                    *(["--move", row["move"]] if with_move else []),
                ]
                ids = [hit["id"] for hit in self.objects("find", *words, "--format", "json")]
                ranks.append([*ids, row["id"]].index(row["id"]))
            self.assertGreaterEqual(ranks.count(0) / len(ranks), least[0])
            self.assertGreaterEqual(1 - ranks.count(10) / len(ranks), least[1])

    def test_synced_chess_com_games_end_as_the_site_says(self):
        site = FakeChessCom("hikaru")
        self.addCleanup(site.close)
        self.environment["DEJABOARD_CHESSCOM_URL"] = site.url
        for path in (SHARED / "chesscom/hikaru").iterdir():
            site.months[path.name[:7].replace("-", "/")] = json.loads(
                subprocess.check_output(["zstd", "-dc", path])
            )["games"]
        self.assertEqual(self.objects("sync", "chess.com/hikaru", "--json")[0]["added"], 9040)
        site.months["2024/01"] = json.loads((SHARED / "chesscom/variants.json").read_text())["games"]
        self.assertEqual(self.run_program("sync").stderr, "")
        expected = {game["url"]: game["fen"].split()[0] for games in site.months.values() for game in games}
        self.assertEqual({game["url"]: game["final_fen"].split()[0] for game in self.games()}, expected)

        # The same moves again from TCN alone, in every variant.
        bare = [{**game, "pgn": None} for games in site.months.values() for game in games]
        self.output("import", self.write("tcn.json", json.dumps(bare)))
        self.assertEqual(
            {game["url"]: game["final_fen"].split()[0] for game in self.games("--in", "tcn")}, expected
        )

    def test_published_files_import_and_survive_an_export(self):
        done = self.run_program("import", SHARED / "lichess", SHARED / "pgn", "--as", "all", "--json")
        self.assertEqual(json.loads(done.stdout)["skipped"], 0)
        # One castles through its own queen; the other captures on a square that its queen cannot reach.
        faults = re.findall(r"([^/]+): (\S+) is illegal", done.stderr)
        self.assertEqual(faults, [("black2move.pgn:4", "1...0-0-0"), ("Gelfand.pgn.zst:61201", "31.Qxe1")])
        self.assertEqual(len([line for line in done.stderr.splitlines() if "UTF-8" not in line]), 2)
        other = ["--library", self.folder / "other"]
        self.output("import", self.write("all.pgn", self.output("export", "--all-copies")), *other)
        # An id that was taken is replaced by a hash of the text, which the export tidies.
        again, first = ([{**game, "id": None} for game in self.games(*words)] for words in (other, []))
        self.assertEqual(again, first)

    def test_motifs_agree_with_the_themes_of_lichess_puzzles(self):
        pgn = subprocess.check_output(["zstd", "-dc", SHARED / "puzzles/themes.pgn.zst"])
        self.output("import", "-", stdin=pgn)
        labels = re.findall(r'\[Event "(.*)"\]\s*\[Themes "(.*)"\]', pgn.decode())
        mates = ("smothered", "back-rank", "arabian", "anastasia", "hook", "dovetail")
        least = {f"{name}-mate": (0.9, 0.85) for name in mates}
        least |= {"discovered-check": (0.9, 0.85), "double-check": (0.9, 0.85), "skewer": (0.85, 0.75)}
        least |= {"sacrifice": (0.85, 0.6), "fork": (0.8, 0.5)}
        for motif, (recall, precision) in least.items():
            labelled = {event for event, themes in labels if motif.replace("-", "") in themes.lower().split()}
            found = {hit["event"] for hit in self.objects("find", "--motif", motif, "--format", "json")}
            self.assertGreaterEqual(len(found & labelled) / len(labelled), recall, motif)
            self.assertGreaterEqual(len(found & labelled) / len(found), precision, motif)

    def test_faulty_memories_find_their_games(self):
        self.output("import", SHARED / "chesscom/hikaru")
        first = in_ten = 0
        memories = table(SHARED / "chesscom/memories.tsv")
        for memory in memories:
            urls = [
                hit["url"]
                for hit in self.objects(
                    "find", memory["pattern"], "--near", "--limit", 10, "--format", "json"
                )
            ]
            first += urls[0] == memory["url"]
            in_ten += memory["url"] in urls
        self.assertGreaterEqual(first / len(memories), 0.84)
        self.assertGreaterEqual(in_ten / len(memories), 0.95)
