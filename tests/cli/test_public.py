"""`serve --read-only` and `serve --public`: who may do what, sharing the sites, limits and the cache."""

from fake_sites import FakeLichess, chess_com_game
from serving import ServerTest
from support import CLASSICS, SMOTHERED

KEY = {"Authorization": "Bearer sesame"}


class OpenServerTest(ServerTest):
    mode = "--public"

    def start(self, *words):
        super().start(self.mode, "--token", "sesame", "--trust-proxy", *words)

    def account(self, user, games, months=1):
        self.site.others[user] = {
            f"{2000 + month // 12}/{month % 12 + 1:02}": [
                chess_com_game(each) for each in games[month::months]
            ]
            for month in range(months)
        }
        return "chess.com/" + user

    def ask(self, account, status=202, **headers):
        return self.call("POST", "syncs", {"account": account}, status, **headers)

    def fetch(self, account):
        self.assertEqual(self.ended(self.ask(account))["state"], "done")

    def search(self, *accounts, status=200, **options):
        return self.call("POST", "search", {"pattern": "", "in": list(accounts), **options}, status)

    def metric(self, name):
        lines = self.call("GET", "/metrics", **KEY).decode().splitlines()
        return next(float(line.split()[-1]) for line in lines if line.startswith("dejaboard_" + name + " "))

    def cached(self):
        return sorted(folder.name for folder in self.library.glob("visitors/*/chess.com/*"))

    def assert_nothing_can_be_changed(self):
        self.call("POST", "imports?collection=x", b"1. e4 *", 401)
        self.call("DELETE", "collections?name=classics", status=401)
        self.call("GET", "/metrics", status=401)
        self.assertEqual(
            [each["name"] for each in self.call("GET", "collections")["collections"]], ["classics"]
        )


class ReadOnly(OpenServerTest):
    mode = "--read-only"

    def test_anyone_searches_and_only_the_token_changes(self):
        self.output("import", CLASSICS)
        self.start()
        self.assertEqual(self.total(SMOTHERED), 1)
        self.assert_nothing_can_be_changed()
        self.ask("chess.com/ann", 401)
        self.call("GET", "jobs", status=401)
        self.call("POST", "/api/faster/game", {"username": "ann"}, 401)
        self.assertEqual(self.site.requests, [])
        self.call("DELETE", "collections?name=classics", **KEY)
        self.assertEqual(self.total(), 0)

    def test_any_page_may_embed_a_board_but_not_search(self):
        self.start()
        self.call("GET", "board.svg?board=Nf7", Origin="https://club.example")
        self.assertIn("max-age", self.response.headers["Cache-Control"])
        self.call("POST", "search", {"pattern": ""}, 403, Origin="https://club.example")


