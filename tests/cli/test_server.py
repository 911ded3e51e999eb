import fcntl
import gzip
import os
import socket
import subprocess
import unittest

from fake_sites import chess_com_game, status
from serving import ServerTest
from support import CLASSICS, HAS_APP, SMOTHERED

ANYTHING = "/".join(["????????"] * 8)


class Api(ServerTest):
    def test_a_search_answers_as_the_command_does_and_sees_its_changes(self):
        self.start()
        self.assertEqual(self.total(), 0)
        self.assertFalse(self.library.exists())
        self.run_program("import", CLASSICS)
        for body, words in [
            ({"pattern": SMOTHERED}, [SMOTHERED]),
            (
                {"pattern": "Pe4", "in": "classics", "offset": 2, "limit": 3},
                ["Pe4", "--offset=2", "--limit=3"],
            ),
            ({"pattern": "Nd7 kb8 rd8", "near": True, "flip": False}, ["Nd7 kb8 rd8", "--near"]),
            (
                {"pattern": "Pe4", "then": ["-e4", "Kg1"], "until": 1900},
                ["Pe4", "--then=-e4", "--then=Kg1", "--until=1900"],
            ),
        ]:
            self.assertEqual(
                self.call("POST", "search", body)["hits"], self.objects("find", *words, "--format=json")
            )
        self.run_program("remove", "classics")
        self.assertEqual(self.total(), 0)

    def test_bad_requests_name_their_fault(self):
        self.start()
        for method, path, body, code, named in [
            ("POST", "search", "{", 400, "not JSON"),
            ("POST", "search", "[" * 100_000, 400, "levels deep"),
            ("POST", "search", {"pattern": "", "nearr": True}, 400, "nearr"),
            ("POST", "search", {"pattern": "", "flip": "yes"}, 400, "true or false"),
            ("POST", "search", {"pattern": "", "limit": 1001}, 400, "up to 1000"),
            ("POST", "search", {"pattern": "", "limit": -1}, 400, "limit"),
            ("POST", "search", {"pattern": "x" * 300_000}, 413, "256,000 bytes"),
            ("POST", "syncs", {"account": "chess.com/../admin"}, 400, "username"),
            ("POST", "syncs", {"account": "ann", "url": "x"}, 400, "'url'"),
            ("POST", "imports", b"1. e4 *", 400, "collection"),
            ("POST", "convert", {"board": "Ke1", "to": "fen"}, 400, "a8"),
            ("GET", "board.svg?board=%3Cscript%3E%FF", None, 400, "symbol"),
            ("GET", "search", None, 405, "POST"),
            ("GET", "/../../etc/passwd", None, 404, "nothing"),
            ("DELETE", "collections?name=none", None, 404, "none"),
        ]:
            with self.subTest(path=path, named=named):
                self.assertIn(named, self.call(method, path, body, code)["message"])

    def test_an_error_names_its_field_as_json_does_and_the_command_as_an_option(self):
        self.start()
        cause = "'high' is not a whole number of 0 or more"
        self.assertEqual(
            self.call("POST", "search", {"pattern": "", "min_elo": "high"}, 400),
            {
                "code": "bad_request",
                "message": f"min_elo: {cause}",
                "field": "min_elo",
                "parts": [{"field": "min_elo"}, {"text": ": "}, {"text": cause}],
            },
        )
        self.assertEqual(self.error("find", "", "--min-elo", "high"), f"dejaboard: --min-elo: {cause}\n")
        for path, body, field in [
            ("search", {"pattern": "Zf3"}, "pattern"),
            ("search", {"pattern": "Nf3", "near": True, "count": True}, "near"),
            ("convert", {"board": "Nf3", "qr": "xyz"}, "qr"),
            ("syncs", {"account": "ann"}, "account"),
            ("mosaics?size=big", b"8/8/8/8/K/g/00ff", "size"),
            ("search", "{", None),
        ]:
            self.assertEqual(self.call("POST", path, body, 400)["field"], field)

    def test_it_sees_changes_through_a_read_only_mount(self):
        mount = [
            "unshare",
            "--map-root-user",
            "--mount",
            "sh",
            "-c",
            'mount --bind -o ro "$0" "$0" && exec "$@"',
            self.library,
        ]
        self.run_program("import", CLASSICS, "--as", "club")
        if subprocess.run([*mount, "true"], capture_output=True).returncode != 0:
            raise unittest.SkipTest("this user may not mount")
        # An old catalogue is trusted for as long as it stays the same.
        os.utime(self.library / "catalogue.db", (0, 0))
        self.wrapper = mount
        self.start()
        self.assertIn("Read-only", self.error("remove", "club"))
        self.wrapper = ()
        self.assertEqual(self.total(), 16)
        for number in range(1, 4):
            # Each of these is merged with the segment that the server has seen.
            self.run_program("import", self.write("more.pgn", f'[Round "{number}"] 1. a3 *'), "--as", "club")
            self.assertEqual(self.call("POST", "search", {"pattern": "", "in": "club"})["total"], 16 + number)
        self.run_program("remove", "club")
        self.assertEqual(self.call("GET", "collections"), {"collections": []})

    def test_idle_connections_do_not_stall_it(self):
        self.start()
        for number in range(200):
            idle = socket.create_connection(("127.0.0.1", self.port))
            self.addCleanup(idle.close)
            idle.sendall(b"GET /api/v1/hea"[: number % 16])
        self.assertEqual(self.total(), 0)
        self.stop(self.server)


