"""The data sets that releases wrote. Beside each are its inputs, and the games that the release found in it."""

import json
from operator import itemgetter

from support import ROOT

import dejaboard

RELEASED = sorted((ROOT / "tests/released").glob("*/dataset"))
FORMAT_2 = ROOT / "tests/released/2/dataset"
QUERIES = [
    {},
    {"pattern": "Nf3 pc5", "flip": True},
    {"pattern": "Bb3 ba7 Ph4", "near": True, "limit": 3},
    *({"speed": speed} for speed in ("bullet", "blitz", "rapid", "classical")),
    {"opening": "Nimzo-Indian"},
    {"eco": "C00-C99"},
    {"player": "adler", "result": "win"},
    {"since": "2021-04", "until": "2021-07"},
    {"mate": True},
]


def recorded(released):
    return json.loads(released.with_name("dataset.jsonl").read_text("utf-8"))


def import_afresh(released, directory):
    library = dejaboard.Library(directory)
    for file, collection, lean in recorded(released)["imports"]:
        library.import_files(released.with_name("dataset-inputs") / file, collection, lean=lean)
    return library


def answers(games, collections=None):
    """What a migration must make as a fresh import does. That leaves out ids, which it keeps."""
    found = []
    for query in QUERIES:
        hits = games.find(**query, collections=collections)
        rows = [json.dumps({**hit, "id": None, "pgn": hit.game.pgn}) for hit in hits]
        found.append((query, hits.total, sorted(rows)))
    return found, games.summary(collections=collections)


def assert_ids_are_kept(dataset, released, collections=None):
    what_names_it = itemgetter("id", "white", "black", "date", "event", "result")
    games = recorded(released)["games"]
    for collection in collections or games:
        wanted = sorted(map(what_names_it, games[collection]))
        assert sorted(map(what_names_it, dataset.find(collections=collection))) == wanted
        assert [what_names_it(dataset.game(each[0], collections=collection)) for each in wanted] == wanted
