"""Single patterns beside the peers, whole runs of `find`, and the kernel alone."""

import json
import re
import shlex
from typing import Optional

import peers
from measure import BUILD, figure, print_table, repeat, run
from serving import serve
from setting import Setting, search_ms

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


def peer_cell(answer: Optional[peers.Answer], games: int) -> str:
    return (
        ""
        if answer is None
        else f"{answer.ms:,.0f}" + ("" if answer.games == games else f" ({answer.games:,} games)")
    )


def time_patterns(setting: Setting) -> bool:
    """Returns whether every count is the one in the file of queries. A peer's count is shown if it differs."""
    rows, agreed = [], True
    with serve(setting.library, setting.threads) as server:
        for query in setting.queries:
            http = server.time_search({"pattern": query.ppn})
            process = repeat(setting.command("find", query.ppn), 21)
            scoutfish = extract = None
            if query.names_only_pieces():
                scoutfish = peers.scoutfish_find(setting, {"sub-fen": peers.sub_fen(query.ppn)})
            if setting.pgn_extract:
                extract = peers.pgn_extract_find(setting.pgn_extract, setting.pgn, query.ppn)
            is_right = query.games in (None, http.total)
            agreed = agreed and is_right
            games = f"{http.total:,}" + ("" if is_right else f", not {query.games:,}")
            peer_cells = [peer_cell(answer, http.total) for answer in (scoutfish, extract)]
            rows.append([query.name, games, figure(http.ms), figure(process.ms), *peer_cells])
    print_table(["Pattern", "Games", "HTTP ms", "Process ms", "Scoutfish ms", "pgn-extract ms"], rows)
    return agreed


def time_features(setting: Setting) -> None:
    rows = []
    for words in FEATURES:
        ours = repeat(setting.command("find", *shlex.split(words), "--stats"), 5)
        games = re.findall(r"^[\d,]+", ours.output) or ["0"]
        rows.append([f"`{words}`", games[0], figure(search_ms(ours)), figure(ours.ms)])
    print_table(["Query", "Games", "Search ms", "Process ms"], rows)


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
