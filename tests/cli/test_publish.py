"""A library as static files. The app's tests search them."""

import json

from support import CLASSICS, CommandTest


class Publishing(CommandTest):
    def catalogue(self, name, *options):
        self.output("publish", self.folder / name, *options)
        return json.loads((self.folder / name / "catalogue.json").read_text())

    def test_only_the_named_collections_are_published_and_none_of_their_games_is_hidden(self):
        self.output("import", CLASSICS, "--as", "private")
        self.output("import", CLASSICS, "--as", "club")
        club, _ = self.catalogue("all")["collections"]
        self.assertEqual(len(club["segments"][0]["hidden"]), 16)

        (club,) = self.catalogue("one", "--in", "club")["collections"]
        (segment,) = club["segments"]
        self.assertNotIn("hidden", segment)
        self.assertEqual(
            {path.name for path in (self.folder / "one").iterdir()}, {"catalogue.json", segment["file"]}
        )

    def test_nothing_is_overwritten_and_no_damage_is_published(self):
        self.assertIn("has no games to publish", self.error("publish", self.folder / "games"))
        self.output("import", CLASSICS)
        self.assertIn("exists already", self.error("publish", self.folder))
        (segment,) = (self.library / "segments").iterdir()
        damaged = bytearray(segment.read_bytes())
        damaged[-200] ^= 1
        segment.write_bytes(damaged)
        self.assertIn("is damaged", self.error("publish", self.folder / "games"))
        self.assertFalse((self.folder / "games/catalogue.json").exists())
