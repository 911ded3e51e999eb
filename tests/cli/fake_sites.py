"""chess.com and Lichess on loopback, as their documentation describes them, with the faults that a test asks for."""

import gzip
import hashlib
import json
import re
import threading
from email.utils import formatdate
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from urllib.parse import parse_qsl, urlsplit


def chess_com_game(number):
    url = f"https://www.chess.com/game/live/{number}"
    return {
        "url": url,
        "pgn": f'[White "Ann"]\n[Black "Bob"]\n[Link "{url}"]\n\n1. e4 e5 1-0',
        "rules": "chess",
    }


def lichess_game(number, state="resign", moves="e4 e5", since=1_600_000_000_000):
    """Each two games share a millisecond."""
    return {
        "id": f"game{number:04}",
        "createdAt": since + number // 2 * 1000,
        "status": state,
        "players": {"white": {"user": {"name": "Ann"}}, "black": {"user": {"name": "Bob"}}},
        "moves": moves,
    }


class Handler(BaseHTTPRequestHandler):
    protocol_version = "HTTP/1.1"
    disable_nagle_algorithm = True

    def log_message(self, *_):
        pass

    def do_GET(self):
        address = urlsplit(self.path)
        self.route, self.query = address.path, dict(parse_qsl(address.query))
        self.body = self.rfile.read(int(self.headers.get("Content-Length", 0))).decode()
        self.server.requests.append((self.route, dict(self.headers)))
        for ending, faults in self.server.faults.items():
            if self.route.endswith(ending) and faults:
                return faults.pop(0)(self)
        self.server.answer(self)

    do_POST = do_HEAD = do_GET

    def send(self, status, body=b"", headers=None):
        body = body if isinstance(body, bytes) else json.dumps(body).encode()
        self.send_response(status)
        if body and "gzip" in self.headers.get("Accept-Encoding", ""):
            body = gzip.compress(body, 1)
            self.send_header("Content-Encoding", "gzip")
        for name, value in {"Content-Length": len(body), **(headers or {})}.items():
            self.send_header(name, value)
        self.end_headers()
        if self.command != "HEAD":
            self.wfile.write(body)


def status(code, body=b"", **headers):
    return lambda request: request.send(
        code, body, {name.replace("_", "-"): value for name, value in headers.items()}
    )


def silence(request):
    request.server.closing.wait(30)
    request.close_connection = True


def truncated_after(size):
    """Sends the true answer, but breaks off after `size` bytes."""

    def fault(request):
        def send_part(code, body, headers=None):
            request.send_response(code)
            request.send_header("Content-Length", len(body))
            request.end_headers()
            request.wfile.write(body[:size])
            request.close_connection = True

        request.send = send_part
        request.server.answer(request)

    return fault


def ended_after(count):
    """Sends only the first `count` lines of the true answer, with no sign that more should follow."""

    def fault(request):
        send = request.send
        request.send = lambda code, body, *rest: send(code, b"".join(body.splitlines(True)[:count]), *rest)
        try:
            request.server.answer(request)
        finally:
            del request.send

    return fault


class FakeSite(ThreadingHTTPServer):
    def __init__(self, user, tls=None):
        super().__init__(("127.0.0.1", 0), Handler)
        if tls:
            self.socket = tls.wrap_socket(self.socket, server_side=True)
        self.user, self.closed = user, False
        self.url = f"{'https' if tls else 'http'}://127.0.0.1:{self.server_port}"
        self.requests, self.faults, self.games_sent = [], {}, 0
        self.closing = threading.Event()
        threading.Thread(target=self.serve_forever, args=(0.01,), daemon=True).start()

    def handle_error(self, *_):
        pass  # The client hanging up is part of several tests.

    def close(self):
        self.closing.set()
        self.shutdown()
        self.server_close()


class FakeChessCom(FakeSite):
    def __init__(self, user, tls=None):
        super().__init__(user, tls)
        self.months = {}
        self.others = {}  # the months of other users

    def answer(self, request):
        named = request.route.removeprefix("/pub/player/").split("/")[0]
        user, months = (named, self.others[named]) if named in self.others else (self.user, self.months)
        base = f"/pub/player/{user}"
        month = request.route.removeprefix(f"{base}/games/")
        if request.route == base:
            request.send(200, {"username": user, "status": "closed:abuse" if self.closed else "basic"})
        elif month == "archives" and not self.closed:
            request.send(
                200, {"archives": [f"unset://elsewhere{base}/games/{each}" for each in sorted(months)]}
            )
        elif month in months:
            body = json.dumps({"games": months[month]}).encode()
            etag = f'W/"{hashlib.sha1(body).hexdigest()}"'
            if request.headers.get("If-None-Match") == etag:
                return request.send(304)
            self.games_sent += len(months[month])
            request.send(200, body, {"ETag": etag})
        else:
            request.send(404, {"code": 0, "message": "Not found"})


