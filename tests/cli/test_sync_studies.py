"""`sync` of Lichess studies and broadcasts."""

import random

from fake_sites import FakeStudies, Study, ended_after, status, truncated_after
from serving import ServerTest
from support import CommandTest

STUDY = "lichess/study/AbCd1234"
PAGE = b"<!DOCTYPE html><html>Just a moment</html>"


class StudiesTest(CommandTest):
    def setUp(self):
        super().setUp()
        self.lichess = FakeStudies()
        self.addCleanup(self.lichess.close)
        self.environment.update(DEJABOARD_LICHESS_URL=self.lichess.url, DEJABOARD_RETRY_MS="1")
        self.study = self.lichess.studies["AbCd1234"] = Study(
            "Openings", chapter1="1. e4 e5 (1... c5 { Sharp }) 2. Nf3", chapter2="1. d4 d5", chapter3="1. c4"
        )

    def sync(self, *words):
        """Returns how many games are new, updated and removed."""
        (report,) = self.objects("sync", "--json", *words)
        return report["added"] - report["updated"], report["updated"], report["removed"]

    def records(self, *words):
        return self.output("export", "--all-copies", *words)

    def ids(self, *words):
        return {game["url"][-8:]: game["id"] for game in self.games(*words)}

    def listed(self, field):
        return {each["name"]: each[field] for each in self.objects("list", "--json")}


