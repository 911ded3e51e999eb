"""Timing `dejaboard serve`: single searches, and a sustained load."""

import http.client
import json
import re
import socket
import statistics
import subprocess
import tempfile
import time
from contextlib import closing, contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import Any, Iterator, Optional, Sequence

from measure import PROGRAM, print_table


@dataclass
class Timing:
    total: int
    ms: float  # from sending the request to having the whole answer
    search_ms: float


@dataclass
class Server:
    process: "subprocess.Popen[str]"
    port: int

    @property
    def url(self) -> str:
        return f"http://127.0.0.1:{self.port}"

    def ask_text(self, path: str, body: Optional[str] = None, token: str = "") -> str:
        with closing(http.client.HTTPConnection("127.0.0.1", self.port)) as connection:
            connection.request(
                "POST" if body else "GET", path, body, {"Authorization": "Bearer " + token} if token else {}
            )
            return connection.getresponse().read().decode()

    def ask(self, route: str, body: Optional[dict[str, Any]] = None) -> Any:
        return json.loads(self.ask_text("/api/v1/" + route, json.dumps(body) if body else None))

    def connect(self) -> socket.socket:
        return socket.create_connection(("127.0.0.1", self.port))

    def memory_mb(self, kind: str = "RssAnon") -> float:
        """By default without the mapped library, which is the system's cache."""
        status = Path(f"/proc/{self.process.pid}/status").read_text()
        return int(re.findall(kind + r":\s*(\d+)", status)[0]) / 1024

    def time_search(self, request: dict[str, Any], times: int = 101, client: str = "") -> Timing:
        """Medians on one connection. Python's own HTTP client would take as long as a search."""
        body = json.dumps(request)
        head = f"POST /api/v1/search HTTP/1.1\r\nHost: localhost\r\nX-Forwarded-For: {client}\r\nContent-Length: {len(body)}\r\n\r\n"
        timings = []
        with self.connect() as connection:
            for _ in range(times):
                started = time.perf_counter()
                connection.sendall((head + body).encode())
                data = b""
                while not data.endswith(b"}\n"):
                    part = connection.recv(1 << 20)
                    if not part:
                        raise SystemExit("the server closed the connection")
                    data += part
                ms = (time.perf_counter() - started) * 1000
                answer = json.loads(data.partition(b"\r\n\r\n")[2])
                timings.append(Timing(answer["total"], ms, answer["search_ms"]))
        return Timing(
            timings[0].total,
            statistics.median(each.ms for each in timings),
            statistics.median(each.search_ms for each in timings),
        )


@contextmanager
def serve(
    library: Path,
    threads: int,
    *flags: str,
    environment: Optional[dict[str, str]] = None,
    program: Path = PROGRAM,
) -> Iterator[Server]:
    words = [program, "serve", "--port", 0, "--library", library, "--threads", threads, *flags]
    with subprocess.Popen(
        [str(word) for word in words], stdout=subprocess.PIPE, text=True, env=environment
    ) as process:
        try:
            assert process.stdout
            yield Server(process, int(process.stdout.readline().rsplit(":", 1)[1]))
        finally:
            process.terminate()


def time_load(server: Server, patterns: Sequence[str], seconds: int) -> bool:
    """Searches from 64 connections beside 200 idle ones. Returns whether every answer was a success."""
    idle = [server.connect() for _ in range(200)]
    bodies = ", ".join(f"[==[{json.dumps({'pattern': pattern})}]==]" for pattern in patterns)
    with tempfile.NamedTemporaryFile("w", suffix=".lua") as script:
        script.write(
            f"local bodies, sent = {{{bodies}}}, 0\n"
            'function request() sent = sent + 1; return wrk.format("POST", nil, nil, bodies[sent % #bodies + 1]) end\n'
        )
        script.flush()
        words = ["wrk", "-t1", "-c64", f"-d{seconds}s", "--latency", "--timeout", "10s", "-s", script.name]
        address = server.url + "/api/v1/search"
        with subprocess.Popen([*words, address], stdout=subprocess.PIPE, text=True) as load:
            memory = []
            for _ in range(5):
                time.sleep(seconds / 5.5)
                memory.append(f"{server.memory_mb():.0f}")
            report = load.communicate()[0]
    for connection in idle:
        connection.close()
    faults = re.findall(r"(?:Non-2xx or 3xx responses|Socket errors): (.*)", report)
    rate = float(re.findall(r"Requests/sec:\s*(\S+)", report)[0])
    delays = [re.findall(rf"^\s*{share}%\s+(\S+)", report, re.M)[0] for share in (50, 99)]
    print_table(
        ["Load", "Searches a second", "Median", "99th percentile", "Errors", "Own memory over time, MB"],
        [
            [
                f"64 busy and 200 idle connections, {seconds} s",
                f"{rate:,.0f}",
                *delays,
                "; ".join(faults) or "0",
                ", ".join(memory),
            ]
        ],
    )
    return not faults
