"""Runs `dejaboard serve` beside a fake chess.com whose months can be held back."""

import http.client
import json
import signal
import subprocess
import threading
import time

from fake_sites import FakeChessCom, chess_com_game
from support import THREADS, CommandTest


class ServerProcess(subprocess.Popen):
    """Remembers whether the test killed it on purpose."""

    expected_status = 0

    def kill(self):
        self.expected_status = -signal.SIGKILL
        super().kill()


class ServerTest(CommandTest):
    def setUp(self):
        super().setUp()
        self.site = FakeChessCom("ann")
        self.addCleanup(self.site.close)
        self.site.months = {f"2024/0{month}": [chess_com_game(month)] for month in (1, 2, 3)}
        self.environment.update(
            DEJABOARD_CHESSCOM_URL=self.site.url, DEJABOARD_RETRY_MS="1", DEJABOARD_TOKEN=""
        )

    def start(self, *words):
        self.server = server = ServerProcess(
            [*self.wrapper, self.program, "serve", "--port", "0", *THREADS, *words],
            stdout=subprocess.PIPE,
            stderr=subprocess.PIPE,
            env=self.environment,
            text=True,
        )
        self.addCleanup(self.stop, server)
        line = server.stdout.readline()
        self.assertRegex(line, r"^listening on http://[\d.]+:\d+\n$")
        self.port = int(line.rsplit(":", 1)[1])

    def stop(self, server):
        """Fails unless the server exits with status 0, or dies of the test's own `kill()`."""
        if server.poll() is None:
            server.terminate()
        errors = server.communicate(timeout=120)[1] if not server.stderr.closed else ""
        self.assertEqual(server.returncode, server.expected_status, errors)
        # A killed server has no exit status in which a sanitizer could report.
        self.assertNotRegex(errors, r"(WARNING|ERROR): \w+Sanitizer")

    def connect(self):
        return http.client.HTTPConnection("127.0.0.1", self.port, timeout=120)

    def call(self, method, path, body=None, status=200, raw=False, **headers):
        connection = self.connect()
        connection.request(
            method,
            path if path.startswith("/") else "/api/v1/" + path,
            json.dumps(body) if isinstance(body, dict) else body,
            {name.replace("_", "-"): value for name, value in headers.items()},
        )
        self.response = connection.getresponse()
        data = self.response.read()
        connection.close()
        self.assertIn(self.response.status, status if isinstance(status, tuple) else [status], data[:500])
        return json.loads(data) if data.startswith(b"{") and not raw else data

    def until(self, poll, holds=bool):
        for _ in range(6000):
            if holds(seen := poll()):
                return seen
            time.sleep(0.02)
        self.fail(f"it stayed {seen}")

    def ended(self, job):
        return self.until(lambda: self.call("GET", "jobs/" + job["id"]), lambda seen: seen["outcome"])

    def total(self, pattern=""):
        return self.call("POST", "search", {"pattern": pattern})["total"]

    def hold(self, month):
        """The month's next answer waits until the event that this returns is set."""
        release = threading.Event()
        self.addCleanup(release.set)
        self.site.faults[month] = [lambda request: (release.wait(), self.site.answer(request))]
        return release

    def start_held_sync(self):
        release = self.hold("2024/01")
        job = self.call("POST", "syncs", {"account": "chess.com/Ann"}, 202)
        self.until(lambda: not self.site.faults["2024/01"])
        return job, release
