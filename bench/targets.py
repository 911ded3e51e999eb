"""Each kind of search over HTTP, as a multiple of Scoutfish's time for one plain search."""

import json
from typing import Any

import peers
from measure import print_table, repeat
from serving import serve
from setting import Setting

KINDS: dict[str, dict[str, Any]] = {
    "a move": {"move": "Nf7"},
    "a capture": {"move": "Rxf7"},
    "a capture with check": {"move": "Nxf7+"},
    "the fork": {"where": "N attacks k & N attacks q"},
    "the pin": {"where": "xray([BRQ], n, k)"},
    "material": {"material": "KRP v KR"},
    "every transform": {"pattern": "Nd5 pd6 Pe4", "shift": True, "flip": True, "mirror": True},
    "seven plausible clues": {"pattern": "Nf7 kh8 rg8 pg7 ph7 Qb3 Kg1", "near": True},
    "twelve far-fetched clues": {"pattern": "kb6 ra2 pf4 pg5 bh3 qc4 Kh5 Rb8 Qg2 Be7 Pa5 Nd1", "near": True},
    "a mate's motif": {"motif": "back-rank-mate"},
    "a tactic's motif": {"motif": "fork"},
    "a sacrifice's motif": {"motif": "queen-sacrifice"},
}


SUMMARIES = ["Nf7 kh8 rg8", "Rxf7", "Nd5 pd6 Pe4", "1.e4 c5", "Kg1 Rf1 kg8 rf8", "Nd5"]


def time_summaries(setting: Setting) -> None:
    rows = []
    with serve(setting.library, setting.threads) as server:
        for pattern in SUMMARIES:
            asked: list[dict[str, Any]] = [{"count": True}, {"summary": True, "limit": 0}]
            count, summary = (server.time_search({"pattern": pattern, **each}, 21) for each in asked)
            runs = [
                repeat(setting.command("find", pattern, each), 11).ms for each in ("--count", "--summary")
            ]
            times = [count.ms, summary.ms, summary.ms / count.ms, *runs, runs[1] / runs[0]]
            rows.append([f"`{pattern}`", f"{count.total:,}", *(f"{each:.1f}" for each in times)])
    print_table(
        [
            "Pattern",
            "Games",
            "HTTP: count ms",
            "Summary ms",
            "Ratio",
            "Process: count ms",
            "Summary ms",
            "Ratio",
        ],
        rows,
    )


def time_kinds(setting: Setting) -> None:
    rows = []
    with serve(setting.library, setting.threads) as server:
        for name, request in KINDS.items():
            ours = server.time_search(request, 15)
            # In turns, so that a busy spell of the machine slows both.
            peer = setting.scoutfish and peers.scoutfish_find(
                setting.scoutfish, setting.pgn, setting.queries[0], setting.threads
            )
            asked = " ".join(f"{key}={json.dumps(value)}" for key, value in request.items())
            ratio = [f"{peer.ms:,.0f}", f"{peer.ms / ours.ms:,.0f}"] if peer else ["", ""]
            rows.append([name, f"`{asked}`", f"{ours.total:,}", f"{ours.ms:.1f}", *ratio])
    print_table(["Search", "Request", "Games", "HTTP ms", "Scoutfish ms", "÷ HTTP"], rows)
