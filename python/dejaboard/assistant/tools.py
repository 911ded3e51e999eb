"""The tools, over a library. Each docstring is the description that the assistant reads."""

from typing import Any

from ..boards import convert
from ..errors import InputError
from ..library import Library
from ..results import Hit, Results
from ..understanding import Understanding
from . import answers, requests
from .annotations import annotations_at


def hit_of(hit: Hit) -> answers.Hit:
    differences = [each["text"] for each in hit.get("differences", [])]
    if hit.get("move_difference"):
        differences.insert(0, hit["move_difference"])
    return answers.Hit.model_validate(
        {
            **hit,
            "in_variation": hit.line is not None or None,
            "line": " ".join(hit.line or []) or None,
            "comment": hit.comment or None,
            "transform": hit.transform or None,
            "differences": differences or None,
        }
    )


def understood_of(understood: Understanding) -> answers.Understood:
    of_clues = requests.Find.model_json_schema()["properties"].keys() - {"limit", "offset", "summary"}
    options = {name: value for name, value in understood.request.items() if name in of_clues and value}
    return answers.Understood(text=understood.text, ignored=understood.ignored, options=options)


def notes_on_variations(results: Results, request: requests.Search) -> list[str]:
    searched = request.variations or (results.understood and results.understood.request.get("variations"))
    if results.in_variations == 0 or searched:
        return []
    games = "1 game matches" if results.in_variations == 1 else f"{results.in_variations:,} games match"
    return [f"{games} only in variations, which were not played. Set variations to search those too."]


def found_of(results: Results, request: requests.Search) -> answers.Found:
    unplayed = results.variations_instead() if request.limit > 0 else None
    partial = [f"{name} is only partly downloaded, so games may be missing." for name in results.partial]
    return answers.Found.model_validate(
        {
            "understood": results.understood and understood_of(results.understood),
            "total": results.total,
            "in_variations": results.in_variations or None,
            "notes": results.notes() + notes_on_variations(results, request) + partial,
            "hits": list(map(hit_of, results)),
            "variation_hits": None if unplayed is None else list(map(hit_of, unplayed)),
            "without": (results.without() or None) if len(results) == 0 else None,
            "summary": results.summary,
        }
    )


class Tools:
    def __init__(self, library: Library, timeout: float) -> None:
        self._library, self._timeout = library, timeout

    def _games(self) -> Library:
        # "No game matches" would hide a wrong path in the client's settings.
        if not self._library.collections():
            raise InputError(
                f"there are no games in {self._library.directory}; the user can add some with 'dejaboard import' or"
                " 'dejaboard sync', or name another library with 'dejaboard-mcp --library DIR'"
            )
        return self._library

    def _options(self, request: requests.Search) -> dict[str, Any]:
        return {**request.model_dump(exclude_none=True), "timeout": self._timeout}

    def ask(self, request: requests.Ask) -> answers.Found:
        """Find games from a description in English: players, a rough date, an event, an opening, a sacrifice, a move,
        how it ended, the clock, a comment, or a famous game's nickname. Start here. Games that fit every clue come
        first, and total counts them.
        The nearest follow, each with its differences. The text is read by a grammar, so check understood: if
        something was misread or ignored, correct its options and pass them to find."""
        return found_of(self._games().ask(**self._options(request)), request)

    def find(self, request: requests.Find) -> answers.Found:
        """Find, count or sum up games by exact clues, all of which must hold. The options from pattern to final
        describe one position, at which each game is shown. Use anytime for things that happened at different moves.
        The white pieces, the move, the mate and the motifs belong to one side. Only played moves are searched unless
        you set variations, and the newest games come first."""
        return found_of(self._games().find(**self._options(request)), request)

    def show_game(self, request: requests.ShowGame) -> answers.Game:
        """Show one game: its players and event, its PGN, and the position after any played half-move, with the clocks,
        marks, comments and variations there."""
        game = self._games().game(request.id)
        ply = game.plies if request.ply is None else request.ply
        if ply > game.plies:
            raise InputError(f"the game has only {game.plies} half-moves", field="ply")
        moves = [None, *(move.number + move.san for move in game.moves), None]
        fen = game.moves[ply - 1].fen if ply > 0 else game.start_fen
        end = request.pgn_offset + answers.PGN_CHARACTERS
        return answers.Game.model_validate(
            {
                **game,
                **annotations_at(game, ply),
                "ply": ply,
                "move": moves[ply],
                "next_move": moves[ply + 1],
                "fen": fen,
                "board": convert(fen.split()[0], "text"),
                "pgn": game.pgn[request.pgn_offset : end] if request.pgn else None,
                "next_pgn_offset": end if request.pgn and end < len(game.pgn) else None,
            }
        )

    def players(self, request: requests.LookUp) -> answers.Names:
        """List the players that a name matches, or else those that sound like it, with their numbers of games."""
        return answers.Names.model_validate({"names": self._games().players(**request.model_dump())})

    def openings(self, request: requests.LookUp) -> answers.Names:
        """List the openings that a name matches, with their numbers of games."""
        return answers.Names.model_validate({"names": self._games().openings(**request.model_dump())})

    def motifs(self, request: requests.Motifs) -> answers.Motifs:
        """List the mates, tactics, pawn structures and endgames that find knows by name, including the user's own."""
        motifs = self._library.motifs()
        if request.name is None:
            return answers.Motifs(
                motifs=[answers.Motif(name=each.name, description=each.description) for each in motifs]
            )
        named = [each for each in motifs if each.name == request.name]
        if not named:
            raise InputError("no motif has that name; leave it out to list them all", field="name")
        return answers.Motifs.model_validate({"motifs": named})

    def collections(self, request: requests.Request) -> answers.Collections:
        """List the library's collections of games, and say which are the user's own accounts."""
        return answers.Collections.model_validate({"collections": self._games().collections()})
