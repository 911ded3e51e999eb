"""Each kind of search, beside Scoutfish's query for the same games or, where it has none, another one."""

import shutil
import statistics
from dataclasses import dataclass, field
from typing import Any, Iterator, Optional

import peers
from measure import figure, print_table
from serving import Server, serve
from setting import Setting

Json = dict[str, Any]


@dataclass
class Case:
    label: str
    request: Json
    scoutfish: Json = field(default_factory=dict)
    # What Scoutfish is asked instead, if it cannot be asked for the same games.
    instead: str = ""


def sub_fen(pieces: str) -> str:
    """Scoutfish's form of a piece list: `Nd5` becomes `8/8/8/3N4/8/8/8/8`."""
    on_square = {term[1:]: term[0] for term in pieces.split()}
    ranks = ("".join(on_square.get(file + rank, "?") for file in "abcdefgh") for rank in "87654321")
    return peers.sub_fen("/".join(ranks))


def every_transform(pieces: str) -> Iterator[str]:
    """The piece lists that --shift --flip --mirror try."""
    terms = [(term[0], ord(term[1]) - ord("a"), int(term[2]) - 1) for term in pieces.split()]
    flipped = [(piece.swapcase(), file, 7 - rank) for piece, file, rank in terms]
    mirrored = [[(piece, 7 - file, rank) for piece, file, rank in each] for each in (terms, flipped)]
    for form in (terms, flipped, *mirrored):
        for right in range(-7, 8):
            for up in range(-7, 8):
                moved = [(piece, file + right, rank + up) for piece, file, rank in form]
                if all(0 <= file < 8 and 0 <= rank < 8 for _, file, rank in moved):
                    yield " ".join(f"{piece}{'abcdefgh'[file]}{rank + 1}" for piece, file, rank in moved)


def either_side(move: str) -> Json:
    return {"white-move": move, "black-move": move}


def capture(move: str) -> Json:
    """Scoutfish misreads the x in `Rxf7`, so a capture is the plain move and a rule that something is taken."""
    return {**either_side(move), "captured": "QRBNP"}


OUTPOST = "Nd5 pd6 Pe4"
PLAUSIBLE = "Nf7 kh8 rg8 pg7 ph7 Qb3 Kg1"
FAR_FETCHED = "kb6 ra2 pf4 pg5 bh3 qc4 Kh5 Rb8 Qg2 Be7 Pa5 Nd1"
EXCHANGE_UP = (
    "count(R) = count(r) + 1 and count(b) = count(B) + 1"
    " and count(N) = count(n) and count(Q) = count(q) and count(P) = count(p)"
)
MOTIFS = ["back-rank-mate", "greek-gift", "fork", "pin", "queen-sacrifice", "sacrifice"]

CASES = [
    Case(f"Three pieces: `{OUTPOST}`", {"pattern": OUTPOST}, {"sub-fen": sub_fen(OUTPOST)}),
    Case(
        "The same with `--shift --flip --mirror`",
        {"pattern": OUTPOST, "shift": True, "flip": True, "mirror": True},
        {"sub-fen": [sub_fen(each) for each in every_transform(OUTPOST)]},
    ),
    Case("Material: `KRP v KR`", {"material": "KRP v KR"}, {"material": "KRPKR"}),
    Case("An imbalance: rook against bishop", {"where": EXCHANGE_UP}, {"imbalance": "RvB"}),
    Case("A move: `Nf7`", {"move": "Nf7"}, either_side("Nf7")),
    Case("A capture: `Rxf7`", {"move": "Rxf7"}, capture("Rf7")),
    Case("A knight takes a queen", {"where": "move(N*) and captured([Qq])"}, {"moved": "N", "captured": "Q"}),
    Case(
        "Three moves in a row: `Bxh7 Kxh7 Ng5`",
        {"move": "Bxh7 Kxh7 Ng5"},
        {"streak": [capture("Bh7"), capture("Kh7"), either_side("Ng5")]},
    ),
    Case(
        "A sequence: `Bb5 --then Ba4 --then Bc2`",
        {"pattern": "Bb5", "then": ["Ba4", "Bc2"]},
        {"sequence": [{"sub-fen": sub_fen(each)} for each in ("Bb5", "Ba4", "Bc2")]},
    ),
    Case("Checkmate", {"mate": True}, {"result-type": "mate"}),
    Case("A capture with check: `Qxg7+`", {"move": "Qxg7+"}, capture("Qg7"), "`Qxg7`, with or without check"),
    Case(
        "`--near`, seven plausible pieces",
        {"pattern": PLAUSIBLE, "near": True},
        {"sub-fen": sub_fen(PLAUSIBLE)},
        "exactly those pieces",
    ),
    Case(
        "`--near`, twelve far-fetched pieces",
        {"pattern": FAR_FETCHED, "near": True},
        {"sub-fen": sub_fen(FAR_FETCHED)},
        "exactly those pieces",
    ),
    *(
        Case(label, request, {"sub-fen": sub_fen(OUTPOST)}, f"`{OUTPOST}`")
        for label, request in (
            ("A fork: `N attacks k & N attacks q`", {"where": "N attacks k & N attacks q"}),
            ("A pin: `xray([BRQ], n, k)`", {"where": "xray([BRQ], n, k)"}),
            ("`--player Carlsen`", {"player": "Carlsen"}),
        )
    ),
]


