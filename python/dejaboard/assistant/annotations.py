"""A game's clocks, marks, comments and variations, as much of them as an assistant needs at one position."""

from typing import Any

from ..records import Move
from ..results import Game
from . import answers

MOVES_OF_AN_ALTERNATIVE = 8


def is_whites(move: Move) -> bool:
    return not move.number.endswith("...")


def line_text(moves: list[Move]) -> str:
    """`1...c5 2.Nf3 d6`."""
    return " ".join(
        (move.number if place == 0 or is_whites(move) else "") + move.san for place, move in enumerate(moves)
    )


def notes_of(move: Move) -> dict[str, Any]:
    return {"marks": " ".join(move.marks) or None, "comment": move.comment}


def annotations_at(game: Game, ply: int) -> dict[str, Any]:
    """The fields of `answers.Game` that come from the annotator and the clocks."""
    annotated = [move for move in game.moves if move.marks or move.comment]
    nearest = sorted(annotated, key=lambda move: abs(move.ply - ply))[: answers.MOST_ANNOTATED_MOVES]
    # A second alternative may be written inside the first.
    alternatives: dict[int, list[Move]] = {}
    for number, each in enumerate(game.variations):
        if each.moves[0].ply == ply + 1 and (each.parent is None or each.parent in alternatives):
            alternatives[number] = each.moves[:MOVES_OF_AN_ALTERNATIVE]
    return {
        **(notes_of(game.moves[ply - 1]) if ply > 0 else {"comment": game.comment}),
        **{"white_clock" if is_whites(move) else "black_clock": move.clock for move in game.moves[:ply]},
        "alternatives": list(map(line_text, alternatives.values()))[: answers.MOST_ALTERNATIVES] or None,
        "variations": len(game.variations) or None,
        "annotated_moves": [
            {"ply": move.ply, "move": move.number + move.san, **notes_of(move)}
            for move in sorted(nearest, key=lambda move: move.ply)
        ]
        or None,
        "more_annotated_moves": len(annotated) - len(nearest) or None,
    }
