import json
import random
import shutil

from support import CLASSICS, ROOT, SMOTHERED, CommandTest

RELEASED = ROOT / "tests/released"


class Damage(CommandTest):
    def setUp(self):
        super().setUp()
        self.run_program("import", CLASSICS)
        (self.segment,) = (self.library / "segments").iterdir()
        self.run_program("import", "-", "--as", "other", stdin=b'[White "Ann"]\n\n1. d4 d5 2. c4 *')
        self.sound = set(self.output("export").split("[Event "))

    def salvaged(self, *words):
        games = set(self.output("export", "--salvage", *words).split("[Event "))
        self.assertLessEqual(games, self.sound)
        return len(games) - 1

    def test_no_damage_crashes_a_command_or_gets_into_a_salvage(self):
        whole, chance, saved = self.segment.read_bytes(), random.Random(1), []
        for at in chance.sample(range(len(whole)), 40):
            flipped = whole[:at] + bytes([whole[at] ^ 1 << chance.randrange(8)]) + whole[at + 1 :]
            self.segment.write_bytes(whole[:at] if at % 8 == 0 else flipped)
            self.assertIn(self.segment.name, self.error("check"))
            self.assertIn(self.segment.name, self.error("export"))
            for words in (["Pe4", "--format=pgn"], ["Nd7 kb8 rd8", "--near"]):
                self.run_program("find", *words, status=(0, 1, 2))
            saved.append(self.salvaged())
        self.assertEqual((min(saved), max(saved)), (1, 17))

    def test_the_documented_recovery_leaves_a_sound_library(self):
        data = bytearray(self.segment.read_bytes())
        data[data.index(b"Morphy")] ^= 1
        self.segment.write_bytes(data)
        saved = self.write("saved.pgn", self.output("export", "--salvage", "--in", "classics"))
        self.run_program("remove", "classics")
        self.run_program("import", saved, "--as", "classics")
        self.run_program("check")
        self.assertEqual(set(self.output("export").split("[Event ")), self.sound)

    def test_a_missing_file_costs_only_its_own_games(self):
        self.segment.unlink()
        self.assertIn(self.segment.name, self.error("check"))
        self.assertIn(self.segment.name, self.error("find", SMOTHERED))
        self.assertEqual(self.output("find", "", "--in", "other", "--count"), "1\n")
        self.assertEqual(self.salvaged(), 1)

    def test_games_outlive_their_catalogue(self):
        (self.library / "catalogue.db").write_bytes(b"not a database" * 100)
        self.assertIn("catalogue.db", self.error("check"))
        self.assertEqual(self.salvaged(), 17)
        (self.library / "catalogue.db").unlink()
        self.assertIn("catalogue.db is missing", self.error("check"))
        self.assertEqual(self.salvaged(), 17)


class ReleasedLibraries(CommandTest):
    """Each folder was written by the release that brought its format, and must never be changed."""

    def test_each_opens_whole_and_takes_more_games(self):
        folders = sorted(RELEASED.iterdir())
        self.assertTrue(folders)
        for folder in folders:
            shutil.rmtree(self.library, ignore_errors=True)
            shutil.copytree(folder / "library", self.library)
            self.run_program("check")
            self.assertEqual(self.output("export"), (folder / "export.pgn").read_text(encoding="utf-8"))
            for line in (folder / "answers.jsonl").read_text(encoding="utf-8").splitlines():
                case = json.loads(line)
                # Later versions may add fields.
                known = [
                    {name: new[name] for name in old}
                    for old, new in zip(case["objects"], self.objects(*case["words"]), strict=True)
                ]
                self.assertEqual(known, case["objects"], case["words"])
            count = len(self.games())
            (again,) = self.objects("import", folder / "export.pgn", "--as", "again", "--json")
            self.assertEqual((again["added"], len(self.games())), (count, count))
