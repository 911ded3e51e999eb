"""What each tool returns. Texts from games can have any length, so each is cut short."""

from typing import Annotated

from pydantic import AfterValidator, BaseModel, Field

PGN_CHARACTERS = 20_000
MOST_ANNOTATED_MOVES = 30
MOST_ALTERNATIVES = 10


def cut_to(most: int) -> AfterValidator:
    return AfterValidator(lambda text: text if len(text) <= most else text[: most - 1] + "…")


Name = Annotated[str, cut_to(200)]
Sentence = Annotated[str, cut_to(1000)]


class Header(BaseModel):
    id: str
    white: Name | None = None
    black: Name | None = None
    white_elo: int | None = None
    black_elo: int | None = None
    result: str
    date: str | None = None
    event: Name | None = None
    round: Name | None = None
    eco: str | None = None
    opening: Name | None = None
    speed: str | None = None
    ended: str | None = None
    variant: str
    collections: list[Name]
    plies: int = Field(description="The game's length in half-moves.")


class Position(Header):
    ply: int = Field(description="How many half-moves led to the position.")
    move: str | None = Field(default=None, description="The move that led to it.")
    next_move: str | None = None
    fen: str
    comment: Sentence | None = Field(default=None, description="The annotator's comment on the move.")


class Hit(Position):
    in_variation: bool | None = Field(
        default=None, description="What matched was NOT played, and the game's result is not its result."
    )
    line: Sentence | None = Field(
        default=None, description="The variation's moves, from where it leaves the game to the position."
    )
    link: Name | None = Field(default=None, description="Opens the game on its site.")
    transform: list[str] | None = Field(default=None, description="How the pattern was turned to match.")
    score: float | None = Field(default=None, description="1 fits every clue, and less is further off.")
    differences: list[Sentence] | None = Field(
        default=None, description="Where the game differs from the clues."
    )


class AnnotatedMove(BaseModel):
    ply: int
    move: str
    marks: Name | None = None
    comment: Name | None = Field(default=None, description="Show the game at this ply to read more of it.")


class Game(Position):
    marks: Name | None = Field(default=None, description="The annotator's signs on the move, such as !!.")
    white_clock: float | None = Field(default=None, description="White's seconds left in the position.")
    black_clock: float | None = None
    alternatives: list[Name] | None = Field(
        default=None, description="How the variations begin that take the place of the next move."
    )
    variations: int | None = Field(default=None, description="How many variations the game has.")
    annotated_moves: list[AnnotatedMove] | None = Field(
        default=None, description="The played moves that have a mark or a comment, nearest to the position."
    )
    more_annotated_moves: int | None = Field(default=None, description="How many of those are not listed.")
    url: Name | None = None
    time_control: Name | None = None
    board: str = Field(description="The position as a diagram. Capitals are White's pieces.")
    pgn: str | None = None
    next_pgn_offset: int | None = Field(default=None, description="Present if the PGN goes on.")


class Counted(BaseModel):
    value: Name | int
    games: int


class Score(BaseModel):
    name: Name
    wins: int
    draws: int
    losses: int


class NextMove(BaseModel):
    move: str
    color: str
    games: int
    results: dict[str, int]
    average_rating: int | None = None
    last_played: str | None = None


class Summary(BaseModel):
    results: dict[str, int] = Field(description="Wins by colour, as the pattern draws it, and draws.")
    score: Score
    selects_by_result: bool = Field(
        description="The search depends on the result, so the score proves nothing."
    )
    next_moves: list[NextMove]
    next_moves_note: Sentence
    years: list[Counted]
    openings: list[Counted]
    players: list[Counted]
    speeds: list[Counted]


class Understood(BaseModel):
    text: str
    ignored: list[str] = Field(
        description="Phrases that were not understood, and played no part in the search."
    )
    options: dict[str, str | bool | list[str]] = Field(
        description="The same search, as arguments of the tool find."
    )


class DroppedClue(BaseModel):
    field: str
    text: Sentence
    games: int


class Found(BaseModel):
    understood: Understood | None = None
    total: int = Field(
        description="The games that fit every clue, listed or not. With near, the games ranked."
    )
    in_variations: int | None = Field(
        default=None,
        description="The games that match only in variations. Total has them only with variations.",
    )
    notes: list[Sentence] = Field(description="Which names matched, and what was left out.")
    hits: list[Hit]
    variation_hits: list[Hit] | None = Field(
        default=None, description="If no played game fits every clue: the first of those in variations."
    )
    without: list[DroppedClue] | None = Field(
        default=None, description="If nothing was found: how many games would match without each clue."
    )
    summary: Summary | None = None


class Names(BaseModel):
    names: list[Counted]


class Motif(BaseModel):
    name: Name
    description: Sentence
    definitions: list[Annotated[str, cut_to(5000)]] | None = None


class Motifs(BaseModel):
    motifs: list[Motif]


class Collection(BaseModel):
    name: Name
    games: int
    account: bool = Field(description='It is a chess.com or Lichess account, whose owner is "I" and "mine".')
    partial: bool = Field(description="Its download has not finished.")


class Collections(BaseModel):
    collections: list[Collection]
