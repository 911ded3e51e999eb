"""What a server's downloads share with the command's: complete accounts, the sites' pauses, and `partial`."""

import time

from fake_sites import FakeLichess, ended_after, lichess_game, status
from serving import ServerTest

YEAR_2012 = 1_330_000_000_000


class ServerSyncs(ServerTest):
    def ask(self, account):
        return self.call("POST", "syncs", {"account": account}, 202)

    def search(self, account):
        found = self.call("POST", "search", {"pattern": "", "in": [account]})
        return found["total"], found.get("partial", [])

    def start_public_with(self, games):
        lichess = FakeLichess("ann")
        self.addCleanup(lichess.close)
        lichess.games = games
        self.environment["DEJABOARD_LICHESS_URL"] = lichess.url
        self.start("--public")
        return lichess

    def test_a_visitor_gets_games_from_before_2013(self):
        self.start_public_with([lichess_game(number, since=YEAR_2012) for number in range(250)])
        self.ended(self.ask("lichess/ann"))
        self.assertEqual(self.search("lichess/ann"), (250, []))

    def test_a_visitor_gets_every_game_from_streams_that_end_early(self):
        lichess = self.start_public_with([lichess_game(number) for number in range(150)])
        lichess.faults = {"/ann": [ended_after(41)] * 20}
        self.ended(self.ask("lichess/ann"))
        self.assertEqual(self.search("lichess/ann"), (150, []))

    def test_a_cancel_does_not_end_the_pause_for_another_job_or_process(self):
        for mode in [], ["--public"]:
            self.site.requests, self.site.faults = [], {"archives": [status(429, Retry_After=200)]}
            self.environment["DEJABOARD_LIBRARY"] = str(self.folder / f"library{len(mode)}")
            for users in ["ann", "bob"], ["cleo"]:
                self.start(*mode)
                for user in users:
                    path = "jobs/" + self.ask("chess.com/" + user)["id"]
                    job = self.until(
                        lambda path=path: self.call("GET", path),
                        lambda seen: seen["outcome"] or seen["progress"]["waiting_for"],
                    )
                    self.assertIn("too many requests", job["progress"]["waiting_for"] or "")
                    self.call("DELETE", path)
                self.stop(self.server)
            self.assertEqual(len(self.site.requests), 1)

    def test_a_download_goes_on_when_the_pause_of_another_is_over(self):
        asked = []

        def timed(answer):
            return lambda request: (asked.append(time.time()), answer(request))

        self.site.faults = {"archives": [timed(status(429, Retry_After=1)), timed(self.site.answer)]}
        self.start("--public")
        job = self.ask("chess.com/bob")
        self.until(lambda: self.call("GET", "jobs/" + job["id"])["progress"]["waiting_for"])
        self.call("DELETE", "jobs/" + job["id"])
        self.output("sync", "chess.com/ann")
        self.assertEqual(len(self.games()), 3)
        self.assertGreater(asked[1] - asked[0], 0.99)

    def test_the_owner_is_told_of_an_account_that_the_command_left_partial(self):
        self.site.faults = {"2024/01": [status(404)]}
        self.error("sync", "chess.com/ann")
        self.start()
        for total, partial in (2, ["chess.com/ann"]), (3, []):
            self.assertEqual(self.search("chess.com/ann"), (total, partial))
            self.assertEqual(self.call("GET", "collections")["collections"][0]["partial"], bool(partial))
            self.ended(self.ask("chess.com/ann"))

    def test_a_cancelled_download_stays_partial_after_a_restart(self):
        for mode in [], ["--public"]:
            self.environment["DEJABOARD_LIBRARY"] = str(self.folder / f"library{len(mode)}")
            self.start(*mode)
            job, release = self.start_held_sync()
            self.call("DELETE", "jobs/" + job["id"])
            self.stop(self.server)
            release.set()
            self.start(*mode)
            self.assertEqual(self.search("chess.com/ann"), (2, ["chess.com/ann"]))