class Jobs(ServerTest):
    def test_an_upload_is_imported_and_leaves_no_file(self):
        self.start("--max-upload", "1")
        packed = gzip.compress(CLASSICS.read_bytes() + b"\n1. e5 *\n")
        job = self.ended(
            self.call(
                "POST", "imports?collection=../up%20load&name=a.gz", iter([packed[:99], packed[99:]]), 202
            )
        )
        self.assertEqual(
            (job["state"], job["outcome"]["added"], job["outcome"]["truncated"]), ("done", 17, 1)
        )
        self.assertRegex(job["outcome"]["warnings"][0], r"^a\.gz:\d+: ")
        self.call("POST", "imports?collection=big", b" " * 1_000_001, 413)
        self.call("POST", "imports?collection=big", iter([b" " * 600_000] * 2), 413)
        self.assertEqual(
            self.ended(self.call("POST", "imports?collection=junk", b"hello", 202))["state"], "failed"
        )
        self.assertEqual([each["name"] for each in self.objects("list", "--json")], ["../up load"])
        self.until(lambda: not list((self.library / "uploads").iterdir()))

    def test_an_upload_without_a_collection_is_named_after_its_file(self):
        self.start()
        self.assertEqual(self.call("POST", "imports?name=club.pgn.gz", b"1. e4 *", 202)["collection"], "club")

    def test_searches_and_imports_go_on_during_a_sync_that_was_asked_for_twice(self):
        self.start()
        job, release = self.start_held_sync()
        self.assertEqual(self.call("POST", "syncs", {"account": "chess.com/ann"}, 202)["id"], job["id"])
        self.assertEqual(self.total(), 2)
        self.ended(self.call("POST", "imports?collection=classics", CLASSICS.read_bytes(), 202))
        self.assertEqual(self.output("find", "", "--count"), "18\n")
        release.set()
        self.assertEqual(self.ended(job)["outcome"]["added"], 3)

    def test_a_job_survives_a_stop_and_a_kill(self):
        for ending in ("terminate", "kill"):
            self.start()
            job, _ = self.start_held_sync()
            getattr(self.server, ending)()
            self.stop(self.server)
            self.start()
            ended = self.ended(job)
            self.assertEqual((ended["state"], ended["outcome"]["added"], self.total()), ("done", 3, 3))
            self.call("DELETE", "collections?name=chess.com/ann")
            self.stop(self.server)

    def test_cancelling_keeps_what_has_come_and_the_queue_has_a_limit(self):
        self.start()
        running, _ = self.start_held_sync()
        queued = [self.call("POST", "syncs", {"account": f"chess.com/u{n}"}, 202) for n in range(63)]
        self.assertEqual(self.call("POST", "syncs", {"account": "chess.com/more"}, 429)["code"], "queue_full")
        for job in (queued[0], running):
            self.call("DELETE", "jobs/" + job["id"])
            self.assertEqual(self.ended(job)["state"], "cancelled")
        self.assertEqual((self.ended(queued[1])["state"], self.total()), ("failed", 2))
        self.assertEqual(self.ended(running)["outcome"]["added"], 2)

    def test_an_upload_that_is_cancelled_before_it_is_published_adds_nothing(self):
        self.run_program("import", "-", "--as", "first", stdin=b"1. a3 *")
        self.start()
        with (self.library / "write.lock").open() as lock:
            fcntl.flock(lock, fcntl.LOCK_EX)
            job = self.call("POST", "imports?collection=late", CLASSICS.read_bytes(), 202)
            self.until(lambda: self.call("GET", "jobs/" + job["id"])["progress"]["waiting_for"])
            self.call("DELETE", "jobs/" + job["id"])
        ended = self.ended(job)
        self.assertEqual((ended["state"], ended["outcome"]["added"], self.total()), ("cancelled", 0, 1))

    def test_an_upload_is_cancelled_by_its_key_or_found_to_be_done(self):
        self.start()
        self.call("DELETE", "jobs/early", status=404)
        error = self.call("POST", "imports?collection=a", b"1. e4 *", 503, Dejaboard_Upload="early")
        self.assertEqual((error["code"], self.call("GET", "jobs")["jobs"]), ("cancelled", []))
        job = self.ended(self.call("POST", "imports?collection=a", b"1. d4 *", 202, Dejaboard_Upload="late"))
        self.assertEqual((self.call("DELETE", "jobs/late"), self.total()), (job, 1))


