import random
import shutil
import sqlite3
import ssl
import subprocess
from contextlib import closing

from fake_sites import (
    FakeChessCom,
    FakeLichess,
    chess_com_game,
    ended_after,
    lichess_game,
    silence,
    status,
    truncated_after,
)
from support import ROOT, CommandTest

PAGE = b"<!DOCTYPE html><html>Just a moment</html>"


class SyncTest(CommandTest):
    def serve(self, site, variable):
        self.addCleanup(site.close)
        self.environment.update({variable: site.url, "DEJABOARD_RETRY_MS": "1", "DEJABOARD_TIMEOUT": "20"})
        return site

    def added(self, *words):
        return sum(report["added"] for report in self.objects("sync", "--json", *words))

    def partial(self):
        return [each["name"] for each in self.objects("list", "--json") if each["partial"]]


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

    def test_a_pause_that_the_site_asked_for_holds_for_the_next_process(self):
        self.site.faults = {"archives": [status(429, Retry_After=3600)]}
        self.error("sync", "chess.com/ann")
        self.assertRegex(self.error("sync", "chess.com/bob"), r"a pause, of which 3\d\d\d s are left")
        self.assertEqual(len(self.site.requests), 1)
        self.serve(FakeLichess("ann"), "DEJABOARD_LICHESS_URL").games = [lichess_game(1)]
        self.assertEqual(self.added("lichess/ann"), 1)

    def test_an_account_is_partial_until_a_sync_has_fetched_every_month(self):
        self.site.faults = {"2024/02": [status(404)]}
        self.error("sync", "chess.com/ann")
        self.output("import", self.write("club.pgn", "1. d4 *"))
        self.assertEqual(self.partial(), ["chess.com/ann"])
        self.assertRegex(self.output("list"), r"^chess.com/ann .*B  partial\nclub .*B\n$")
        self.assertIn("chess.com/ann is only partly downloaded", self.run_program("find", "Pd4").stderr)
        self.assertEqual(self.run_program("find", "Pd4", "--in", "club").stderr, "")
        self.assertEqual((self.added(), self.partial()), (2, []))
        self.assertEqual(self.run_program("find", "Pd4").stderr, "")

    def test_a_failed_sync_makes_an_account_partial_only_if_a_month_is_missing(self):
        self.added("chess.com/ann")
        for failing, partial in [("archives", []), ("2024/05", ["chess.com/ann"])]:
            self.site.months["2024/05"] = []
            self.site.faults = {failing: [status(503)] * 4}
            self.error("sync")
            self.assertEqual(self.partial(), partial)

    def test_a_daily_game_keeps_its_time_control(self):
        games = [{**chess_com_game(number), "time_control": "1/259200"} for number in (1, 2)]
        games[1]["pgn"] = '[TimeControl "-"]\n' + games[1]["pgn"]
        self.site.months = {"2024/01": games}
        self.added("chess.com/ann")
        hits = self.objects("find", "Pe4", "--speed", "correspondence", "--format", "json")
        self.assertEqual([hit["time_control"] for hit in hits], ["1/259200"] * 2)
        self.assertEqual(self.output("export").count('[TimeControl "1/259200"]'), 2)

    def test_the_certificates_that_the_environment_names_are_trusted(self):
        folder = self.folder / "authorities"
        folder.mkdir()
        key, certificate = self.folder / "key.pem", folder / "site.pem"
        new = "req -x509 -newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes -subj /CN=site -addext subjectAltName=IP:127.0.0.1"
        for words in [*new.split(), "-keyout", key, "-out", certificate], ["rehash", folder]:
            subprocess.run(["openssl", *words], check=True, capture_output=True)
        tls = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
        tls.load_cert_chain(certificate, key)
        self.serve(FakeChessCom("ann", tls), "DEJABOARD_CHESSCOM_URL").months = self.site.months

        def trust(file="", directories=""):
            self.environment.update(SSL_CERT_FILE=str(file), SSL_CERT_DIR=directories)

        trust(file=certificate)
        self.assertEqual(self.added("chess.com/ann"), 8)
        trust(directories=f"{self.folder}:{folder}")
        self.assertEqual(self.added(), 0)
        trust(file=self.folder / "absent.pem")
        self.assertRegex(self.error("sync"), "cannot read the trusted certificates in .*absent.pem")
        trust()
        self.assertIn("its certificate is not trusted", self.error("sync"))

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

    def test_streams_that_end_early_without_a_sign_lose_no_game(self):
        chance = random.Random(1)
        self.site.games, later = self.site.games[:60], self.site.games[60:120]
        # The first three end between the two games of one millisecond.
        for lengths in (
            [59],
            [1],
            [59, 1, 0, 1],
            [0, 1, 20, 0, 1, 0, 1],
            [chance.randint(3, 9) for _ in range(60)],
        ):
            self.site.faults = {"/ann": list(map(ended_after, lengths))}
            self.assertEqual((self.added("lichess/ann"), self.partial()), (60, []), lengths)
            self.output("remove", "lichess/ann")
        self.added("lichess/ann")
        self.site.games += later
        self.site.faults = {"/ann": [ended_after(25)] * 20}
        self.assertEqual(self.added(), 60)

    def test_a_site_that_holds_back_older_games_leaves_the_account_partial(self):
        self.site.games = self.site.games[:60]
        for rest in 0, 1:
            self.site.faults = {"/ann": [ended_after(20)] + [ended_after(rest)] * 20}
            self.assertRegex(self.error("sync", "lichess/ann"), "ended early. Games of .* may be missing")
            self.assertEqual((len(self.games()), self.partial()), (20, ["lichess/ann"]))
            self.site.faults = {}
            self.assertEqual((self.added(), self.partial()), (40, []))
            self.output("remove", "lichess/ann")

    def test_games_that_finished_late_all_arrive_though_the_answer_ends_early(self):
        self.site.games = [lichess_game(number, "started") for number in range(5)]
        self.assertEqual(self.added("lichess/ann"), 0)
        self.site.games = [lichess_game(number) for number in range(4)]
        self.site.faults = {"_ids": [ended_after(2)] * 9}
        self.assertEqual(self.added(), 4)

    def test_a_correspondence_game_keeps_its_time_control(self):
        self.site.games = [
            {**lichess_game(0), "speed": "correspondence", "daysPerTurn": 3},
            {**lichess_game(2), "daysPerTurn": 3, "pgn": '[TimeControl "-"]\n\n1. e4 e5 1/2-1/2'},
            {**lichess_game(4), "speed": "correspondence"},
        ]
        self.added("lichess/ann")
        hits = self.objects("find", "Pe4", "--speed", "correspondence", "--format", "json")
        self.assertEqual([hit["time_control"] for hit in hits], [None, "1/259200", "1/259200"])
        self.assertEqual(self.output("export").count('[TimeControl "1/259200"]'), 2)

    def test_a_hit_in_a_chapter_links_to_the_chapter_and_not_to_its_game(self):
        self.site.games = [lichess_game(0)]
        self.added("lichess/ann")
        game, chapter = "https://lichess.org/game0000", "https://lichess.org/study/aaaaaaaa/bbbbbbbb"
        for tags in f'[Site "{game}"]\n[ChapterURL "{chapter}"]', f'[Site "{chapter}"]':
            for options in [], ["--lean"]:
                study = self.write("study.pgn", f'[White "Ann"]\n[Black "Bob"]\n{tags}\n\n1. e4 c5 *')
                self.output("import", study, *options)
                hits = [self.objects("find", piece, "--format", "json")[0] for piece in ("pc5", "pe5")]
                self.assertEqual(
                    [(hit["url"], hit["link"]) for hit in hits],
                    [(chapter, chapter + "#2"), (game, game + "#2")],
                )
                self.assertIn(chapter + "#2", self.output("find", "pc5"))
                self.assertIn(tags.split("\n")[0], self.output("export", "--in", "study"))
                self.output("remove", "study")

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


