"""Times import and search on a PGN file, beside pgn-extract and, given its binary, Scoutfish."""

import argparse
import csv
import json
import os
import re
import shlex
import shutil
import statistics
import subprocess
import sys
import tempfile
from dataclasses import dataclass
from pathlib import Path
from typing import Optional

import peers
from measure import BUILD, Run, median_run, print_table, repeat, run

USUAL_QUERIES = Path(__file__).with_name("queries.tsv")
FEATURES = [
    "'0e1 0e8 -e4'",
    "'Nd5 pd6 Pe4' --flip --mirror",
    "'Nd5 pd6 Pe4' --shift",
    "'Nd5 pd6 Pe4' --shift --flip --mirror",
    "'Pd4 pd5' --shift",
    "'R@7 Q@f6:h8 !p@g'",
    "'' --material 'KRP* v KR'",
    "'' --material 'KRP* v KR' --flip",
    "'' --mate",
    "--motif back-rank-mate",
    "'Nf7 kh8 rg8 pg7 ph7 Qb3' --near",
    "'kg8 rf8 pf7 pg6 bg7 qa5 Kb1 Rd1 Qd2 Be3 Ph5 Nd4' --near",
    "'kb6 ra2 pf4 pg5 bh3 qc4 Kh5 Rb8 Qg2 Be7 Pa5 Nd1' --near",
]


@dataclass
class Query:
    name: str
    ppn: str
    games: Optional[int]


@dataclass
class Bench:
    pgn: Path
    library: Path
    threads: int
    scoutfish: Optional[Path]
    pgn_extract: Optional[str]

    def command(self, *words: object) -> list[object]:
        return [BUILD / "dejaboard", "--library", self.library, "--threads", self.threads, *words]

    def fresh_import(self) -> Run:
        shutil.rmtree(self.library, ignore_errors=True)
        return run(self.command("import", self.pgn, "--json"))

    def time_import(self) -> None:
        # In turns, so that a busy spell of the machine slows both.
        rounds = [
            (self.fresh_import(), self.scoutfish and peers.scoutfish_make(self.scoutfish, self.pgn))
            for _ in range(5)
        ]
        ours = median_run([imported for imported, _ in rounds])
        size = sum(file.stat().st_size for file in self.library.rglob("*") if file.is_file())
        print(
            f"{json.loads(ours.output)['added']:,} games; PGN {self.pgn.stat().st_size / 1e6:.0f} MB, library"
            f" {size / 1e6:.0f} MB ({size / self.pgn.stat().st_size:.2f}); import memory {ours.peak_mb:.0f} MB"
        )
        times = {"dejaboard import": ours.ms}
        if self.scoutfish:
            times["scoutfish make"] = statistics.median(ms for _, ms in rounds if ms)
        if self.pgn_extract:
            times["pgn-extract -r"] = peers.pgn_extract_read(self.pgn_extract, self.pgn)
        rows = [[name, f"{ms / 1000:.2f}", f"{ms / ours.ms:.1f}"] for name, ms in times.items()]
        print_table(["Import", "Seconds", "Ratio"], rows)

    def time_searches(self, queries: list[Query]) -> bool:
        """Gives whether every count is as expected."""
        rows, agreed = [], True
        for query in queries:
            ours = repeat(self.command("find", query.ppn, "--stats"), 21)
            games = int(run(self.command("find", query.ppn, "--count")).output)
            agreed = agreed and query.games in (None, games)
            row = [
                query.name,
                f"{games:,}" + ("" if query.games in (None, games) else f", not {query.games:,}"),
            ]
            row += [f"{ours.ms:.1f}", search_ms(ours)]
            for answer in (
                self.scoutfish and peers.scoutfish_find(self.scoutfish, self.pgn, query.ppn, self.threads),
                self.pgn_extract and peers.pgn_extract_find(self.pgn_extract, self.pgn, query.ppn),
            ):
                row += cells(answer, ours.ms) if isinstance(answer, peers.Answer) else ["", "", ""]
            rows.append(row)
        header = ["Pattern", "Games", "Process ms", "Search ms", "Scoutfish games", "ms", "Ratio"]
        print_table([*header, "pgn-extract games", "ms", "Ratio"], rows)
        return agreed

    def time_features(self, queries: list[Query]) -> None:
        """Scoutfish has no like of most of these, so ratios are to its quicker time for the first two queries."""
        answers = [
            self.scoutfish and peers.scoutfish_find(self.scoutfish, self.pgn, query.ppn, self.threads)
            for query in queries[:2]
        ]
        peer_ms = min((answer.ms for answer in answers if answer), default=0)
        rows = []
        for words in FEATURES:
            ours = repeat(self.command("find", *shlex.split(words), "--stats"), 5)
            games = re.findall(r"^[\d,]+", ours.output) or ["0"]
            ratio = f"{peer_ms / ours.ms:.0f}" if peer_ms else ""
            rows.append([f"`{words}`", games[0], f"{ours.ms:.1f}", search_ms(ours), ratio])
        print_table(["Query", "Games", "Process ms", "Search ms", "Ratio to Scoutfish"], rows)

    def time_kernel(self, queries: list[Query]) -> None:
        flags = ["--benchmark_format=json", "--benchmark_min_time=0.05", "--benchmark_repetitions=7"]
        flags += ["--benchmark_enable_random_interleaving=true", "--benchmark_filter=^(AVX|NEON|SSE4)"]
        output = run(
            [BUILD / "kernel_bench", *flags, self.library, *(" " + query.ppn for query in queries)]
        ).output
        times: dict[str, dict[str, float]] = {}
        for result in json.loads(output)["benchmarks"]:
            if result.get("aggregate_name") == "median":
                kernel, _, case = result["run_name"].partition("/")
                times.setdefault(kernel, {})[case] = result["real_time"]
        kernels = sorted(times)
        cases = [
            ("only reading", "read"),
            *((query.name, str(number)) for number, query in enumerate(queries)),
        ]
        rows = [
            [
                name,
                *(
                    f"{times[kernel][case]:.1f} ({times[kernel][case] / times[kernel]['read']:.2f})"
                    for kernel in kernels
                ),
            ]
            for name, case in cases
        ]
        print_table(["Full scan, one thread", *(f"{kernel} ms (of reading)" for kernel in kernels)], rows)


