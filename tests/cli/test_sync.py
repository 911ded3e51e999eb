from fake_sites import FakeChessCom, FakeLichess, chess_com_game, silence, status, truncated_after
from support import CommandTest

PAGE = b"<!DOCTYPE html><html>Just a moment</html>"


def lichess_game(number, state="resign", moves="e4 e5"):
    players = {"white": {"user": {"name": "Ann"}}, "black": {"user": {"name": "Bob"}}}
    created = 1_600_000_000_000 + number // 2 * 1000
    return {
        "id": f"game{number:04}",
        "createdAt": created,
        "status": state,
        "players": players,
        "moves": moves,
    }


class SyncTest(CommandTest):
    def serve(self, site, variable):
        self.addCleanup(site.close)
        self.environment.update({variable: site.url, "DEJABOARD_RETRY_MS": "1", "DEJABOARD_TIMEOUT": "20"})
        return site

    def added(self, *words):
        return sum(report["added"] for report in self.objects("sync", "--json", *words))


class ChessCom(SyncTest):
    def setUp(self):
        super().setUp()
        self.site = self.serve(FakeChessCom("ann"), "DEJABOARD_CHESSCOM_URL")
        self.site.months = {
            f"2024/0{month}": [chess_com_game(month * 10 + i) for i in range(2)] for month in range(1, 5)
        }

    def test_any_spelling_of_the_account_is_one_collection(self):
        self.assertEqual(self.added("Chess.com/ANN"), 8)
        for spelling in [
            "https://www.chess.com/member/Ann?ref=1",
            "chess.com/de/member/ann/",
            "chess.com/stats/live/blitz/ann",
        ]:
            self.assertEqual(self.added(spelling), 0)
        self.assertEqual([each["name"] for each in self.objects("list", "--json")], ["chess.com/ann"])
        self.assertIn("chess.com/ann or lichess/ann", self.error("sync", "ann"))
        self.assertIn("has no username", self.error("sync", "chess.com/../x"))
        headers = self.site.requests[0][1]
        self.assertRegex(headers["User-Agent"], r"^Dejaboard/\d")
        self.assertEqual(headers["Accept-Encoding"], "gzip")

    def test_an_idle_sync_revalidates_two_months_and_downloads_no_games(self):
        self.added("chess.com/ann")
        self.site.requests, self.site.games_sent = [], 0
        self.assertEqual((self.added(), self.site.games_sent), (0, 0))
        self.assertEqual([route[-7:] for route, _ in self.site.requests], ["rchives", "2024/04", "2024/03"])

    def test_a_month_that_grew_is_fetched_even_long_after(self):
        self.added("chess.com/ann")
        self.site.months["2024/03"].append(chess_com_game(39))
        self.site.months.update({"2024/05": [], "2024/06": [], "2024/07": [chess_com_game(70)]})
        self.assertEqual(self.added(), 2)

    def test_a_failed_month_is_named_and_tried_again(self):
        for fault in [
            status(404, {"message": "An internal error"}),
            status(503),
            status(200, PAGE),
            status(200, {}),
            truncated_after(50),
        ]:
            self.site.faults = {"2024/01": [fault] * 10}
            self.assertIn("is missing 2024-01: ", self.error("sync", "chess.com/ann"))
            self.assertEqual(len(self.games()), 6)
            self.assertGreaterEqual(len(self.site.faults["2024/01"]), 6)
        self.site.faults = {}
        self.assertEqual(self.added(), 2)

    def test_a_month_that_is_gone_is_named_once_and_never_asked_for_again(self):
        self.site.faults = {"2024/01": [status(410)], "2024/04": [status(410)]}
        self.assertRegex(
            self.run_program("sync", "chess.com/ann").stderr, r"2024-04 are gone.*\n.*2024-01 are gone"
        )
        self.site.requests = []
        self.assertEqual((self.run_program("sync").stderr, len(self.games())), ("", 4))
        self.assertEqual([route[-7:] for route, _ in self.site.requests], ["rchives", "2024/03"])

    def test_temporary_failures_are_retried(self):
        self.site.faults = {
            "archives": [status(301, Location="/pub/player/ann/games/archives"), status(500)],
            "2024/02": [status(429, Retry_After=1), status(502, PAGE), truncated_after(50)],
        }
        done = self.run_program("sync", "chess.com/ann")
        self.assertIn("too many requests (HTTP 429); trying again in 1 s", done.stderr)
        self.assertEqual(len(self.games()), 8)

    def test_a_long_retry_after_stops_the_sync_and_keeps_what_came(self):
        self.site.faults = {"2024/02": [status(429, Retry_After=3600)]}
        self.assertRegex(self.error("sync", "chess.com/ann"), "missing 2024-01, 2024-02: .*pause of 3600 s")
        self.assertEqual(len(self.games()), 4)

    def test_a_silent_server_times_out(self):
        self.environment["DEJABOARD_TIMEOUT"] = "1"
        self.site.faults = {"archives": [silence] * 5}
        self.assertIn("timed out", self.error("sync", "chess.com/ann"))

    def test_each_rejection_has_a_plain_message(self):
        self.assertIn("no account named 'bob'", self.error("sync", "chess.com/bob"))
        for fault, words in [
            (status(403, PAGE), "DEJABOARD_CONTACT"),
            (status(200, PAGE), "web page"),
            (status(302, Location="/pub/player/ann/games/archives"), "redirects in a circle"),
        ]:
            self.site.faults = {"archives": [fault] * 10}
            self.assertIn(words, self.error("sync", "chess.com/ann"))
        self.site.faults, self.site.closed = {}, True
        self.assertIn("'ann' is closed", self.error("sync", "chess.com/ann"))
        self.site.close()
        self.assertIn("is the network up?", self.error("sync", "chess.com/ann"))
        self.assertEqual(self.objects("list", "--json"), [])

    def test_a_synced_game_and_its_downloaded_pgn_are_one(self):
        self.added("chess.com/ann")
        self.output("import", self.write("mine.pgn", chess_com_game(10)["pgn"]))
        hits = self.objects("find", "????????/" * 4 + "????P???" + "/????????" * 3, "--format", "json")
        (both,) = [hit for hit in hits if hit["collections"] == ["chess.com/ann", "mine"]]
        self.assertEqual(len(hits), 8)
        self.assertEqual(both["link"], "https://www.chess.com/analysis/game/live/10?tab=analysis&move=0")

    def test_removing_an_account_forgets_what_was_fetched(self):
        self.added("chess.com/ann")
        self.output("remove", "chess.com/ann")
        self.assertEqual(self.added("chess.com/ann"), 8)