class OneStudy(StudiesTest):
    def test_it_is_one_collection_and_no_account(self):
        self.assertEqual(
            self.sync("https://lichess.org/study/AbCd1234/chapter2#3", "lichess.org/study/AbCd1234"),
            (3, 0, 0),
        )
        for words in [], [STUDY], [STUDY.upper()]:
            self.assertEqual(self.sync(*words), (0, 0, 0))
        self.assertEqual(self.lichess.exported, ["AbCd1234"])
        (listed,) = self.objects("list", "--json")
        self.assertEqual(
            [listed[key] for key in ("name", "title", "account", "partial")],
            [STUDY, "Openings", False, False],
        )
        self.assertRegex(self.lichess.requests[0][1]["User-Agent"], r"^Dejaboard/\d")
        self.assertIn("names no study or broadcast", self.error("sync", "lichess.org/study/mine/hot"))

    def test_ids_that_differ_in_case_stay_apart(self):
        self.lichess.studies["abcd1234"] = Study("Endings", chapter9="1. a4")
        for _ in range(2):
            self.output("sync", "lichess.org/study/AbCd1234", "lichess.org/study/abcd1234")
            self.output("sync")
        self.assertEqual(self.listed("games"), {STUDY: 3, "lichess/study/abcd1234-2": 1})

    def test_an_edited_chapter_replaces_the_old_one_and_keeps_its_id(self):
        self.sync(STUDY)
        ids = self.ids()
        for moves, gone in [
            ("1. e4 e5 (1... c5) 2. Nf3", "Sharp"),
            ("1. e4 e5 2. Nf3", "c5"),
            ("1. e4", "e5"),
            ("1. g3", "e4"),
            ("", "g3"),
        ]:
            self.study.chapters["chapter1"] = moves
            self.assertEqual(self.sync(), (0, 1, 0))
            self.assertNotRegex(self.records(), rf"\b{gone}\b")
            self.assertEqual(self.ids(), ids)
        self.study.name = "Renamed"
        self.assertEqual(self.sync(), (0, 3, 0))
        self.assertNotIn("Openings", self.records())
        self.assertEqual((self.ids(), self.listed("title")), (ids, {STUDY: "Renamed"}))
        self.output("check")

    def test_searches_find_the_notes_of_unchanged_chapters_and_not_those_taken_out(self):
        self.study.chapters["chapter2"] = "1. d4 d5 (1... f5 { Bold })"
        self.sync(STUDY)
        self.study.chapters["chapter1"] = "1. e4 e5 2. Nf3"
        self.sync()
        for clue, count in (
            (["pc5"], 0),
            (["", "--comment", "sharp"], 0),
            (["pf5"], 1),
            (["", "--comment", "bold"], 1),
        ):
            self.assertEqual(
                int(self.output("find", *clue, "--variations", "--count", status=None)), count, clue
            )

    def test_after_any_edits_it_is_as_if_downloaded_afresh(self):
        numbers = random.Random(1)
        lines = ["", "1. e4", "1. e4 { Best }", "1. e4 e5", "1. e4 e5 1-0", "1. e4 e5 (1... c5)", "1. d4"]
        self.output("sync", STUDY, "lichess.org/study/by/ann")
        for _ in range(12):
            names = sorted(numbers.sample(range(6), numbers.randint(1, 6)))
            self.study.chapters = {f"chapter{name}": numbers.choice(lines) for name in names}
            self.study.tags = {
                each: {"Site": "https://lichess.org/game0001"}
                for each in self.study.chapters
                if numbers.random() < 0.3
            }
            self.output("sync")
            self.assertEqual(set(self.listed("games").values()), {len(names)})
            self.assertEqual(self.records().count("[Event "), 2 * len(names))
            fresh = self.write(
                "fresh.pgn", "".join(self.study.pgn("AbCd1234", each) for each in self.study.chapters)
            )
            expected = self.output("find", "", fresh, "--format", "pgn")
            found = self.output("find", "", "--format", "pgn")
            self.assertCountEqual(found.strip().split("\n\n"), expected.strip().split("\n\n"))
        self.output("check")

    def test_a_deleted_chapter_goes_but_imported_games_stay(self):
        self.sync(STUDY)
        self.output("import", self.write("kept.pgn", self.output("export")))
        self.output("import", self.write("own.pgn", '[White "Me"]\n\n1. h4 *'), "--as", STUDY)
        kept = self.games("--in", "kept")
        self.study.chapters = {"chapter1": "1. b3", "chapter3": "1. c4"}
        self.assertIn("updated 1; removed 1 that Lichess no longer has", self.output("sync"))
        self.assertEqual(self.listed("games"), {"kept": 3, STUDY: 3})
        self.assertEqual([game["id"] for game in self.games("--in", "kept")], [game["id"] for game in kept])
        self.assertEqual(self.output("find", "1.d4 d5", "--count"), "1\n")
        self.output("check")

    def test_a_restored_backup_is_refreshed_too(self):
        self.sync(STUDY)
        backup = self.write("backup.pgn", self.records())
        self.output("remove", STUDY)
        self.output("import", backup, "--as", STUDY)
        self.study.chapters = {"chapter1": "1. e4"}
        self.assertEqual(self.sync(), (0, 1, 2))
        self.assertEqual(self.records().count("[Event "), 1)

    def test_a_failed_download_loses_nothing(self):
        self.sync(STUDY)
        before = self.records()
        self.study.chapters["chapter1"] = "1. e4 { Line one\nline two } e5"
        for fault, message in [
            (status(200), "sent no games"),
            (status(200, PAGE), "web page"),
            (status(200, {"error": "no"}), "not the PGN"),
            (truncated_after(100), "broke off"),
            (ended_after(3), "broke off"),
            (ended_after(8), "broke off"),
            (ended_after(11), "ended early"),
            (status(304), "sent nothing"),
            (status(401), "is private"),
            (status(403, PAGE), "will not export"),
            (status(404, PAGE), "cannot find the study"),
            (status(503), "having trouble"),
            (status(429, Retry_After=1000), "too many requests"),
        ]:
            self.lichess.faults = {"AbCd1234.pgn": [self.lichess.answer] + [fault] * 10}
            self.assertIn(message, self.error("sync"))
            self.assertEqual((self.records(), self.listed("partial")), (before, {STUDY: False}))

    def test_a_stream_that_ends_early_once_is_asked_for_again(self):
        self.sync(STUDY)
        self.study.chapters["chapter3"] = "1. c4 c5"
        self.lichess.faults = {"AbCd1234.pgn": [status(405), ended_after(10)]}
        self.assertEqual(self.sync(), (0, 1, 0))

    def test_a_chapter_that_can_no_longer_be_read_is_named_and_its_old_version_goes(self):
        self.sync(STUDY)
        self.study.tags["chapter2"] = {"Variant": "Shogi"}
        self.assertIn("'Shogi' are not known", self.run_program("sync").stderr)
        self.assertCountEqual(self.ids(), ["chapter1", "chapter3"])

    def test_only_a_token_with_the_permission_opens_a_private_study(self):
        self.study.private = True
        for token, message in [("", "study:read"), ("plain", "study:read"), ("wrong", "refused the token")]:
            self.environment["LICHESS_TOKEN"] = token
            self.assertIn(message, self.error("sync", STUDY))
        self.assertEqual(self.listed("games"), {})
        self.environment["LICHESS_TOKEN"] = "reader"
        self.assertEqual(self.sync(STUDY), (3, 0, 0))

    def test_a_token_without_the_permission_does_not_shut_out_a_public_study(self):
        self.environment["LICHESS_TOKEN"] = "plain"
        self.assertEqual(self.sync(STUDY), (3, 0, 0))


