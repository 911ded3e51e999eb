"""Times Dejaboard on a PGN file, beside pgn-extract and, given its binary, Scoutfish."""

import argparse
import os
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

import peers
import scale
import speed
from cluster import time_cluster
from growth import time_growth
from measure import BUILD, run
from mosaic import time_mosaic
from public_site import time_public_site
from python_package import time_python
from recollections import OWN, judge_recollections
from serving import serve, time_load
from setting import Setting, read_queries
from stopping import time_stopping
from summaries import time_summaries
from targets import time_targets
from themes import judge_motifs

PARTS = [
    "import",
    "search",
    "targets",
    "summaries",
    "features",
    "stopping",
    "kernel",
    "scale",
    "growth",
    "recall",
    "recollections",
    "themes",
    "load",
    "collections",
    "public",
    "python",
    "cluster",
    "mosaic",
]


def plain_copy(source: Path, pgn: Path) -> Path:
    """The peers read only plain PGN, and Scoutfish writes its index beside it."""
    if source.suffix == ".zst":
        subprocess.run(["zstd", "--quiet", "--force", "--decompress", source, "-o", pgn], check=True)
    else:
        shutil.copyfile(source, pgn)
    os.sync()
    return pgn


def parse_arguments() -> argparse.Namespace:
    parser = argparse.ArgumentParser(prog="bench/run", description=__doc__)
    parser.add_argument("pgn", type=Path, help="plain or .zst")
    parser.add_argument(
        "--queries",
        type=Path,
        default=Path(__file__).with_name("queries.tsv"),
        help="TSV with name, pattern and perhaps games",
    )
    parser.add_argument("--scoutfish", type=Path, metavar="BINARY")
    parser.add_argument(
        "--no-pgn-extract", action="store_true", help="it reads the whole file for each pattern"
    )
    parser.add_argument(
        "--player", type=Path, metavar="PATH", help="one player's games (default: the first 6 MB of the PGN)"
    )
    parser.add_argument(
        "--memories", type=Path, metavar="TSV", help="faulty memories of those, beside the generated ones"
    )
    parser.add_argument(
        "--only", nargs="+", choices=PARTS, default=PARTS, metavar="PART", help=" ".join(PARTS)
    )
    parser.add_argument("--puzzles", type=Path, metavar="PGN", help="Lichess puzzles with a Themes tag")
    parser.add_argument(
        "--recollections", type=Path, nargs="*", default=[], metavar="TSV", help="of games in the PGN"
    )
    parser.add_argument(
        "--dump", type=Path, metavar="PGN", help="about a megabyte from a Lichess dump, to repeat"
    )
    parser.add_argument("--threads", type=int, default=2)
    return parser.parse_args()


def time_one_player(setting: Setting, arguments: argparse.Namespace) -> bool:
    games, library, sound = (
        arguments.player or setting.scratch / "player.pgn",
        setting.scratch / "player",
        True,
    )
    if not arguments.player:
        with setting.pgn.open("rb") as file:
            games.write_bytes(file.read(6_000_000).rpartition(b"[Event ")[0])
    print("\n" + run(setting.command("import", games, "--as", "player", library=library)).output, end="")
    if "recall" in arguments.only:
        for memories in [[], *([[arguments.memories]] if arguments.memories else [])]:
            print("\n" + run([BUILD / "recall_bench", library, *memories]).output, end="")
    if "load" in arguments.only:
        with serve(library, setting.threads) as server:
            sound = time_load(server, [query.ppn for query in setting.queries], seconds=60)
    if "collections" in arguments.only:
        scale.time_among_collections(setting, library)
    return sound


def main() -> int:
    arguments = parse_arguments()
    parts, sound = set(arguments.only), True
    with tempfile.TemporaryDirectory() as scratch:
        setting = Setting(
            plain_copy(arguments.pgn, Path(scratch) / "games.pgn"),
            Path(scratch),
            read_queries(arguments.queries),
            arguments.threads,
            arguments.scoutfish and arguments.scoutfish.resolve(),
            None if arguments.no_pgn_extract else peers.pgn_extract_binary(),
        )
        if "import" in parts:
            speed.time_import(setting)
        elif parts & {
            "search",
            "targets",
            "summaries",
            "recollections",
            "features",
            "stopping",
            "kernel",
            "python",
        }:
            speed.fresh_import(setting)
            if setting.scoutfish:
                peers.scoutfish_make(setting.scoutfish, setting.pgn)
        os.sync()
        sample = arguments.dump and plain_copy(arguments.dump, setting.scratch / "sample-of-dump.pgn")
        if "targets" in parts:
            time_targets(setting, sample)
        if "search" in parts:
            sound = speed.time_searches(setting)
        for part, time_part in (
            ("summaries", time_summaries),
            ("features", speed.time_features),
            ("stopping", time_stopping),
            ("kernel", speed.time_kernel),
            ("python", time_python),
            ("scale", scale.time_scale),
            ("growth", time_growth),
            ("mosaic", time_mosaic),
        ):
            if part in parts:
                time_part(setting)
        if "cluster" in parts and sample:
            sound = time_cluster(setting, sample) and sound
        if "public" in parts:
            sound = time_public_site(setting) and sound
        if "recollections" in parts:
            judge_recollections(setting, [OWN, *arguments.recollections])
        if "themes" in parts and arguments.puzzles:
            judge_motifs(setting, plain_copy(arguments.puzzles, setting.scratch / "puzzles.pgn"))
        if parts & {"recall", "load", "collections"}:
            sound = time_one_player(setting, arguments) and sound
    return 0 if sound else 1


if __name__ == "__main__":
    sys.exit(main())
