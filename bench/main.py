"""Measures Dejaboard on a PGN file, and prints the tables of docs/performance.md and a few more.

Without --only it runs every part that has the inputs it needs. Set DEJABOARD_BUILD to measure the programs in
another directory than build/release.
"""

import argparse
import json
import os
import shutil
import subprocess
import sys
import tempfile
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import Callable, Optional, Sequence

import peers
import scale
import speed
from baseline import compare_builds
from growth import time_growth
from headline import time_headline
from imports import fresh_import, time_imports
from measure import BUILD, run
from mosaic import time_mosaic
from names import judge_names
from pictures import judge_pictures, judge_unseen_pieces
from public_site import time_public_site
from recollections import judge_recollections
from sacrifices import judge_sacrifices
from searches import time_motifs, time_searches
from serving import serve, time_load
from setting import Setting, read_queries
from stopping import time_stopping
from summaries import time_summaries
from themes import judge_motifs
from variations import time_variations
from words import HELD_OUT, judge_words

TRAINING_RECOLLECTIONS = Path(__file__).with_name("recollections.tsv")


def plain_copy(source: Path, pgn: Path) -> Path:
    """The peers read only plain PGN, and Scoutfish writes its index beside it."""
    if source.suffix == ".zst":
        subprocess.run(["zstd", "--quiet", "--force", "--decompress", source, "-o", pgn], check=True)
    else:
        shutil.copyfile(source, pgn)
    os.sync()
    return pgn


@dataclass
class Part:
    """`run` prints the part's tables, and returns False if it saw a wrong answer."""

    run: Callable[["Inputs"], Optional[bool]]
    # The options without which the part cannot run.
    needs: Sequence[str] = ()


class Inputs:
    """Prepares each library or file when a part first asks for it."""

    def __init__(self, setting: Setting, arguments: argparse.Namespace) -> None:
        self.setting, self.arguments = setting, arguments
        self.duplicates = 0

    @cached_property
    def imported(self) -> Setting:
        """The setting, with the corpus imported into its library."""
        self.duplicates = json.loads(fresh_import(self.setting).output)["duplicates"]
        os.sync()
        return self.setting

    @cached_property
    def with_peers(self) -> Setting:
        """The same, and Scoutfish has built its index."""
        if self.setting.scoutfish:
            peers.scoutfish_make(self.setting.scoutfish, self.setting.pgn)
        return self.imported

    @cached_property
    def player_library(self) -> Path:
        games, library = self.arguments.player, self.setting.scratch / "player"
        if not games:
            games = self.setting.scratch / "player.pgn"
            with self.setting.pgn.open("rb") as file:
                games.write_bytes(file.read(6_000_000).rpartition(b"[Event ")[0])
        run(self.setting.command("import", games, "--as", "player", library=library))
        return library

    def plain(self, option: str) -> Path:
        return plain_copy(getattr(self.arguments, option), self.setting.scratch / f"given-{option}.pgn")

    def dump_sample(self) -> Optional[Path]:
        return self.plain("dump") if self.arguments.dump else None


def print_recall(inputs: Inputs) -> None:
    print("\n" + run([BUILD / "recall_bench", inputs.player_library]).output, end="")


def print_words(inputs: Inputs) -> None:
    games, library = inputs.arguments.player, inputs.setting.scratch / "account"
    run(inputs.setting.command("import", games, "--as", "chess.com/" + games.name, library=library))
    for folder in inputs.arguments.sentences:
        judge_words(inputs.imported, library, folder)


def print_fit(inputs: Inputs) -> None:
    files = [TRAINING_RECOLLECTIONS, inputs.arguments.recollections]
    command = [BUILD / "fit_costs", inputs.player_library, inputs.arguments.memories, inputs.imported.library]
    print("\n" + run([*command, *files]).output, end="")


def time_python(inputs: Inputs) -> None:
    # Imported here and in time_cluster, so that the other parts can measure a build without the Python package.
    import python_package

    python_package.time_python(inputs.imported)


def time_cluster(inputs: Inputs) -> bool:
    import cluster

    return cluster.time_cluster(inputs.setting, inputs.plain("dump"), inputs.arguments.cluster_games)


def time_one_server(inputs: Inputs) -> bool:
    with serve(inputs.player_library, inputs.setting.threads) as server:
        return time_load(server, [query.ppn for query in inputs.setting.queries], seconds=60)


def time_main_tables(inputs: Inputs) -> bool:
    setting, arguments = inputs.with_peers, inputs.arguments
    return time_headline(
        setting, inputs.duplicates, inputs.dump_sample(), arguments.large_games, arguments.ask_all
    )


