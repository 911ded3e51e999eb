"""A fake chess.com with as many accounts as are asked for, and a visitors' cache that is full of them."""

import json
import random
import re
import shutil
import sqlite3
import subprocess
import threading
from contextlib import closing
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from typing import Any

KINDS = 100
GAMES_A_MONTH = 400


class Crowd(ThreadingHTTPServer):
    """`userN` has the games of template N modulo KINDS. Templates are overlapping slices of one pool."""

    def __init__(self, pgn: Path) -> None:
        super().__init__(("127.0.0.1", 0), Answerer)
        with pgn.open(errors="replace") as file:
            texts = re.split(r"(?=\[Event )", file.read(30_000_000))[1:-1]
        self.pool = [
            {"url": url, "rules": "chess", "pgn": f'[Link "{url}"]\n{text}'}
            for number, text in enumerate(texts, 1)
            for url in [f"https://www.chess.com/game/live/{number}"]
        ]
        chance = random.Random(1)
        sizes = [min(len(texts), 1 + int(chance.lognormvariate(6.2, 1.4))) for _ in range(KINDS)]
        self.runs = [(start := chance.randrange(len(texts) - size + 1), start + size) for size in sizes]
        self.url = f"http://127.0.0.1:{self.server_port}"
        threading.Thread(target=self.serve_forever, daemon=True).start()

    def handle_error(self, *_: Any) -> None:
        """Servers are killed in the middle of requests."""


class Answerer(BaseHTTPRequestHandler):
    protocol_version = "HTTP/1.1"
    disable_nagle_algorithm = True
    server: Crowd

    def log_message(self, *_: Any) -> None:
        pass

    def do_GET(self) -> None:
        user, *rest = self.path.removeprefix("/pub/player/user").split("/")
        first, end = self.server.runs[int(user) % KINDS]
        starts = range(first, end, GAMES_A_MONTH)
        answer: dict[str, Any] = {"username": "user" + user}
        if rest == ["games", "archives"]:
            answer = {
                "archives": [f"/{2000 + month // 12}/{month % 12 + 1:02}" for month in range(len(starts))]
            }
        elif rest:
            start = starts[(int(rest[1]) - 2000) * 12 + int(rest[2]) - 1]
            answer = {"games": self.server.pool[start : min(end, start + GAMES_A_MONTH)]}
        body = json.dumps(answer).encode()
        self.send_response(200)
        self.send_header("Content-Length", str(len(body)))
        self.end_headers()
        self.wfile.write(body)


def account(number: int) -> str:
    return f"chess.com/user{number}"


def fill_cache(kinds: Path, library: Path, count: int) -> None:
    """Each account is hard links to the files of its kind, which `kinds` has downloaded, under its own name."""
    folder = Path("visitors/1/chess.com")
    (library / folder).mkdir(parents=True)
    for number in range(count):
        source, copy = kinds / folder / f"user{number % KINDS}", library / folder / f"user{number}"
        subprocess.run(["cp", "--archive", "--link", source, copy], check=True)
        for path in copy.glob("catalogue.db*"):
            path.unlink()
            shutil.copyfile(source / path.name, path)
        with closing(sqlite3.connect(copy / "catalogue.db", isolation_level=None)) as catalogue:
            catalogue.execute("PRAGMA synchronous = OFF")
            catalogue.execute("UPDATE collections SET name = ?", [account(number)])
