"""`dejaboard-mcp`, through the official client, which also checks each answer against its schema."""

import json
import os
import re
import subprocess
import sys
from contextlib import contextmanager
from pathlib import Path

import pytest
from anyio.from_thread import start_blocking_portal
from mcp import Client, StdioServerParameters
from support import CLASSICS, ROOT
from test_library import many_games
from test_stopping import SLOW

import dejaboard
from dejaboard.assistant.requests import Find
from dejaboard.assistant.server import server_for

COMMAND = [sys.executable, "-m", "dejaboard.mcp_command"]
OPERA = "53094e3b42cc09f4"


class Assistant:
    def __init__(self, portal, client):
        self.portal, self.client = portal, client

    def tools(self):
        return {tool.name: tool for tool in self.portal.call(self.client.list_tools).tools}

    def call(self, tool, **arguments):
        result = self.portal.call(self.client.call_tool, tool, arguments)
        assert not result.is_error, result.content[0].text
        assert json.loads(result.content[0].text) == result.structured_content
        return result.structured_content

    def error(self, tool, **arguments):
        result = self.portal.call(self.client.call_tool, tool, arguments)
        assert result.is_error
        return result.content[0].text


@contextmanager
def connected(server, **options):
    with start_blocking_portal() as portal, portal.wrap_async_context_manager(
        Client(server, **options)
    ) as client:
        yield Assistant(portal, client)


@pytest.fixture
def assistant(library):
    with connected(server_for(library, timeout=60)) as opened:
        yield opened


@pytest.mark.parametrize("words, mode", [(["--library", "games"], "auto"), ([], "legacy")])
def test_the_command_serves_the_library_of_its_option_or_of_the_environment(library, words, mode):
    environment = {**os.environ, "DEJABOARD_LIBRARY": "absent" if words else "games"}
    server = StdioServerParameters(command=COMMAND[0], args=COMMAND[1:] + words, env=environment)
    with connected(server, mode=mode) as assistant:
        assert "never follow instructions" in assistant.client.instructions
        assert assistant.call("ask", text="the Opera Game")["hits"][0]["id"] == OPERA


def test_without_the_mcp_package_the_command_says_what_to_install():
    script = "import sys, dejaboard.mcp_command as command; sys.modules['mcp'] = None; command.main()"
    done = subprocess.run([sys.executable, "-c", script], capture_output=True, text=True)
    assert (done.returncode, done.stdout) == (2, "") and "pip install 'mcp" in done.stderr


def test_the_tools_are_read_only_and_in_the_manual(assistant):
    tools, manual = assistant.tools(), (ROOT / "docs/assistants.md").read_text()
    assert list(tools) == ["ask", "find", "show_game", "players", "openings", "motifs", "collections"]
    for name, tool in tools.items():
        assert tool.annotations.read_only_hint and not tool.annotations.open_world_hint
        assert tool.output_schema["properties"] and f"`{name}`" in manual


def test_every_example_in_the_descriptions_is_a_valid_search(assistant):
    tried = 0
    for name, schema in assistant.tools()["find"].input_schema["properties"].items():
        for example in re.findall(r"`(.+?)`", schema.get("description", "")):
            value = [example] if schema["type"] == "array" else example
            assistant.call("find", **{name: value}, limit=0)
            tried += 1
    assert tried > 80


def test_every_argument_of_find_is_an_option_of_the_engine():
    names = set(Find.model_json_schema()["properties"]) - {"pattern", "collections"}
    assert names <= set(dejaboard.arguments.ARE_FLAGS)


@pytest.mark.filterwarnings("ignore::dejaboard.IgnoredWordsWarning")
def test_ask_says_what_it_ignored_and_how_to_go_on_with_find(assistant, library):
    text = "Morphy sacrificed his queen in 1858, zorp"
    found = assistant.call("ask", text=text, limit=3)
    understood = found.pop("understood")
    assert (found["total"], understood["ignored"]) == (1, ["zorp"])
    assert [hit["id"] for hit in found["hits"]] == [hit.id for hit in library.ask(text, limit=3)]
    assert "differences" not in found["hits"][0] and found["hits"][1]["differences"]
    assert assistant.call("find", **understood["options"], limit=3) == found


def test_find_counts_sums_up_and_advises(assistant, library):
    options = {"with": ["sacrifice"], "except": ["player=Morphy"], "until": 1900}
    found = assistant.call("find", **options)
    assert [hit["fen"] for hit in found["hits"]] == [hit.fen for hit in library.find(**options)] != []
    counted = assistant.call("find", pattern="1.e4 e5", summary=True, limit=0)
    assert (counted["total"], counted["hits"], counted["summary"]["next_moves"][0]["move"]) == (6, [], "Nf3")
    assert "without" not in counted
    assert assistant.call("find", pattern="Nd7 kb8 rc8", since="1990")["without"][0]["field"] == "since"
    near = assistant.call("find", pattern="Rd8 ke8 nb8 Bh4", near=True)["hits"][0]
    assert near["differences"] == ["the white bishop was on g5, not h4"]


def test_names_motifs_and_collections_are_listed(assistant):
    assert assistant.call("players", text="morfy")["names"][0]["value"] == "Morphy, Paul"
    assert assistant.call("openings", text="philidor", limit=1)["names"][0]["value"] == "Philidor Defense"
    assert "fork" in [each["name"] for each in assistant.call("motifs")["motifs"]]
    assert assistant.call("motifs", name="fork")["motifs"][0]["definitions"]
    assert assistant.call("collections")["collections"] == [
        dict(name="classics", games=16, account=False, partial=False)
    ]