class Visitors(OpenServerTest):
    def test_an_account_is_searched_while_it_downloads_and_only_when_named(self):
        self.output("import", CLASSICS)
        self.start()
        self.assertEqual(self.search("chess.com/ann", status=404)["code"], "unknown_collection")
        job, release = self.start_held_sync()
        found = self.search("chess.com/Ann")
        self.assertEqual((found["total"], found["partial"]), (2, ["chess.com/ann"]))
        release.set()
        self.ended(job)
        found = self.search("chess.com/ann")
        self.assertEqual((found["total"], found.get("partial")), (3, None))
        self.assertEqual(self.search("chess.com/ann", "classics")["total"], 19)

        self.assertEqual(self.total(), 16)
        self.assertEqual(self.call("GET", "players?q=Ann&whole_words=true")["players"], [])
        self.assertEqual(self.call("GET", "jobs")["jobs"], [])
        self.call("GET", "games/" + found["hits"][0]["id"], status=404)
        self.call("GET", f"games/{found['hits'][0]['id']}?in=chess.com/ann")
        self.assert_nothing_can_be_changed()

    def test_a_game_of_two_named_accounts_counts_once(self):
        self.start()
        accounts = [self.account("bob", range(1, 31), 3), self.account("cleo", range(21, 41), 2)]
        for account in accounts:
            self.fetch(account)
        self.assertEqual(
            [self.search(*named)["total"] for named in ([accounts[0]], [accounts[1]], accounts)], [30, 20, 40]
        )

    def test_a_visitor_cancels_only_their_own_request(self):
        self.start()
        mine, release = self.start_held_sync()
        self.call("DELETE", "jobs/" + mine["id"], status=404, X_Forwarded_For="192.0.2.7")
        theirs = self.ask("chess.com/ann", X_Forwarded_For="192.0.2.7")
        self.call("DELETE", "jobs/" + theirs["id"], X_Forwarded_For="192.0.2.7")
        release.set()
        self.assertEqual([self.ended(job)["state"] for job in (mine, theirs)], ["done", "cancelled"])

    def test_a_visitor_who_asked_twice_stops_the_download_with_one_cancel(self):
        self.start()
        job, _ = self.start_held_sync()
        self.assertEqual(self.ask("chess.com/ann")["id"], job["id"])
        self.call("DELETE", "jobs/" + job["id"])
        self.until(lambda: self.metric("downloads") == 0)

    def test_a_key_tells_visitors_apart_wherever_they_are(self):
        self.start("--max-searches", "2")
        release = self.hold("2024/01")
        jobs = [self.ask("chess.com/ann", Dejaboard_Visitor=key) for key in "ab"]
        self.until(lambda: not self.site.faults["2024/01"])
        self.call("DELETE", "jobs/" + jobs[0]["id"], status=404, Dejaboard_Visitor="b")
        # This address has no requests left, which must not keep it from cancelling.
        self.call("DELETE", "jobs/" + jobs[0]["id"], Dejaboard_Visitor="a")
        self.assertEqual(self.call("GET", "jobs/" + jobs[1]["id"])["state"], "running")
        self.call("DELETE", "jobs/" + jobs[1]["id"], Dejaboard_Visitor="b", X_Forwarded_For="192.0.2.7")
        self.until(lambda: self.metric("downloads") == 0)
        release.set()

    def test_a_refresh_asks_the_site_and_an_unknown_account_is_not_kept(self):
        self.start()
        self.fetch("chess.com/ann")
        self.site.months["2024/03"].append(chess_com_game(4))
        self.assertEqual(self.ended(self.ask("chess.com/ann"))["outcome"]["added"], 1)
        self.assertTrue(self.ended(self.ask("chess.com/nobody"))["outcome"]["unknown_account"])
        self.assertEqual(self.cached(), ["ann"])

    def test_chessfinders_routes(self):
        self.start()
        download = self.call("POST", "/api/faster/game", {"username": "Ann"})["downloadId"]
        self.until(lambda: self.call("GET", "/api/faster/game?downloadId=" + download)["done"] == 3)
        board = "????????/????????/????????/????p???/????P???/????????/????????/????????"
        search = self.call(
            "POST", "/api/faster/board", {"username": "ann", "platform": "CHESS_DOT_COM", "board": board}
        )
        self.assertEqual(
            len(self.call("GET", "/api/faster/board?searchId=" + search["searchId"])["matched"]), 3
        )


