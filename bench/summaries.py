"""A summary beside a count of the same games."""

from typing import Any

from measure import print_table, repeat
from serving import serve
from setting import Setting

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
