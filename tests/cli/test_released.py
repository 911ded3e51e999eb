"""Each folder was written by the release that brought its format, and must never be changed."""

import json
import re
import shutil

from support import CLASSICS, ROOT, CommandTest

RELEASED = sorted((ROOT / "tests/released").iterdir())


def words_of(pgn):
    """Format 1 was exported with longer lines, and without the ending that a site's JSON gives."""
    return re.sub(r"\[Termination .*", "", pgn).split()


class ReleasedLibraries(CommandTest):
    def open(self, folder):
        shutil.rmtree(self.library, ignore_errors=True)
        shutil.copytree(folder / "library", self.library)

    def assert_answers(self, folder):
        self.run_program("check")
        self.assertEqual(
            words_of(self.output("export")), words_of((folder / "export.pgn").read_text("utf-8"))
        )
        for line in (folder / "answers.jsonl").read_text("utf-8").splitlines():
            case = json.loads(line)
            # Later versions may add fields.
            known = [
                {name: new[name] for name in old}
                for old, new in zip(case["objects"], self.objects(*case["words"]), strict=True)
            ]
            self.assertEqual(known, case["objects"], case["words"])

    def test_each_gives_the_same_answers_before_and_after_its_files_are_imported_again(self):
        self.assertEqual([folder.name for folder in RELEASED], ["1", "2"])
        for folder in RELEASED:
            self.open(folder)
            self.assert_answers(folder)
            self.assertEqual(self.objects("import", CLASSICS, "--json")[0]["added"], 0)
            self.assert_answers(folder)

    def test_a_log_is_told_of_the_upgrade_once_however_quick_it_is(self):
        self.open(RELEASED[0])
        said = [self.run_program("import", CLASSICS).stderr for _ in range(2)]
        self.assertEqual(said, ["classics: bringing the library up to this version's format, once\n", ""])

    def test_each_takes_more_games(self):
        for folder in RELEASED:
            self.open(folder)
            count = len(self.games())
            (again,) = self.objects("import", folder / "export.pgn", "--as", "again", "--json")
            self.assertEqual((again["added"], len(self.games())), (count, count))