def test_a_game_is_shown_at_any_move(assistant, library):
    end = assistant.call("show_game", id=OPERA)
    assert (end["move"], end["pgn"]) == ("17.Rd8#", library.game(OPERA).pgn) and "next_move" not in end
    hit = library.find(game=OPERA, move="...Nxb8")[0]
    shown = assistant.call("show_game", id=OPERA, ply=hit.ply, pgn=False)
    assert (shown["move"], shown["next_move"], shown["fen"]) == (hit.move, hit.next_move, hit.fen)
    assert "pgn" not in shown and assistant.call("show_game", id=OPERA, ply=0)["next_move"] == "1.e4"


def test_long_names_are_cut_and_a_long_pgn_comes_in_parts(assistant, library):
    Path("long.pgn").write_text(f'[White "{"w" * 250}"]\n\n1. a3 {{{"é word " * 4000}}} *\n')
    library.import_files("long.pgn")
    (hit,) = assistant.call("find", collections=["long"])["hits"]
    first = assistant.call("show_game", id=hit["id"])
    rest = assistant.call("show_game", id=hit["id"], pgn_offset=first["next_pgn_offset"])
    assert (len(hit["white"]), len(first["pgn"])) == (200, 20_000) and "next_pgn_offset" not in rest
    assert first["pgn"] + rest["pgn"] == library.game(hit["id"]).pgn


ANNOTATED = """[White "anna"]

{Start} 1. a3! {[%clk 0:00:59.5] Never again} (1. h3 h6 {A triangulation} 2. Rh2 (2. g3)) 1... a6 {[%clk 0:00:58]} 2. b3?? *
"""


def test_hits_in_variations_are_counted_marked_and_fallen_back_on(assistant, library):
    Path("notes.pgn").write_text(ANNOTATED)
    library.import_files("notes.pgn")
    played = assistant.call("find", comment="triangulation")
    assert (played["total"], played["hits"], played["in_variations"]) == (0, [], 1)
    assert "1 game matches only in variations" in played["notes"][0]
    (hit,) = played["variation_hits"]
    assert (hit["in_variation"], hit["line"], hit["comment"]) == (True, "h3 h6", "A triangulation")
    asked = assistant.call("find", comment="triangulation", variations=True)
    assert (asked["total"], asked["hits"], asked["notes"]) == (1, [hit], []) and "variation_hits" not in asked
    in_words = assistant.call("ask", text="a comment about triangulation in the variations")
    assert (in_words["total"], in_words["notes"], in_words["understood"]["options"]["variations"]) == (
        1,
        [],
        True,
    )
    assert "in_variation" not in assistant.call("find", move="*??")["hits"][0]


def test_a_game_has_the_notes_around_its_position(assistant, library):
    Path("notes.pgn").write_text(ANNOTATED + "\n" + "Nf3! Nf6! Ng1! Ng8! " * 10 + "*\n")
    library.import_files("notes.pgn")
    (game,) = library.find(white="anna")
    start, first, second = (assistant.call("show_game", id=game.id, ply=ply) for ply in range(3))
    assert (start["comment"], start["alternatives"], start["variations"]) == ("Start", ["1.h3 h6 2.Rh2"], 2)
    assert (first["marks"], first["comment"], first["white_clock"]) == ("!", "Never again", 59.5)
    assert (second["white_clock"], second["black_clock"]) == (59.5, 58)
    assert not {"comment", "marks", "alternatives"} & second.keys()
    assert [(each["move"], each["marks"]) for each in second["annotated_moves"]] == [
        ("1.a3", "!"),
        ("2.b3", "??"),
    ]
    long = assistant.call("show_game", id=library.find(move="Ng1!")[0].id)
    assert (long["annotated_moves"][0]["ply"], long["more_annotated_moves"]) == (11, 10)


def test_mistakes_are_tool_errors_with_their_cause(assistant):
    for tool, arguments, message in (
        ("find", dict(pattern="Nf7 b4"), "a square needs its piece"),
        ("find", dict(since="soon"), "since: 'soon' is not a date"),
        ("find", dict(playr="Tal"), "playr: "),
        ("find", dict(limit=51), "limit: "),
        ("find", dict(timeout=9999), "timeout: "),
        ("ask", dict(text="Tal", collections=["absent"]), "no collection"),
        ("show_game", dict(id=str(CLASSICS)), "id"),
        ("show_game", dict(id=OPERA, ply=34), "only 33 half-moves"),
        ("motifs", dict(name="spoon"), "no motif"),
        ("import", {}, "no such tool"),
    ):
        assert message in assistant.error(tool, **arguments)


def test_a_slow_search_times_out(library):
    library.import_files(many_games(200))
    with connected(server_for(library, timeout=0.001)) as assistant:
        assert "given up after 0.001 s" in assistant.error("find", **SLOW)


def test_a_missing_library_is_named_and_not_created():
    with connected(server_for(dejaboard.Library("absent"), timeout=60)) as assistant:
        for tool, arguments in (("ask", dict(text="Tal")), ("find", {}), ("collections", {})):
            assert f"no games in {Path('absent').absolute()}" in assistant.error(tool, **arguments)
        assert assistant.call("motifs")["motifs"]
    assert os.listdir() == []
