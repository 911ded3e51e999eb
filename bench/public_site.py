"""`serve --public` with many accounts: its costs, a load beside downloads and evictions, and fairness."""

import json
import os
import random
import re
import statistics
import subprocess
import threading
import time
from contextlib import AbstractContextManager
from itertools import count
from pathlib import Path

from crowd import KINDS, Crowd, account, fill_cache
from measure import print_table, run
from serving import Server, serve
from setting import Setting
from stopping import slow_search

MANY = 10_000
PATTERN = "Nd5 pd6 Pe4"
UNLIMITED = ["--max-searches", "100000000", "--max-downloads", "1000000", "--max-work", "100000"]

# A script for wrk. Each request searches a random account. The reply's hits name that account, so the reply can
# be checked against the account's known total.
CHECKED_LOAD = """
local due, threads = {%s}, {}
function setup(thread) table.insert(threads, thread) end
function request()
  local number = math.random(%d, %d)
  return wrk.format("POST", nil, {["X-Forwarded-For"] = "10.0.0." .. number %% 250},
                    '{"pattern": "%s", "in": "chess.com/user' .. number .. '"}')
end
faults = 0
function response(status, _, body)
  local searched, total = body:match('"searched":(%%d+)'), body:match('"total":(%%d+)')
  local number = body:match('chess.com/user(%%d+)')
  local answer = tostring(searched) .. ":" .. tostring(total)
  local is_right = status == 200 and (number and due[number %% #due + 1] == answer or not number and table.concat(due, " "):find(answer, 1, true))
  if not is_right then faults = faults + 1 end
end
function done() print("Faults: " .. threads[1]:get("faults")) end
"""


class Site:
    def __init__(self, setting: Setting) -> None:
        self.setting, self.crowd, self.new_numbers = setting, Crowd(setting.pgn), count(MANY * KINDS)
        self.kinds = setting.scratch / "kinds"
        with self.serve(self.kinds, *UNLIMITED) as server:
            self.due = []
            for number in range(KINDS):
                download(server, number)
                self.due.append(totals(server, number))

    def serve(self, library: Path, *flags: str, disk: str = "1000GB") -> AbstractContextManager[Server]:
        words = ["--public", "--trust-proxy", "--token", "bench", "--max-disk", disk, *flags]
        environment = {"DEJABOARD_CHESSCOM_URL": self.crowd.url, "DEJABOARD_CONTACT": "bench"}
        return serve(library, self.setting.threads, *words, environment=environment)


def download(server: Server, number: int) -> None:
    job = server.ask("syncs", {"account": account(number)})
    while not job["outcome"]:
        time.sleep(0.002)
        job = server.ask("jobs/" + job["id"])
    if job["state"] != "done":
        raise SystemExit(f"a download failed: {job}")


def totals(server: Server, number: int) -> str:
    answer = server.ask("search", {"pattern": PATTERN, "in": account(number)})
    return f"{answer['searched']}:{answer['total']}"


def metric(server: Server, name: str) -> int:
    return int(re.findall(rf"^dejaboard_{name} (\d+)", server.ask_text("/metrics", token="bench"), re.M)[0])


def footprint(server: Server) -> list[str]:
    own = Path(f"/proc/{server.process.pid}")
    mappings = (own / "maps").read_text().count("\n")
    return [f"{server.memory_mb():.0f}", f"{mappings:,}", str(len(os.listdir(own / "fd")))]


def costs(site: Site, library: Path, accounts: int) -> list[str]:
    starts, adds, firsts = [], [], []
    for _ in range(9):
        started = time.perf_counter()
        with site.serve(library, *UNLIMITED) as server:
            server.ask("health")
            starts.append(time.perf_counter() - started)
    with site.serve(library, *UNLIMITED) as server:
        while metric(server, "accounts") < accounts:
            time.sleep(0.05)
        for number in range(10):
            firsts.append(server.time_search({"pattern": PATTERN, "in": account(number)}, 1).ms)
        again = server.time_search({"pattern": PATTERN, "in": account(1)}).ms
        for _ in range(15):
            started = time.perf_counter()
            download(server, next(site.new_numbers) * KINDS + 1)
            adds.append(time.perf_counter() - started)
        times = [
            1000 * statistics.median(starts),
            1000 * statistics.median(adds),
            statistics.median(firsts),
            again,
        ]
        return [f"{accounts:,}", *(f"{each:.2f}" for each in times), *footprint(server)]