class StudiesOfAUser(StudiesTest):
    name = "lichess/study/by/ann"

    def setUp(self):
        super().setUp()
        self.other = self.lichess.studies["Endings1"] = Study("Endings", chapter4="1. a4", chapter5="1. h4")

    def test_only_changed_studies_are_fetched_and_a_deleted_one_goes(self):
        self.assertEqual(self.sync("https://lichess.org/study/by/Ann"), (5, 0, 0))
        self.lichess.exported = []
        self.other.chapters["chapter4"] = "1. a3"
        self.assertEqual((self.sync(), self.sync()), ((0, 1, 0), (0, 0, 0)))
        self.assertEqual(self.lichess.exported, ["Endings1"])
        del self.lichess.studies["Endings1"]
        self.assertEqual((self.sync(), self.sync()), ((0, 0, 2), (0, 0, 0)))
        self.assertEqual(self.listed("games"), {self.name: 3})

    def test_a_study_that_is_only_missing_from_the_list_stays(self):
        self.sync(self.name)
        for fault in ended_after(1), ended_after(0):
            self.lichess.faults = {"/ann": [fault]}
            self.assertEqual(self.sync(), (0, 0, 0))
        self.other.private = True
        self.other.name = "Secret"
        self.assertIn("kept as it was: the study 'Endings1' is private", self.run_program("sync").stderr)
        self.lichess.studies = {}
        self.assertIn("cannot find", self.error("sync"))
        self.assertEqual(self.listed("games"), {self.name: 5})

    def test_it_is_partial_only_while_a_study_has_never_arrived(self):
        self.lichess.faults = {"Endings1.pgn": [status(503)] * 4}
        self.assertIn("cannot sync the study 'Endings' of", self.error("sync", self.name))
        self.assertEqual(self.listed("partial"), {self.name: True})
        self.other.shareable = False
        self.assertIn(
            "left out: Lichess will not export the study 'Endings'", self.run_program("sync").stderr
        )
        self.assertEqual(self.listed("partial"), {self.name: False})

    def test_a_user_without_studies_gets_no_collection(self):
        self.assertIn("no public study by 'bob'", self.error("sync", "lichess.org/study/by/bob"))
        self.assertEqual(self.listed("games"), {})


class Broadcasts(StudiesTest):
    def setUp(self):
        super().setUp()
        self.first = self.lichess.studies["Round001"] = Study(
            "Round 1", "Spring24", board001="1. e4", board002=""
        )
        self.second = self.lichess.studies["Round002"] = Study("Round 2", "Spring24")

    def test_games_are_replaced_as_they_go_on_and_are_corrected(self):
        self.assertEqual(self.sync("https://lichess.org/broadcast/spring-open/Spring24"), (2, 0, 0))
        ids = self.ids()
        for moves in "1. e4 e5 2. Nf3", "1. e4 e5 2. Nf3 Nc6 1-0", "1. e4 e5 2. Nf3 Nc6 0-1", "1. e4 e6 0-1":
            self.first.chapters["board001"] = moves
            self.assertEqual(self.sync(), (0, 1, 0))
            self.assertIn(moves, self.records())
            self.assertEqual((self.ids(), self.records().count("[Event ")), (ids, 2))
        self.first.name = "Opening day"
        self.second.chapters["board003"] = "1. d4"
        self.assertEqual((self.sync(), self.sync()), ((1, 2, 0), (0, 0, 0)))
        del self.lichess.studies["Round002"]
        self.assertEqual((self.sync(), self.ids()), ((0, 0, 1), ids))
        self.assertEqual(self.listed("title"), {"lichess/broadcast/Spring24": "Spring Open"})
        self.output("check")

    def test_a_round_can_be_added_before_it_begins_but_is_never_emptied(self):
        address = "lichess.org/broadcast/spring-open/round-2/Round002/board003"
        self.assertIn("no games yet", self.run_program("sync", address).stderr)
        self.second.chapters["board003"] = "1. d4"
        self.assertEqual(self.sync(), (1, 0, 0))
        self.assertEqual(self.listed("title"), {"lichess/broadcast/round/Round002": "Spring Open, round 2"})
        self.second.chapters = {}
        self.assertIn("sent no games", self.error("sync"))
        self.assertEqual(len(self.games()), 1)

    def test_a_game_that_was_played_on_a_site_is_replaced_and_removed(self):
        self.first.tags["board001"] = {"Site": "https://lichess.org/game0001"}
        self.sync("lichess/broadcast/round/Round001")
        self.first.chapters["board001"] = "1. d4"
        self.assertEqual(self.sync(), (0, 1, 0))
        del self.first.chapters["board001"]
        self.assertEqual(self.sync(), (0, 0, 1))


class OnAServer(StudiesTest, ServerTest):
    def test_the_owner_syncs_a_study_and_a_visitor_cannot(self):
        self.environment["LICHESS_TOKEN"] = "reader"
        self.start("--public", "--token", "sesame")
        body, key = {"account": "https://lichess.org/study/AbCd1234"}, {"Authorization": "Bearer sesame"}
        self.assertIn("no studies or broadcasts", self.call("POST", "syncs", body, 400)["message"])
        self.assertEqual(self.lichess.requests, [])

        def outcome():
            path = "jobs/" + self.call("POST", "syncs", body, 202, **key)["id"]
            return self.until(lambda: self.call("GET", path, **key)["outcome"])

        self.assertEqual(outcome()["added"], 3)
        del self.study.chapters["chapter2"]
        self.assertEqual((outcome()["removed"], self.total()), (1, 2))