class SharingTheSites(OpenServerTest):
    def test_a_small_account_passes_a_large_one_with_one_request_at_a_time(self):
        self.start()
        large, small = self.account("large", range(1, 61), 60), self.account("small", range(100, 102), 2)
        release = self.hold("large/games/2004/12")
        jobs = [self.ask(large)]
        self.until(lambda: not self.site.faults["large/games/2004/12"])
        jobs.append(self.ask(small))
        self.until(lambda: self.call("GET", "jobs/" + jobs[1]["id"])["progress"].get("place") == 1)
        self.assertFalse([route for route, _ in self.site.requests if "small" in route])
        # The large one cannot end while this is held, and nor can the small one if it has to wait for that.
        release_last = self.hold("large/games/2000/01")
        release.set()
        self.assertEqual(self.ended(jobs[1])["outcome"]["added"], 2)
        release_last.set()
        self.assertEqual(self.ended(jobs[0])["outcome"]["added"], 60)

    def test_more_accounts_than_run_at_once_all_arrive_complete(self):
        self.start("--max-downloads", "100")
        accounts = [self.account(f"user{each}", range(each, each + 12), 12) for each in range(1, 21)]
        jobs = [self.ask(account) for account in accounts]
        self.assertEqual([self.ended(job)["outcome"]["added"] for job in jobs], [12] * 20)
        self.assertEqual([self.search(account)["total"] for account in accounts], [12] * 20)

    def test_lichess_is_asked_in_batches(self):
        lichess = FakeLichess("ann")
        self.addCleanup(lichess.close)
        lichess.games = [
            {
                "id": f"g{each:07}",
                "createdAt": 1_600_000_000_000 + each // 3,
                "status": "resign",
                "variant": "standard",
                "winner": "white",
                "moves": "e4 e5",
                "players": {"white": {"user": {"name": "Ann"}}, "black": {"user": {"name": "Bob"}}},
            }
            for each in range(1234)
        ]
        self.environment["DEJABOARD_LICHESS_URL"] = lichess.url
        self.start()
        self.fetch("lichess/ann")
        self.assertEqual(self.search("lichess/ann")["total"], 1234)
        self.assertGreater(len([route for route, _ in lichess.requests if "/games/user/" in route]), 2)


class Limits(OpenServerTest):
    def assert_rejected_for_a_while(self, error, cause):
        self.assertIn(cause, error["message"])
        self.assertGreater(int(self.response.headers["Retry-After"]), 0)

    def test_searches_are_counted_by_the_address_that_the_proxy_saw(self):
        self.start("--max-searches", "1")
        self.search()
        self.assert_rejected_for_a_while(self.search(status=429), "a minute")
        self.call("POST", "search", {"pattern": ""}, 429, X_Forwarded_For="192.0.2.7, 127.0.0.1")
        self.call("POST", "search", {"pattern": ""}, X_Forwarded_For="192.0.2.7")
        self.call("POST", "search", {"pattern": ""}, **KEY)

    def test_without_trust_a_forwarded_address_is_ignored(self):
        ServerTest.start(self, "--public", "--max-searches", "1")
        self.search()
        self.call("POST", "search", {"pattern": ""}, 429, X_Forwarded_For="192.0.2.7")

    def test_refreshes_are_counted_apart_from_new_downloads(self):
        self.start("--max-downloads", "1")
        for _ in range(11):
            self.fetch("chess.com/ann")
        self.assert_rejected_for_a_while(self.ask("chess.com/ann", 429), "10 refreshes an hour")
        self.assert_rejected_for_a_while(self.ask("chess.com/bob", 429), "downloads an hour")

    def test_a_huge_mosaic_is_rejected(self):
        self.start()
        error = self.call("POST", "mosaics?size=1000x1000", b"1\t8/8/8/8/K/g/00ff\n", 400)
        self.assertEqual(error["field"], "size")

    def test_the_log_and_the_metrics_hold_no_pattern_name_or_token(self):
        log = self.folder / "access.log"
        self.start("--access-log", str(log))
        self.call("GET", "board.svg?board=Nf7", X_Forwarded_For="192.0.2.7", **KEY)
        self.call("GET", "games/Nf7?in=chess.com/ann", status=404)
        self.call("GET", "/Nf7", status=404)
        self.assertRegex(
            log.read_text(), r"^\S+Z 192\.0\.2\.7 GET /api/v1/board\.svg 200 [\d.]+ms\n.*games/\{id\} 404"
        )
        self.assertEqual(
            self.metric('requests_total{method="GET",route="/api/v1/board.svg",status="200"}'), 1
        )
        self.assertNotRegex(
            log.read_text() + self.call("GET", "/metrics", **KEY).decode(), r"Nf7|/ann|sesame"
        )