class EarlierFormats(SyncTest):
    def open(self, version, changes):
        """Opens a released library, whose one account is `chess.com/ann` with the id 2, after some SQL."""
        shutil.rmtree(self.library, ignore_errors=True)
        shutil.copytree(ROOT / f"tests/released/{version}/library", self.library)
        with closing(sqlite3.connect(self.library / "catalogue.db")) as catalogue:
            catalogue.executescript(changes)

    def as_lichess(self, since, missing):
        return f"""UPDATE collections SET name = 'lichess/ann' WHERE id = 2;
            INSERT INTO sync_state VALUES (2, 'since', '{since}'), (2, 'missing', '{missing}');"""

    def test_an_account_is_partial_after_a_known_gap_or_an_unfinished_job(self):
        def jobs(*states):
            rows = ", ".join(f"('{state}', 1, 'chess.com/ann', {state})" for state in states)
            return f"INSERT INTO jobs (id, kind, collection, state) VALUES {rows};"

        done, failed, cancelled = 2, 3, 4
        for version in 1, 2:
            for changes, partial in [
                (f"UPDATE jobs SET state = {failed};", []),
                (jobs(failed, done), []),
                (jobs(done, cancelled), ["chess.com/ann"]),
                (self.as_lichess(9, ""), []),
                (self.as_lichess(9, "0:5 "), ["lichess/ann"]),
            ]:
                self.open(version, changes)
                self.assertEqual(self.partial(), partial, changes)

    def test_the_next_sync_fills_the_gaps_that_a_stream_left_without_a_sign(self):
        site = self.serve(FakeLichess("ann"), "DEJABOARD_LICHESS_URL")
        site.games = [lichess_game(number) for number in range(30)]
        for version in 1, 2:
            self.open(version, self.as_lichess(site.games[19]["createdAt"] + 1, ""))
            self.assertEqual((self.added(), self.partial()), (30, []))
            site.games_sent = 0
            self.assertEqual((self.added(), site.games_sent), (0, 0))