class FakeLichess(FakeSite):
    def __init__(self, user):
        super().__init__(user)
        self.games = []

    def answer(self, request):
        if request.route == f"/api/user/{self.user}":
            return request.send(200, {"id": self.user, "disabled": self.closed})
        if request.route == "/api/games/export/_ids":
            games = [game for game in self.games if game["id"] in request.body.split(",")]
        elif request.route == f"/api/games/user/{self.user}" and not self.closed:
            since, until = int(request.query.get("since", 0)), int(request.query.get("until", 2**62))
            games = [game for game in self.games if since <= game["createdAt"] < until]
            games = [
                game
                for game in games
                if game["status"] not in ("started", "aborted") or request.query.get("ongoing") == "true"
            ]
            games.sort(key=lambda game: game["createdAt"], reverse=request.query.get("sort") != "dateAsc")
            games = games[: int(request.query.get("max", len(games)))]
        else:
            return request.send(404, {"error": "Not found"})
        assert request.headers["Accept"] == "application/x-ndjson"
        if request.query.get("moves") == "false":
            games = [{name: game[name] for name in game if name != "moves"} for game in games]
        else:
            self.games_sent += len(games)
        request.send(200, "".join(json.dumps(game) + "\n" for game in games).encode())


class Study:
    """A study, or with `broadcast` a round. Each chapter's moves go by its id, and end in * unless they have a result."""

    def __init__(self, name, broadcast=None, **chapters):
        self.name, self.broadcast, self.chapters = name, broadcast, chapters
        self.tags = {}  # more tags, by chapter
        self.private, self.shareable, self.listed = False, True, True
        self.editions = []

    def pgn(self, own_id, chapter):
        moves = self.chapters[chapter]
        moves, result = re.fullmatch(r"(?s)(.*?) ?(1-0|0-1|1/2-1/2|)", moves).groups()
        if self.broadcast:
            page = f"https://lichess.org/broadcast/spring-open/{self.name.lower().replace(' ', '-')}/{own_id}"
            tags = {"Event": "Spring Open", "White": f"White {chapter}", "Black": f"Black {chapter}"}
            tags |= {"Site": f"{page}/{chapter}", "BroadcastName": "Spring Open", "BroadcastURL": page}
            tags |= {"GameURL": f"{page}/{chapter}"}
        else:
            tags = {"Event": f"{self.name}: {chapter}", "StudyName": self.name, "ChapterName": chapter}
            tags |= {"ChapterURL": f"https://lichess.org/study/{own_id}/{chapter}"}
        tags |= {"Date": "2024.03.09", "Result": result or "*", **self.tags.get(chapter, {})}
        header = "".join(f'[{name} "{value}"]\n' for name, value in tags.items())
        return f"{header}\n{moves} {result or '*'}\n\n\n"

    def updated(self):
        """In seconds. It moves on whenever the study is found to have been edited."""
        edition = repr((self.name, self.chapters, self.tags))
        if self.editions[-1:] != [edition]:
            self.editions.append(edition)
        return 1_700_000_000 + len(self.editions)


class FakeStudies(FakeSite):
    """Lichess's studies, which are all ann's, and its broadcasts. Only the token `reader` has the scope study:read."""

    def __init__(self):
        super().__init__("ann")
        self.studies = {}
        self.exported = []

    def answer(self, request):
        token = request.headers.get("Authorization")
        if token not in (None, "Bearer reader"):
            known = token == "Bearer plain"
            return request.send(
                403 if known else 401, {"error": "Missing scope" if known else "No such token"}
            )
        if found := re.fullmatch(r"/api/study/by/(\w+)", request.route):
            listed = [
                {"id": key, "name": study.name, "updatedAt": study.updated() * 1000}
                for key, study in self.studies.items()
                if found[1] == self.user
                and not study.broadcast
                and (token or study.listed and not study.private)
            ]
            return request.send(200, "".join(json.dumps(each) + "\n" for each in listed).encode())
        if found := re.fullmatch(r"/api/broadcast/(\w{8})", request.route):
            rounds = [
                {"id": key, "name": study.name}
                for key, study in self.studies.items()
                if study.broadcast == found[1]
            ]
            if rounds:
                return request.send(200, {"tour": {"id": found[1], "name": "Spring Open"}, "rounds": rounds})
        found = re.fullmatch(r"/api/(?:study|broadcast/round)/(\w{8})(?:/(\w{8}))?\.pgn", request.route)
        study = self.studies.get(found[1]) if found else None
        if not study or found[2] not in (None, *study.chapters):
            return request.send(404, b"<!DOCTYPE html><html>Page not found</html>")
        headers = {"Last-Modified": formatdate(study.updated(), usegmt=True)}
        if request.command == "HEAD":
            return request.send(204, b"", headers)
        if not token and (study.private or not study.shareable):
            return request.send(401 if study.private else 403, {"error": "This study is now private"})
        if not found[2]:
            self.exported.append(found[1])
        chapters = [found[2]] if found[2] else study.chapters
        request.send(200, "".join(study.pgn(found[1], each) for each in chapters).encode(), headers)
