"""Import, search and the kernel, beside the peers."""

import json
import re
import shlex
import shutil
import statistics
from typing import Optional

import peers
from measure import BUILD, Run, median_run, print_table, repeat, run
from serving import serve
from setting import Setting, search_ms, size_of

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


def fresh_import(setting: Setting) -> Run:
    shutil.rmtree(setting.library, ignore_errors=True)
    return run(setting.command("import", setting.pgn, "--json"))


def time_import(setting: Setting) -> None:
    # In turns, so that a busy spell of the machine slows both.
    rounds = [
        (fresh_import(setting), setting.scoutfish and peers.scoutfish_make(setting.scoutfish, setting.pgn))
        for _ in range(7)
    ]
    ours = median_run([imported for imported, _ in rounds])
    size, pgn_size = size_of(setting.library), setting.pgn.stat().st_size
    print(
        f"{json.loads(ours.output)['added']:,} games; PGN {pgn_size / 1e6:.0f} MB, library {size / 1e6:.0f} MB"
        f" ({size / pgn_size:.2f}); import memory {ours.peak_mb:.0f} MB"
    )
    times = {"dejaboard import": ours.ms}
    if setting.scoutfish:
        times["scoutfish make"] = statistics.median(ms for _, ms in rounds if ms)
    if setting.pgn_extract:
        times["pgn-extract -r"] = peers.pgn_extract_read(setting.pgn_extract, setting.pgn)
    print_table(
        ["Import", "Seconds", "Ratio"],
        [[name, f"{ms / 1000:.2f}", f"{ms / ours.ms:.1f}"] for name, ms in times.items()],
    )


def peer_cell(answer: Optional[peers.Answer], games: int) -> str:
    return (
        ""
        if answer is None
        else f"{answer.ms:,.0f}" + ("" if answer.games == games else f" ({answer.games:,} games)")
    )


def time_searches(setting: Setting) -> bool:
    """Gives whether every count is as expected. A peer's count is shown only where it differs."""
    rows, ratios, agreed = [], [], True
    with serve(setting.library, setting.threads) as server:
        for query in setting.queries:
            http = server.time_search({"pattern": query.ppn})
            process = repeat(setting.command("find", query.ppn), 21)
            scoutfish = (
                peers.scoutfish_find(setting.scoutfish, setting.pgn, query, setting.threads)
                if setting.scoutfish
                else None
            )
            extract = (
                peers.pgn_extract_find(setting.pgn_extract, setting.pgn, query.ppn)
                if setting.pgn_extract
                else None
            )
            is_right = query.games in (None, http.total)
            agreed = agreed and is_right
            row = [
                query.name,
                f"{http.total:,}" + ("" if is_right else f", not {query.games:,}"),
                f"{http.ms:.2f}",
                f"{process.ms:.1f}",
            ]
            row += [peer_cell(scoutfish, http.total), "", "", peer_cell(extract, http.total)]
            if scoutfish:
                ratios.append((scoutfish.ms / http.ms, scoutfish.ms / process.ms))
                row[5:7] = [f"{ratio:,.0f}" for ratio in ratios[-1]]
            rows.append(row)
    if ratios:
        rows.append(
            [
                "geometric mean",
                "",
                "",
                "",
                "",
                *(f"{statistics.geometric_mean(column):,.0f}" for column in zip(*ratios)),
                "",
            ]
        )
    print_table(
        [
            "Pattern",
            "Games",
            "HTTP ms",
            "Process ms",
            "Scoutfish ms",
            "÷ HTTP",
            "÷ process",
            "pgn-extract ms",
        ],
        rows,
    )
    return agreed


def time_features(setting: Setting) -> None:
    """Scoutfish has no like of most of these, so ratios are to its quicker time for the first two queries."""
    answers = [
        setting.scoutfish and peers.scoutfish_find(setting.scoutfish, setting.pgn, query, setting.threads)
        for query in setting.queries[:2]
    ]
    peer_ms = min((answer.ms for answer in answers if answer), default=0)
    rows = []
    for words in FEATURES:
        ours = repeat(setting.command("find", *shlex.split(words), "--stats"), 5)
        games = re.findall(r"^[\d,]+", ours.output) or ["0"]
        rows.append(
            [
                f"`{words}`",
                games[0],
                f"{search_ms(ours):.1f}",
                f"{ours.ms:.1f}",
                f"{peer_ms / ours.ms:.0f}" if peer_ms else "",
            ]
        )
    print_table(["Query", "Games", "Search ms", "Process ms", "Scoutfish ÷ process"], rows)


def time_kernel(setting: Setting) -> None:
    flags = ["--benchmark_format=json", "--benchmark_min_time=0.05", "--benchmark_repetitions=7"]
    flags += ["--benchmark_enable_random_interleaving=true", "--benchmark_filter=^(AVX|NEON|SSE4)"]
    output = run(
        [BUILD / "kernel_bench", *flags, setting.library, *(" " + query.ppn for query in setting.queries)]
    ).output
    times: dict[str, dict[str, float]] = {}
    for result in json.loads(output)["benchmarks"]:
        if result.get("aggregate_name") == "median":
            kernel, _, case = result["run_name"].partition("/")
            times.setdefault(kernel, {})[case] = result["real_time"]
    kernels = sorted(times)
    cases = [("only reading the steps", "", "read")]
    for number, query in enumerate(setting.queries):
        squares = str(64 - query.ppn.count("?"))
        cases += [
            (query.name, squares, str(number)),
            (f"{query.name}, stopping early", squares, f"{number}-stopping"),
        ]
    rows = [
        [
            name,
            squares,
            *(
                f"{times[kernel][case]:.1f} ({times[kernel]['read'] / times[kernel][case]:.0%})"
                for kernel in kernels
            ),
        ]
        for name, squares, case in cases
        if case in times[kernels[0]]
    ]
    print_table(
        ["Full scan, one thread", "Squares", *(f"{kernel} ms (of read speed)" for kernel in kernels)], rows
    )
