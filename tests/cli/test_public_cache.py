"""A public site's cache of accounts: its limit, evictions and damage."""

import random

from fake_sites import chess_com_game
from support import CLASSICS
from test_public import KEY, OpenServerTest


class Room(OpenServerTest):
    def bulky(self, user, months):
        """An account whose games take about 100 kB a month, since their comments do not compress."""
        numbers = random.Random(user)
        self.site.others[user] = {}
        for month in range(months):
            game = chess_com_game(numbers.randrange(10**9))
            game["pgn"] = game["pgn"].replace("e5", "e5 {[%%noise %s]}" % numbers.randbytes(100_000).hex())
            self.site.others[user][f"{2000 + month}/01"] = [game]
        return "chess.com/" + user

    def disk_use(self):
        return sum(file.stat().st_size for file in self.library.glob("visitors/*/chess.com/**/*"))

    def test_the_least_recently_used_account_is_evicted_and_comes_back_when_asked_for(self):
        self.output("import", CLASSICS)
        self.start("--max-disk", "1400kB")
        first, second, third = (self.bulky(user, 3) for user in ("first", "second", "third"))
        for account in (first, second):
            self.fetch(account)
        for account in (second, first):
            self.search(account)
        self.fetch(third)
        self.assertEqual(self.cached(), ["first", "third"])
        self.search(second, status=404)
        self.fetch(second)
        self.assertEqual((self.search(second)["total"], self.total()), (3, 16))

    def test_an_account_stops_at_the_limit_and_keeps_its_newest_games(self):
        self.start("--max-disk", "900kB")
        large = self.bulky("large", 12)
        for _ in range(2):
            ended = self.ended(self.ask(large))
            self.assertEqual(ended["state"], "failed")
            self.assertIn("more games than this site has room for", ended["outcome"]["errors"][0])
            self.assertLessEqual(self.disk_use(), 900_000)
        found = self.search(large)
        self.assertEqual(found["partial"], [large])
        self.assertIn(found["total"], (3, 4))
        self.fetch(self.bulky("other", 3))

    def test_an_account_is_kept_until_its_first_search(self):
        self.start("--max-disk", "950kB")
        first, second = self.bulky("first", 3), self.bulky("second", 3)
        self.fetch(first)
        self.call("GET", "collections?in=" + first)
        self.assertIn("no room", self.ended(self.ask(second))["outcome"]["errors"][0])
        self.assertLessEqual(self.disk_use(), 950_000)
        self.assertEqual(self.search(first)["total"], 3)
        self.fetch(second)
        self.assertEqual((self.cached(), self.search(second)["total"]), (["second"], 3))

    def test_a_refresh_that_brings_nothing_does_not_keep_an_account(self):
        self.start("--max-disk", "950kB")
        first, second = self.bulky("first", 3), self.bulky("second", 3)
        self.fetch(first)
        self.search(first)
        self.fetch(first)
        self.fetch(second)
        self.assertEqual((self.cached(), self.search(second)["total"]), (["second"], 3))

    def test_an_account_that_is_downloading_is_not_evicted(self):
        self.start("--max-disk", "1100kB")
        first, second = self.bulky("first", 4), self.bulky("second", 4)
        release = self.hold("first/games/2000/01")
        jobs = [self.ask(first)]
        self.until(lambda: not self.site.faults["first/games/2000/01"])
        self.assertEqual(self.search(first)["total"], 3)
        jobs.append(self.ask(second))
        release.set()
        self.assertEqual(self.ended(jobs[1])["state"], "failed")
        self.assertGreaterEqual(self.search(first)["total"], 3)

    def test_a_search_stores_motif_indexes_for_the_owner_but_not_for_a_visitor(self):
        self.start()
        large = self.account("large", range(8192))
        self.fetch(large)
        before = self.disk_use()
        self.assertEqual(self.search(large, motif="smothered-mate")["searched"], 8192)
        self.assertEqual((self.disk_use(), list(self.library.glob("**/index/motifs"))), (before, []))
        self.output("sync", large)
        self.call("POST", "search", {"motif": "smothered-mate"}, **KEY)
        self.assertEqual(list(self.library.glob("**/index/motifs")), [self.library / "index/motifs"])

    def test_a_smaller_limit_applies_after_a_restart(self):
        self.start()
        self.fetch(self.bulky("first", 3))
        self.stop(self.server)
        self.start("--max-disk", "200kB")
        self.until(lambda: not self.cached())

    def test_a_kill_among_downloads_and_evictions_leaves_everything_valid(self):
        self.output("import", CLASSICS)
        accounts = []
        for requests in (9, 31, 58):
            accounts += [
                self.account(f"user{requests}-{each}", range(each, each + 10), 10) for each in range(1, 7)
            ]
            self.start("--max-disk", "1200kB")
            release = self.hold("archives")
            self.site.faults[""] = [self.site.answer] * requests + [lambda _: self.server.kill()]
            for account in accounts[-6:]:
                self.ask(account)
            release.set()
            self.server.wait(120)
            self.stop(self.server)
            self.site.faults.clear()
            self.output("check")
        self.start()
        for account in accounts:
            self.fetch(account)
            self.assertEqual(self.search(account)["total"], 10)
        self.assertEqual(self.total(), 16)


class Damage(OpenServerTest):
    def segments(self):
        return sorted(self.library.glob("visitors/*/chess.com/ann/**/*.seg"))

    def assert_is_fetched_again_unasked(self):
        self.until(lambda: self.metric("downloads") == 0)
        found = self.search("chess.com/ann")
        self.assertEqual((found["total"], found.get("partial")), (3, None))

    def test_an_account_with_a_ruined_or_missing_file_is_fetched_again(self):
        self.start()
        self.fetch("chess.com/ann")
        for damage in (
            lambda: self.segments()[0].write_bytes(b"damage"),
            lambda: self.segments()[0].unlink(),
            lambda: next(self.library.glob("visitors/*/chess.com/ann/catalogue.db")).write_bytes(b"damage"),
        ):
            self.stop(self.server)
            damage()
            self.start()
            self.assertEqual(self.search("chess.com/ann", status=404)["code"], "unknown_collection")
            self.assert_is_fetched_again_unasked()

    def damage_the_records(self):
        """Opening an account does not read its games' text, so only a later request finds this."""
        for segment in self.segments():
            with segment.open("r+b") as file:
                file.seek(file.read().rindex(b"\x28\xb5\x2f\xfd") + 20)  # inside the last zstd frame
                file.write(b"damage")

    def test_damage_that_a_request_finds_costs_only_that_account(self):
        self.start()
        bob = self.account("bob", range(10, 12))
        for account in (bob, "chess.com/ann"):
            self.fetch(account)
        game = f"games/{self.search('chess.com/ann')['hits'][0]['id']}?in=chess.com/ann&in={bob}"
        self.damage_the_records()
        self.site.requests.clear()
        self.assertIn("chess.com/ann were damaged", self.call("GET", game, status=404)["message"])
        self.assert_is_fetched_again_unasked()
        self.assertIn("1. e4 e5", self.call("GET", game)["pgn"])
        self.assertFalse([route for route, _ in self.site.requests if "bob" in route])

    def test_a_download_starts_over_if_what_it_has_stored_is_damaged(self):
        self.start()
        job, release = self.start_held_sync()
        game = f"games/{self.search('chess.com/ann')['hits'][0]['id']}?in=chess.com/ann"
        self.damage_the_records()
        self.call("GET", game, status=404)
        release.set()
        self.assertEqual(self.ended(job)["outcome"]["added"], 3)
        self.assertIn("1. e4 e5", self.call("GET", game)["pgn"])
