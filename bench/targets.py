"""Each kind of search and import, as a multiple of Scoutfish's speed, beside the multiple that is aimed at."""

import json
import shutil
import statistics
from pathlib import Path
from typing import Any, Optional

import peers
from dumps import write_dump
from measure import median_run, print_table, run
from serving import serve
from setting import Setting, size_of

DUMP_GAMES = 200_000

KINDS: dict[str, tuple[dict[str, Any], Optional[int]]] = {
    "`--material 'KRP v KR'`": ({"material": "KRP v KR"}, 100),
    "`'Nd5 pd6 Pe4' --shift --flip --mirror`": (
        {"pattern": "Nd5 pd6 Pe4", "shift": True, "flip": True, "mirror": True},
        25,
    ),
    "`--near`, seven plausible clues": ({"pattern": "Nf7 kh8 rg8 pg7 ph7 Qb3 Kg1", "near": True}, 60),
    "`--near`, twelve far-fetched clues": (
        {"pattern": "kb6 ra2 pf4 pg5 bh3 qc4 Kh5 Rb8 Qg2 Be7 Pa5 Nd1", "near": True},
        15,
    ),
    "A move: `Nf7`": ({"move": "Nf7"}, 200),
    "A capture: `Rxf7`": ({"move": "Rxf7"}, 200),
    "A capture with check: `Nxf7+`": ({"move": "Nxf7+"}, 200),
    "The fork: `N attacks k & N attacks q`": ({"where": "N attacks k & N attacks q"}, 15),
    "The pin: `xray([BRQ], n, k)`": ({"where": "xray([BRQ], n, k)"}, 8),
    "`--motif back-rank-mate`": ({"motif": "back-rank-mate"}, None),
    "`--motif queen-sacrifice`": ({"motif": "queen-sacrifice"}, None),
    "`--motif fork`, of any pieces": ({"motif": "fork"}, None),
}


def row(name: str, games: str, ms: float, ratio: Optional[float], target: Optional[float]) -> list[str]:
    multiple = "" if ratio is None else f"{ratio:,.{0 if ratio >= 10 else 1}f}"
    is_missed = ratio is not None and target is not None and ratio < target
    return [
        name,
        games,
        f"{ms:,.{0 if ms >= 100 else 1}f}",
        multiple,
        f"{target or ''}" + ", missed" * is_missed,
    ]


def search_rows(setting: Setting) -> list[list[str]]:
    """Scoutfish has no like of most, so they are held against the geometric mean of its plain searches."""
    plain = [query for query in setting.queries if query.names_only_pieces()]
    with serve(setting.library, setting.threads) as server:
        ours, theirs = [], []
        # In turns, so that a busy spell of the machine slows both.
        for query in plain:
            ours.append(server.time_search({"pattern": query.ppn}))
            peer = setting.scoutfish and peers.scoutfish_find(
                setting.scoutfish, setting.pgn, query, setting.threads
            )
            if peer and peer.games != ours[-1].total:
                raise SystemExit(
                    f"{query.name}: Scoutfish finds {peer.games} games, and Dejaboard {ours[-1].total}"
                )
            theirs += [peer.ms] if peer else []
        ratios = [peer / own.ms for peer, own in zip(theirs, ours)]
        mean = statistics.geometric_mean(theirs) if theirs else None
        own_mean = statistics.geometric_mean(each.ms for each in ours)
        rows = [
            row(
                f"The {len(plain)} plain patterns, geometric mean",
                "",
                own_mean,
                mean and mean / own_mean,
                500,
            ),
            row("The slowest of them", "", max(each.ms for each in ours), min(ratios, default=None), 180),
        ]
        for name, (request, target) in KINDS.items():
            timing = server.time_search(request, 21)
            rows.append(row(name, f"{timing.total:,}", timing.ms, mean and mean / timing.ms, target))
    return rows


def import_rows(setting: Setting, sample: Optional[Path]) -> list[list[str]]:
    library, rows = setting.scratch / "imported", []
    imports: list[tuple[str, Path, Path, list[str], Optional[float]]] = [
        ("Import of the corpus", setting.pgn, setting.pgn, [], 3)
    ]
    if sample:
        plain, packed = (
            write_dump(sample, DUMP_GAMES, setting.scratch / name) for name in ("dump.pgn", "dump.pgn.zst")
        )
        imports += [
            ("Import of games with clocks", plain, plain, [], 2.5),
            ("The same with `--lean`", plain, plain, ["--lean"], 4),
            ("The same, packed as the dumps are", packed, plain, ["--lean"], None),
        ]
    for name, source, for_peer, flags, target in imports:
        ours, theirs = [], []
        for _ in range(5):
            shutil.rmtree(library, ignore_errors=True)
            ours.append(run(setting.command("import", source, "--json", *flags, library=library)))
            theirs += [peers.scoutfish_make(setting.scoutfish, for_peer)] if setting.scoutfish else []
        middle = median_run(ours)
        games = json.loads(middle.output)["added"]
        ratio = statistics.median(theirs) / middle.ms if theirs else None
        rows.append(
            row(
                f"{name}, {size_of(library) / games:.0f} bytes a game", f"{games:,}", middle.ms, ratio, target
            )
        )
    return rows


def time_targets(setting: Setting, sample: Optional[Path]) -> None:
    print_table(
        ["", "Games", "ms", "Times Scoutfish's speed", "Target"],
        search_rows(setting) + import_rows(setting, sample),
    )
