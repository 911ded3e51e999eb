"""How soon a server answers again after its clients have given up on very slow searches."""

import itertools
import json
import time
from typing import Any

from measure import print_table
from serving import serve
from setting import Setting

ABANDONED = 12


def slow_search() -> dict[str, Any]:
    """Nothing can be skipped: each zone matches almost any position, and the last two terms contradict."""
    zones = [f"[^{''.join(pieces)}]@d4:e5" for pieces in itertools.combinations("KQRBNPkqrbnp", 3)][:120]
    pattern = " ".join([*zones, "!0@d4:e5", "0@d4:d5"])
    return {"pattern": pattern, "shift": True, "flip": True, "mirror": True, "advice": True}


def slow_request() -> bytes:
    body = json.dumps(slow_search())
    return f"POST /api/v1/search HTTP/1.0\r\nContent-Length: {len(body)}\r\n\r\n{body}".encode()


def time_stopping(setting: Setting) -> None:
    with serve(setting.library, setting.threads) as server:
        next_ms = []
        for _ in range(5):
            clients = [server.connect() for _ in range(ABANDONED)]
            for client in clients:
                client.sendall(slow_request())
            time.sleep(1)
            for client in clients:
                client.close()
            next_ms.append(server.time_search({"pattern": setting.queries[0].ppn}, times=1).ms)
        with server.connect() as client:
            client.sendall(slow_request())
            time.sleep(1)
            started = time.perf_counter()
            server.process.terminate()
            server.process.wait()
            exit_ms = (time.perf_counter() - started) * 1000
    print_table(
        ["Stopping", "ms"],
        [
            [
                f"The next search after {ABANDONED} slow ones are abandoned, the worst of five",
                f"{max(next_ms):.0f}",
            ],
            ["From SIGTERM to the end of a server with a slow search", f"{exit_ms:.0f}"],
        ],
    )