class Lichess(SyncTest):
    def setUp(self):
        super().setUp()
        self.site = self.serve(FakeLichess("ann"), "DEJABOARD_LICHESS_URL")
        self.site.games = [lichess_game(number) for number in range(1200)]

    def test_only_new_games_are_downloaded(self):
        self.environment["LICHESS_TOKEN"] = "secret"
        self.assertEqual(self.added("https://lichess.org/@/Ann/all"), 1200)
        self.assertEqual(self.site.requests[0][1]["Authorization"], "Bearer secret")
        self.assertEqual((self.added(), self.site.games_sent), (0, 1200))
        self.site.games.append(lichess_game(2000))
        self.assertEqual((self.added(), self.site.games_sent), (1, 1201))

    def test_a_truncated_stream_is_resumed_for_as_long_as_it_makes_progress(self):
        self.site.faults = {
            "/ann": [truncated_after(9000 + 170 * i) for i in range(9)] + [status(503), status(429)]
        }
        (report,) = self.objects("sync", "lichess/ann", "--json")
        self.assertEqual((report["added"], report["duplicates"], report["skipped"]), (1200, 0, 0))

    def test_a_stream_that_stays_down_keeps_what_came_and_the_next_sync_finishes(self):
        self.site.faults = {"/ann": [truncated_after(9000)] + [status(503)] * 10}
        self.assertIn("Games of 2020-09-13 and before may be missing", self.error("sync", "lichess/ann"))
        kept = len(self.games())
        self.assertGreater(kept, 40)
        self.site.faults = {}
        self.assertEqual(self.added(), 1200 - kept)

    def test_the_newest_games_come_first_and_broken_syncs_leave_no_gap(self):
        self.site.games, later = self.site.games[:400], self.site.games[400:]
        for newest in (399, 799):
            self.site.faults = {"/ann": [truncated_after(9000)] + [status(503)] * 10}
            self.error("sync", "lichess/ann")
            stored = {game["url"][-4:] for game in self.games()}
            self.assertIn(f"{newest:04}", stored)
            self.assertNotIn(f"{newest - 200:04}", stored)
            self.site.games += later[newest - 399 :][:400]
        self.site.faults, self.site.games_sent = {}, 0
        self.assertEqual(self.added(), 1200 - len(stored))
        # Each of the two gaps repeats the games of its last millisecond.
        self.assertLessEqual(self.site.games_sent, 1200 - len(stored) + 4)
        self.assertEqual((len(self.games()), self.added()), (1200, 0))

    def test_aborted_games_are_neither_stored_nor_waited_for(self):
        self.site.games = [
            lichess_game(1),
            lichess_game(2, "aborted", ""),
            *(lichess_game(number, "started", "e4") for number in (3, 4)),
        ]
        self.assertEqual(self.added("lichess/ann"), 1)
        self.site.games[2:] = [lichess_game(number, "aborted", "e4") for number in (3, 4)]
        self.assertEqual(self.added(), 0)
        self.site.requests = []
        self.assertEqual((self.added(), len(self.games())), (0, 1))
        self.assertEqual([route for route, _ in self.site.requests], ["/api/games/user/ann"])

    def test_a_correspondence_game_that_finishes_late_is_caught(self):
        for rejections in [[], [status(404)] * 2]:
            self.site.games[3] = lichess_game(3, "started", "e4")
            self.site.faults = {"_ids": rejections}
            self.assertEqual((self.added("lichess/ann"), self.added()), (1199, 0))
            self.site.games[3] = lichess_game(3, "mate", "f3 e5 g4 Qh4#")
            self.assertEqual(self.added(), 1)
            self.assertEqual(self.output("find", "", "--mate", "--count"), "1\n")
            self.site.games_sent = 0
            self.assertEqual((self.added(), self.site.games_sent), (0, 0))
            self.output("remove", "lichess/ann")

    def test_each_rejection_has_a_plain_message(self):
        self.assertIn("no account named 'bob'", self.error("sync", "lichess/bob"))
        for fault, words in [
            (status(200, PAGE), "web page"),
            (status(401), "wants a token"),
            (status(404, PAGE), "has the account 'ann', but refused"),
        ]:
            self.site.faults = {"games/user/ann": [fault] * 10}
            self.assertIn(words, self.error("sync", "lichess/ann"))
        self.environment["LICHESS_TOKEN"] = "stale"
        self.site.faults = {"/ann": [status(401)]}
        self.assertIn("refused the token; check LICHESS_TOKEN", self.error("sync", "lichess/ann"))
        self.site.faults, self.site.closed = {}, True
        self.assertIn("'ann' is closed", self.error("sync", "lichess/ann"))
        self.assertEqual(self.objects("list", "--json"), [])

    def test_one_failing_account_does_not_stop_the_next(self):
        reports = self.objects("sync", "lichess/bob", "lichess/ann", "--json", status=2)
        self.assertEqual([report["added"] for report in reports], [0, 1200])