def timing_cells(ms: float, peer_ms: Optional[float]) -> list[str]:
    return [figure(ms), *(["", ""] if peer_ms is None else [figure(peer_ms), figure(peer_ms / ms)])]


def plain_patterns_row(setting: Setting, server: Server) -> tuple[list[str], list[int]]:
    """Returns the summed counts and geometric mean times, and how many more games Scoutfish finds for each."""
    ours, theirs = [], []
    for query in filter(lambda each: each.names_only_pieces(), setting.queries):
        ours.append(server.time_search({"pattern": query.ppn}))
        if answer := peers.scoutfish_find(setting, {"sub-fen": peers.sub_fen(query.ppn)}):
            theirs.append(answer)
    row = [
        f"{len(ours)} patterns of pieces on squares",
        f"{sum(each.total for each in ours):,}",
        f"{sum(each.games for each in theirs):,}" if theirs else "",
        *timing_cells(
            statistics.geometric_mean(each.ms for each in ours),
            statistics.geometric_mean(each.ms for each in theirs) if theirs else None,
        ),
    ]
    return row, [peer.games - own.total for own, peer in zip(ours, theirs)]


def time_motifs(setting: Setting) -> None:
    """A motif's first use builds its index, and later ones read that."""
    shutil.rmtree(setting.library / "index" / "motifs", ignore_errors=True)
    rows = []
    with serve(setting.library, setting.threads) as server:
        for motif in MOTIFS:
            first = server.time_search({"motif": motif}, 1)
            later = server.time_search({"motif": motif}, 21)
            filtered = server.time_search({"motif": motif, "since": "2000", "result": "1-0"}, 21)
            rows.append(
                [f"`{motif}`", f"{first.total:,}", *(figure(each.ms) for each in (first, later, filtered))]
            )
    print_table(["Motif", "Games", "First use, ms", "Later, ms", "Later, with two filters, ms"], rows)


def time_searches(setting: Setting, duplicates: int) -> bool:
    """Returns whether the counts agree wherever both programs are asked the same question.

    Scoutfish may find up to `duplicates` more games, because it counts a repeated game each time.
    """
    with serve(setting.library, setting.threads) as server:
        first_row, surpluses = plain_patterns_row(setting, server)
        same, different = [first_row], []
        # In turns, so that a busy spell of the machine slows both.
        for case in CASES:
            ours = server.time_search(case.request, 21)
            theirs = peers.scoutfish_find(setting, case.scoutfish)
            counts = [f"{ours.total:,}", f"{theirs.games:,}" if theirs else ""]
            times = timing_cells(ours.ms, theirs.ms if theirs else None)
            if case.instead:
                different.append([case.label, counts[0], case.instead, counts[1], *times])
            else:
                same.append([case.label, *counts, *times])
                surpluses += [theirs.games - ours.total] if theirs else []
    columns = ["Its games", "ms", "Its ms", "Times as fast"]
    print_table(["The same question for both", "Games", *columns], same)
    print_table(["Dejaboard's question", "Games", "Scoutfish's question", *columns], different)
    return all(0 <= each <= duplicates for each in surpluses)
