"""Checks on real games, which are not part of the project."""

import csv

from support import SHARED, CommandTest, needs_shared_data


def table(path):
    with path.open(newline="") as file:
        return list(csv.DictReader(file, delimiter="\t"))


@needs_shared_data
class RealData(CommandTest):
    def test_every_masters_pattern_gives_its_count(self):
        (report,) = self.objects("import", SHARED / "masters/masters.pgn.zst", "--json", "--strict")
        self.assertEqual(report["added"], 387_608)
        for query in table(SHARED / "masters/queries.tsv"):
            self.assertEqual(
                self.output("find", query["pattern"], "--count").strip(), query["games"], query["name"]
            )
