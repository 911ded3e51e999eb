"""Searches that would take far too long."""

import itertools
import json
import socket
from pathlib import Path

from serving import ServerTest
from support import CLASSICS

# Each zone holds almost anywhere, and the last two terms never hold together, so no work is spared.
ZONES = [f"[^{''.join(pieces)}]@d4:e5" for pieces in itertools.combinations("KQRBNPkqrbnp", 3)][:120]
SLOW = {"pattern": " ".join([*ZONES, "!0@d4:e5", "0@d4:d5"]), "shift": True, "flip": True, "mirror": True}
SLOW_WORDS = [SLOW["pattern"], "--shift", "--flip", "--mirror"]


class Stopping(ServerTest):
    def setUp(self):
        super().setUp()
        games = "".join(
            CLASSICS.read_text().replace('[Round "?"]', "").replace("[White ", f'[Round "{number}"]\n[White ')
            for number in range(400)
        )
        self.run_program("import", self.write("many.pgn", games))

    def send_slow_search(self):
        body = json.dumps({**SLOW, "advice": True})
        client = socket.create_connection(("127.0.0.1", self.port), timeout=120)
        self.addCleanup(client.close)
        client.sendall(f"POST /api/v1/search HTTP/1.0\r\nContent-Length: {len(body)}\r\n\r\n{body}".encode())
        return client

    def answer_to(self, client):
        with client.makefile() as answer:
            return answer.read()

    def test_the_command_gives_up_at_its_timeout(self):
        self.assertIn("given up after 0.05 s", self.error("find", *SLOW_WORDS, "--timeout", "0.05"))
        self.assertEqual(self.output("find", "", "--count", "--timeout", "600"), "6400\n")
        for bad in ("0", "-1", "soon", "nan", "1e99"):
            self.assertIn(f"--timeout: '{bad}' is not", self.error("find", "", f"--timeout={bad}"))
        self.assertIn("--search-timeout: 'x' is not", self.error("serve", "--search-timeout", "x"))

    def test_the_server_gives_up_at_the_earlier_of_its_own_limit_and_the_request_s(self):
        self.start("--search-timeout", "0.1")
        for asked, allowed in ((None, 0.1), (600, 0.1), (0.05, 0.05)):
            error = self.call("POST", "search", {**SLOW, "timeout": asked}, 503)
            self.assertEqual(error["code"], "timed_out")
            self.assertIn(f"after {allowed} s", error["message"])

    def test_searches_end_when_their_clients_leave_whether_running_or_waiting(self):
        self.start("--search-timeout", "1000")
        clients = [self.send_slow_search() for _ in range(12)]
        for client in clients:
            # The server cannot tell this from a close, and here its answer can still be read.
            client.shutdown(socket.SHUT_WR)
        for client in clients:
            self.assertIn('"code":"cancelled"', self.answer_to(client))
        self.assertEqual(self.total(), 6400)

    def test_sigterm_ends_a_running_search(self):
        self.start("--search-timeout", "1000")

        def ticks():
            return int(Path(f"/proc/{self.server.pid}/stat").read_text().split()[13])

        idle = ticks()
        # They share the cores, so none is near its end when the signal comes.
        clients = [self.send_slow_search() for _ in range(4)]
        self.until(ticks, lambda now: now > idle + 20)
        self.stop(self.server)
        self.assertEqual(self.server.returncode, 0)
        for client in clients:
            self.assertNotIn('"total"', self.answer_to(client))