PARTS = {
    "headline": Part(time_main_tables),
    "search": Part(lambda given: time_searches(given.with_peers, given.duplicates)),
    "motifs": Part(lambda given: time_motifs(given.imported)),
    "import": Part(lambda given: time_imports(given.setting, given.dump_sample())),
    "summaries": Part(lambda given: time_summaries(given.imported)),
    # Before the parts that make this process large, since its children's peak memory starts from its own.
    "scale": Part(lambda given: scale.time_scale(given.setting)),
    "python": Part(time_python),
    "patterns": Part(lambda given: speed.time_patterns(given.with_peers)),
    "features": Part(lambda given: speed.time_features(given.imported)),
    "stopping": Part(lambda given: time_stopping(given.imported)),
    "kernel": Part(lambda given: speed.time_kernel(given.imported)),
    "recall": Part(print_recall),
    "recollections": Part(
        lambda given: judge_recollections(given.imported, given.arguments.recollections), ["recollections"]
    ),
    "names": Part(lambda given: judge_names(given.imported, given.arguments.labels), ["labels"]),
    "words": Part(print_words, ["player"]),
    "fit": Part(print_fit, ["player", "memories", "recollections"]),
    "themes": Part(lambda given: judge_motifs(given.setting, given.plain("puzzles")), ["puzzles"]),
    "sacrifices": Part(
        lambda given: judge_sacrifices(given.imported, given.arguments.sacrifices), ["sacrifices"]
    ),
    "pictures": Part(lambda given: judge_pictures(given.setting, given.arguments.pictures), ["pictures"]),
    "pieces": Part(lambda given: judge_unseen_pieces(given.imported, given.arguments.pieces), ["pieces"]),
    "growth": Part(lambda given: time_growth(given.setting)),
    "variations": Part(lambda given: time_variations(given.setting, given.dump_sample())),
    "cluster": Part(time_cluster, ["dump"]),
    "public": Part(lambda given: time_public_site(given.setting)),
    "load": Part(time_one_server),
    "collections": Part(lambda given: scale.time_among_collections(given.setting, given.player_library)),
    "mosaic": Part(lambda given: time_mosaic(given.setting)),
    "baseline": Part(
        lambda given: compare_builds(given.setting, given.arguments.baseline, given.dump_sample()),
        ["baseline"],
    ),
}


def parse_arguments() -> argparse.Namespace:
    parser = argparse.ArgumentParser(prog="bench/run", description=__doc__)
    add = parser.add_argument
    add("pgn", type=Path, help="the corpus, plain or .zst")
    add("--only", nargs="+", choices=PARTS, metavar="PART", help="any of: " + " ".join(PARTS))
    add(
        "--queries",
        type=Path,
        default=Path(__file__).with_name("queries.tsv"),
        metavar="TSV",
        help="patterns, with the columns name, pattern and perhaps games",
    )
    add("--scoutfish", type=Path, metavar="BINARY", help="Scoutfish, to compare with")
    add(
        "--no-pgn-extract", action="store_true", help="leave it out: it reads the whole file for each pattern"
    )
    add("--baseline", type=Path, metavar="BINARY", help="another build of dejaboard, to compare with")
    add("--dump", type=Path, metavar="PGN", help="about a megabyte from a Lichess dump, to repeat")
    add("--cluster-games", type=int, default=1_000_000, metavar="N", help="how many games the cluster gets")
    add(
        "--large-games",
        type=int,
        default=scale.LARGE,
        metavar="N",
        help="how many games the last headline table is for, or 0 to leave it out",
    )
    add(
        "--ask-all",
        action="store_true",
        help="ask Scoutfish every question for that table, and not just three",
    )
    add("--puzzles", type=Path, metavar="PGN", help="Lichess puzzles with a Themes tag")
    add(
        "--sacrifices",
        type=Path,
        metavar="TSV",
        help="moves of the corpus: id, ply and is_sacrifice (yes or no)",
    )
    add("--player", type=Path, metavar="PATH", help="one player's games (default: the corpus's first 6 MB)")
    add("--memories", type=Path, metavar="TSV", help="faulty memories of those games, to fit the costs to")
    add(
        "--recollections",
        type=Path,
        metavar="TSV",
        help="held-out recollections of games in the corpus, with the columns of bench/recollections.tsv",
    )
    add("--labels", type=Path, metavar="TSV", help="players' names, with the columns typed, must and may")
    add(
        "--sentences",
        type=Path,
        nargs="+",
        default=[HELD_OUT],
        metavar="DIR",
        help="folders like bench/sentences/held-out; for these, --player is a folder with the account's name",
    )
    add("--pictures", type=Path, metavar="DIR", help="real pictures, with their boards in truth.tsv")
    add(
        "--pieces",
        type=Path,
        nargs="+",
        metavar="DIR",
        help="piece sets that training never saw: wK.webp and so on",
    )
    add("--threads", type=int, default=2)
    arguments = parser.parse_args()

    def lacking(name: str) -> list[str]:
        return ["--" + option for option in PARTS[name].needs if not getattr(arguments, option)]

    for name in arguments.only or []:
        if lacking(name):
            parser.error(f"the part '{name}' needs {' and '.join(lacking(name))}")
    arguments.only = [name for name in PARTS if name in (arguments.only or PARTS) and not lacking(name)]
    return arguments


def main() -> int:
    arguments, failed = parse_arguments(), []
    with tempfile.TemporaryDirectory() as scratch:
        setting = Setting(
            plain_copy(arguments.pgn, Path(scratch) / "games.pgn"),
            Path(scratch),
            read_queries(arguments.queries),
            arguments.threads,
            arguments.scoutfish and arguments.scoutfish.resolve(),
            None if arguments.no_pgn_extract else peers.pgn_extract_binary(),
        )
        inputs = Inputs(setting, arguments)
        for name in arguments.only:
            if PARTS[name].run(inputs) is False:
                failed.append(name)
    if failed:
        print("Wrong or differing answers in: " + ", ".join(failed), file=sys.stderr)
    return 1 if failed else 0


if __name__ == "__main__":
    sys.exit(main())
