"""Clients that send half a request or read no reply. Each has a loopback address of its own."""

import json
import os
import re
import resource
import select
import socket
import unittest
from pathlib import Path

from serving import ServerTest
from test_public import KEY

SLOW = "127.0.0.2"
HALF_A_HEAD = b"GET /api/v1/health HTTP/1.1\r\nHost: loc"
DOWNLOAD = json.dumps({"pattern": "", "format": "pgn"}).encode()


def head(length, *lines):
    first = ["POST /api/v1/search HTTP/1.1", "Host: localhost", f"Content-Length: {length}"]
    return "\r\n".join([*first, *lines, "", ""]).encode()


def having(event, connections):
    poll = select.poll()
    for connection in connections:
        poll.register(connection, event)
    return len(poll.poll(0))


def closed(connections):
    return having(select.POLLRDHUP, connections)


def status_of(connection):
    return int(connection.recv(12, socket.MSG_WAITALL)[-3:])


class ConnectionTest(ServerTest):
    def start(self, *words):
        most = resource.getrlimit(resource.RLIMIT_NOFILE)[1]
        resource.setrlimit(resource.RLIMIT_NOFILE, (most, most))
        super().start("--public", "--token", "sesame", *words)

    def send(self, data, source=SLOW):
        connection = socket.socket()
        self.addCleanup(connection.close)
        connection.setsockopt(socket.SOL_SOCKET, socket.SO_RCVBUF, 16_000)
        connection.bind((source, 0))
        connection.connect(("127.0.0.1", self.port))
        connection.sendall(data)
        return connection

    def download(self, *lines, **options):
        connection = self.send(head(len(DOWNLOAD), *lines) + DOWNLOAD, **options)
        return connection, status_of(connection)

    def import_long_games(self):
        """Their PGN is more than the system's buffers take."""
        games = "".join(f'[White "w{each}"] 1. e4 {{{"x" * 80_000}}} *\n' for each in range(70))
        self.output("import", "-", stdin=games.encode())


class HalfSentRequests(ConnectionTest):
    def test_one_address_cannot_fill_the_server(self):
        self.start()
        other = self.send(HALF_A_HEAD, "127.0.0.3")
        stalled = [self.send(HALF_A_HEAD) for _ in range(1000)]
        self.assertEqual(self.total(), 0)
        self.until(lambda: len(stalled) - closed(stalled) == 64)
        other.sendall(b"alhost\r\n\r\n")
        self.assertEqual(status_of(other), 200)

    def test_a_trickle_does_not_keep_a_request_open_but_the_token_does(self):
        self.start("--client-timeout", "0.2")
        operator = self.send(head(2, "Authorization: Bearer sesame") + b"{")
        stalled = [self.send(HALF_A_HEAD), self.send(head(200_000))]

        def trickle():
            for connection in stalled:
                try:
                    connection.sendall(b" ")
                except ConnectionError:
                    pass
            return closed(stalled) == 2

        self.until(trickle)
        operator.sendall(b"}")
        self.assertEqual(status_of(operator), 400)

    def test_behind_a_proxy_unfinished_bodies_count_for_the_visitor(self):
        self.start("--trust-proxy")
        pool = [self.send(b"", "127.0.0.1") for _ in range(100)]
        stalled = [self.send(head(10, "X-Forwarded-For: 192.0.2.7"), "127.0.0.1") for _ in range(140)]
        self.until(lambda: closed(stalled) == 12)
        self.call("GET", "health", status=429, X_Forwarded_For="192.0.2.7")
        self.call("GET", "health", X_Forwarded_For="192.0.2.7", **KEY)
        self.call("GET", "health", X_Forwarded_For="192.0.2.8")
        self.assertEqual(closed(pool), 0)
        for connection in stalled:
            connection.close()
        self.until(
            lambda: "status" in self.call("GET", "health", status=(200, 429), X_Forwarded_For="192.0.2.7")
        )

    def test_a_connection_serves_more_requests_than_may_be_open_at_once(self):
        self.start()
        connection = self.connect()
        self.addCleanup(connection.close)
        for _ in range(140):
            connection.request("GET", "/api/v1/health")
            self.assertIn(b'"ok"', connection.getresponse().read())


class UnreadReplies(ConnectionTest):
    def fill(self, *lines, **options):
        """Starts downloads until one is refused, and returns the others."""
        unread = []
        while (started := self.download(*lines, **options))[1] == 200:
            unread.append(started[0])
            self.assertLess(len(unread), 32)
        self.assertEqual(started[1], 429)
        self.assertGreater(len(unread), 6)
        return unread

    def test_they_are_limited_for_each_visitor_who_can_still_search(self):
        self.import_long_games()
        self.start("--trust-proxy", "--max-work", "1000")
        visitor = "X-Forwarded-For: 192.0.2.7"
        unread = self.fill(visitor)
        self.call("POST", "search", {"pattern": ""}, X_Forwarded_For="192.0.2.7")
        self.assertEqual(self.download("X-Forwarded-For: 192.0.2.8")[1], 200)
        self.assertEqual(self.download(visitor, "Authorization: Bearer sesame")[1], 200)
        unread[0].close()
        self.until(lambda: self.download(visitor)[1] == 200)

    @unittest.skipIf(os.environ.get("DEJABOARD_SANITIZED"), "the sanitizers keep freed memory")
    def test_the_server_stays_small(self):
        self.output(
            "import", "-", stdin="".join(f'[White "w{each}"] 1. e4 *\n' for each in range(150_000)).encode()
        )
        self.start("--max-work", "1000")
        self.assertEqual({self.download()[1] for _ in range(20)}, {200, 429})
        status = Path(f"/proc/{self.server.pid}/status").read_text()
        self.assertLess(int(re.search(r"RssAnon:\s*(\d+) kB", status)[1]), 100_000)

    def test_one_that_is_never_read_is_broken_off(self):
        self.import_long_games()
        self.start("--client-timeout", "0.01", "--max-work", "1000")

        def start_download():
            try:
                return self.download()[0]
            except (ConnectionError, ValueError):
                return None  # Sending the request took longer than that.

        unread = self.until(start_download)
        self.until(lambda: closed([unread]))