def load_among_evictions(site: Site, library: Path, seconds: int = 30) -> bool:
    """The searched accounts are touched first, so that the cache evicts only the others."""
    searched = range(MANY // 10, MANY)
    with site.serve(library) as server:
        while metric(server, "accounts") < MANY:
            time.sleep(0.05)
        full = metric(server, "account_bytes")
    script = site.setting.scratch / "load.lua"
    script.write_text(
        CHECKED_LOAD % (", ".join(map(json.dumps, site.due)), searched[0], searched[-1], PATTERN)
    )
    with site.serve(library, *UNLIMITED, disk=f"{full // 1000 + 1}kB") as server:
        for number in searched:
            totals(server, number)
        words = ["wrk", "-t1", "-c32", f"-d{seconds}s", "--latency", "--timeout", "10s", "-s", str(script)]
        with subprocess.Popen(
            [*words, server.url + "/api/v1/search"], stdout=subprocess.PIPE, text=True
        ) as load:
            downloads = 0
            while load.poll() is None:
                download(server, next(site.new_numbers))
                downloads += 1
                time.sleep(0.5)
            report = load.communicate()[0]
        faults = int(re.findall(r"Faults: (\d+)", report)[0]) + report.count("Socket errors")
        rate = float(re.findall(r"Requests/sec:\s*(\S+)", report)[0])
        row = [
            f"{rate:,.0f}",
            re.findall(r"99%\s+(\S+)", report)[0],
            str(faults),
            str(downloads),
            str(metric(server, "evictions_total")),
        ]
        print_table(
            [
                "Searches a second",
                "99th percentile",
                "Errors and wrong totals",
                "Downloads",
                "Evictions",
                "Memory, MB",
                "Mappings",
                "Descriptors",
            ],
            [[*row, *footprint(server)]],
        )
    return faults == 0


def beside_a_heavy_client(site: Site, seconds: int = 15) -> None:
    """With the usual limits. The heavy client searches the 16 largest accounts from 16 connections."""
    largest = sorted(range(KINDS), key=lambda kind: -int(site.due[kind].split(":")[0]))[:16]
    costly = {**slow_search(), "in": [account(kind) for kind in largest]}
    end, chance, times = time.monotonic() + seconds, random.Random(2), []

    def burden(server: Server) -> None:
        while time.monotonic() < end:
            server.ask("search", costly)
            time.sleep(0.05)

    with site.serve(site.kinds) as server:
        threads = [threading.Thread(target=burden, args=[server]) for _ in range(16)]
        for thread in threads:
            thread.start()
        while time.monotonic() < end:
            request = {"pattern": PATTERN, "in": account(chance.randrange(KINDS))}
            times.append(server.time_search(request, 1, client=f"10.0.0.{chance.randrange(250)}").ms)
            time.sleep(0.005)
        for thread in threads:
            thread.join()
    row = [
        f"{len(times):,}",
        f"{statistics.median(times):.1f}",
        f"{statistics.quantiles(times, n=100)[98]:.1f}",
    ]
    print_table(["Others' searches beside a heavy client", "Median, ms", "99th percentile, ms"], [row])


def survive_kills(site: Site, kills: int = 20) -> bool:
    library, chance, wrong = site.setting.scratch / "killed", random.Random(3), 0
    run(site.setting.command("import", Path(__file__).parent.parent / "examples", library=library))
    for _ in range(kills):
        numbers = [next(site.new_numbers) for _ in range(6)]
        with site.serve(library, *UNLIMITED, disk="2MB") as server:
            for number in numbers:
                server.ask("syncs", {"account": account(number)})
            time.sleep(chance.uniform(0.01, 0.25))
            server.process.kill()
        wrong += (
            subprocess.run(
                list(map(str, site.setting.command("check", library=library))), capture_output=True
            ).returncode
            != 0
        )
        with site.serve(library, *UNLIMITED) as server:
            for number in numbers:
                download(server, number)
                wrong += totals(server, number) != site.due[number % KINDS]
    print_table(["Kills among downloads and evictions", "Faults afterwards"], [[str(kills), str(wrong)]])
    return wrong == 0


def time_public_site(setting: Setting) -> bool:
    site, rows = Site(setting), []
    sizes = [int(each.split(":")[0]) for each in site.due]
    print(
        f"\nAccounts have {min(sizes)} to {max(sizes):,} games: {statistics.median(sizes):,.0f} in the median, {statistics.mean(sizes):,.0f} in the mean."
    )
    for accounts in (10, MANY):
        library = setting.scratch / f"accounts-{accounts}"
        fill_cache(site.kinds, library, accounts)
        os.sync()
        rows.append(costs(site, library, accounts))
    print_table(
        [
            "Accounts",
            "Start, ms",
            "Add one, ms",
            "First search, ms",
            "Again, ms",
            "Memory, MB",
            "Mappings",
            "Descriptors",
        ],
        rows,
    )
    passed = load_among_evictions(site, library)
    beside_a_heavy_client(site)
    return survive_kills(site) and passed
