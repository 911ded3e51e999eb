"""A summary beside a count of the same games."""

from typing import Any

from measure import figure, print_table, repeat
from serving import serve
from setting import Setting

SUMMARIES = ["Nf7 kh8 rg8", "Nd5 pd6 Pe4", "1.e4 c5", "Kg1 Rf1 kg8 rf8"]


def time_summaries(setting: Setting) -> None:
    rows = []
    with serve(setting.library, setting.threads) as server:
        for pattern in SUMMARIES:
            asked: list[dict[str, Any]] = [{"count": True}, {"summary": True, "limit": 0}]
            count, summary = (server.time_search({"pattern": pattern, **each}, 21) for each in asked)
            process = repeat(setting.command("find", pattern, "--summary"), 11)
            rows.append(
                [f"`{pattern}`", f"{count.total:,}", *(figure(each.ms) for each in (count, summary, process))]
            )
    print_table(["Pattern", "Games", "Count, ms", "Summary, ms", "`find --summary`, ms"], rows)