def search_ms(search: Run) -> str:
    return str(re.findall(r"in ([\d.]+) ms", search.errors)[0])


def cells(answer: peers.Answer, our_ms: float) -> list[str]:
    return [f"{answer.games:,}", f"{answer.ms:,.0f}", f"{answer.ms / our_ms:,.0f}"]


def read_queries(path: Path) -> list[Query]:
    with path.open(newline="") as file:
        rows = list(csv.DictReader(file, delimiter="\t"))
    return [
        Query(row["name"], row["pattern"], int(row["games"]) if row.get("games") else None) for row in rows
    ]


def plain_copy(source: Path, directory: Path) -> Path:
    """The peers read only plain PGN, and Scoutfish writes its index beside it."""
    pgn = directory / "games.pgn"
    if source.suffix == ".zst":
        subprocess.run(["zstd", "--quiet", "--force", "--decompress", source, "-o", pgn], check=True)
    else:
        shutil.copyfile(source, pgn)
    os.sync()
    return pgn


def main() -> int:
    parser = argparse.ArgumentParser(prog="bench/run", description=__doc__)
    parser.add_argument("pgn", type=Path, help="plain or .zst")
    parser.add_argument(
        "--queries", type=Path, default=USUAL_QUERIES, help="TSV with name, pattern and perhaps games"
    )
    parser.add_argument("--scoutfish", type=Path, metavar="BINARY")
    parser.add_argument(
        "--no-pgn-extract", action="store_true", help="it reads the whole file for each pattern"
    )
    parser.add_argument("--threads", type=int, default=2)
    arguments = parser.parse_args()
    queries = read_queries(arguments.queries)
    with tempfile.TemporaryDirectory() as scratch:
        bench = Bench(
            plain_copy(arguments.pgn, Path(scratch)),
            Path(scratch) / "library",
            arguments.threads,
            arguments.scoutfish and arguments.scoutfish.resolve(),
            None if arguments.no_pgn_extract else peers.pgn_extract_binary(),
        )
        bench.time_import()
        agreed = bench.time_searches(queries)
        bench.time_features(queries)
        bench.time_kernel(queries)
    return 0 if agreed else 1


if __name__ == "__main__":
    sys.exit(main())