class Guards(ServerTest):
    def test_foreign_hosts_and_origins_are_refused(self):
        self.start("--allow-origin", "https://friend.example", "--allow-host", "chess.example")
        for host in ("localhost:1", "[::1]", "chess.example"):
            self.call("GET", "collections", Host=host)
        for host in ("other.example", "localhost.other.example", "127.0.0.1.other.example:80"):
            self.call("GET", "/" if HAS_APP else "health", status=403, Host=host)
        for origin in ("https://other.example", "null", "http://127.0.0.1:1"):
            self.call("POST", "syncs", {"account": "chess.com/ann"}, 403, Origin=origin)
            self.assertIsNone(self.response.getheader("Access-Control-Allow-Origin"))
        self.assertEqual(self.call("GET", "jobs", Origin=f"http://127.0.0.1:{self.port}"), {"jobs": []})
        self.call("OPTIONS", "/api/faster/game", status=204, Origin="https://friend.example")
        self.assertEqual(self.response.getheader("Access-Control-Allow-Origin"), "https://friend.example")
        self.call("GET", "/", status=200 if HAS_APP else 404)
        self.assertIn("default-src 'none'", self.response.getheader("Content-Security-Policy"))

    def test_another_address_needs_a_token(self):
        self.assertIn("--token", self.error("serve", "--host", "0.0.0.0", "--port", "0"))
        self.start("--token", "sesame")
        for path in ("collections", "board.svg?board=Ke1", "/api/faster/game?downloadId=1"):
            self.call("GET", path, status=401)
            self.call("GET", path, status=401, Authorization="Bearer sesamesesame")
        self.call("GET", "collections", Authorization="Bearer sesame")
        self.assertIn("in use", self.error("serve", "--port", self.port))


class Chessfinder(ServerTest):
    def setUp(self):
        super().setUp()
        self.start()

    def download(self):
        started = self.call("POST", "/api/faster/game", {"username": "Ann", "platform": "CHESS_DOT_COM"})
        self.assertRegex(started["downloadId"], "^[0-9a-f]{64}$")

        def look():
            return self.call("GET", "/api/faster/game?downloadId=" + started["downloadId"])

        return self.until(look, lambda seen: seen["done"] == seen["total"] > 0)

    def search(self, board):
        posted = self.call(
            "POST", "/api/faster/board", {"username": "ANN", "platform": "CHESS_DOT_COM", "board": board}
        )
        return self.call("GET", "/api/faster/board?searchId=" + posted["searchId"])

    def test_a_client_downloads_and_searches(self):
        self.site.faults["2024/01"] = [status(404)]
        first = self.download()
        self.assertEqual([first[name] for name in ("succeed", "failed", "pending", "total")], [2, 1, 0, 3])
        self.assertRegex(first["startAt"], r"^\d{4}-\d\d-\d\dT\d\d:\d\d:\d\dZ$")
        self.assertEqual([self.download()["failed"] for _ in range(2)], [0, 0])

        found = self.search(ANYTHING[:-8] + "RNBQKBNR")
        self.assertEqual(sorted(found["matched"]), [chess_com_game(month)["url"] for month in (1, 2, 3)])
        self.assertEqual((found["examined"], found["total"], found["status"]), (3, 3, "SEARCHED_ALL"))
        self.assertIsNone(self.search(ANYTHING[:-8] + "o???????")["matched"])

    def test_only_more_than_a_thousand_matches_are_partial(self):
        for count, expected in ((1000, "SEARCHED_ALL"), (1001, "SEARCHED_PARTIALLY")):
            self.site.months = {"2024/01": [chess_com_game(number + 1) for number in range(count)]}
            self.download()
            found = self.search(ANYTHING)
            self.assertEqual((len(found["matched"]), found["status"]), (1000, expected))

    def test_errors_have_the_original_codes(self):
        def code(method, path, body=None):
            return self.call(method, "/api/faster/" + path, body, 422)["code"]

        ann = {"username": "ann", "platform": "CHESS_DOT_COM", "board": ANYTHING}
        self.assertEqual(code("POST", "game", {"username": ""}), "INVALID_USERNAME")
        self.assertEqual(code("POST", "game", {"username": "nobody"}), "PROFILE_NOT_FOUND")
        self.site.faults["archives"] = [status(503)] * 4
        self.assertEqual(code("POST", "game", ann), "SERVICE_OVERLOADED")
        self.assertEqual(code("GET", "game?downloadId=1"), "DOWNLOAD_REQUEST_NOT_FOUND")
        self.assertEqual(code("POST", "board", "{"), "INVALID_USERNAME")
        self.assertEqual(code("POST", "board", {**ann, "board": "x" + ANYTHING[1:]}), "INVALID_SEARCH_BOARD")
        self.assertEqual(code("POST", "board", ann), "PROFILE_IS_NOT_CACHED")
        self.site.months = {}
        self.download()
        self.assertEqual(code("POST", "board", ann), "NO_GAME_AVAILABLE")
        self.assertEqual(code("GET", "board?searchId=1"), "SEARCH_RESULT_NOT_FOUND")
        self.call("GET", "/api/faster/board", status=400)
        self.call("POST", "/api/faster/game", "{", 400)
