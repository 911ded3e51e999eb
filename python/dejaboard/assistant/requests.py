"""The arguments of each tool. Their descriptions are all that an assistant knows of Dejaboard's notations."""

from typing import Annotated, Any, Literal

from pydantic import BaseModel, ConfigDict, Field

MOST_HITS = 50
MOST_NAMES = 100

Colour = Literal["white", "black"]

PATTERN = """Pieces on squares, all in one position. Capitals are White's and small letters Black's, and a pawn needs its \
letter: `Nf7 kh8 Pe5`. Other squares may hold anything. `-g6` is an empty square, `[QR]d1` a queen or rook, `Oe4` any \
white piece and `oe4` any black one. Zones: `R@7` (a rank), `R@d` (a file), `Q@f6:h8` (a rectangle), and `!P@c` (none \
there). A FEN works too, and so do moves from the start, such as `1.e4 c5 2.Nf3`, which match in any order."""

MOVE = """The move that led to the position. The piece's letter is a capital for either colour, and what you leave out \
does not matter: `Nf7` also finds Nxf7+. `24.Rxd4` is White's, and `47...Bh3` or `...Bh3` is Black's. `*` is any piece or \
square: `Qx*`, `*xf7`, `N*#`, `*=N`. Consecutive moves: `Bxh7+ Kxh7 Ng5+`. A mark, as in `*!!` or `Nxf7?`, \
must be in the record, and most games have none, so leave it out unless the user asks for annotated moves."""

WHERE = """Conditions that the position must all meet, written for White; add flip for either colour. \
Sets of squares (true if not empty): `N`, `q`, `[BRQ]`, `white`, `black`, `empty`, `f7`, `@d`, `@7`, `R@7`, `B@light`, \
`passed`, `isolated`, `doubled`, `from` and `to` (of the last move), `N attacks k`, `q attacked by white`, `around(k)`, \
`between(R, k)`, `hanging(Q)`, `xray(B, n, k)` (the pinned piece), `~P`, `P & passed`, `N | B`. \
Numbers, to compare: `count(Q) >= 2`, `value(black) < 10`, `balance >= 5` (White's lead in pawns), \
`clock(white) < 10` (seconds left; a game without clocks never matches). \
Statements: `check`, `mate`, `stalemate`, `final`, `turn(white)`, `won(white)`, `drawn`, `move(Nf7+)`, `captured(q)`, \
`comment(zugzwang)`, `motif(fork)`, `next(check)`, `previous(check)`, `later(mate, 7)` (within 7 plies), `earlier(check)`, `lasts(R@7, 10)`. \
Join them with and, or, not and brackets: `captured(Q) and later(mate and turn(black), 7)`."""

ANYTIME = """Things that each happened at some point of the game. Each is "ACTOR: ITEM; ITEM", and its items hold in one \
position. The actor is white, black, mine (see player), theirs, winner, loser or either (the default). Capitals are the \
actor's pieces, whatever their colour. Items: a motif's name, `move Qh3`, `takes Q`, `pieces Nf7 kh8`, \
`material KRP v KR`, `has QQ`, `lacks Qq`, `lead -5` (in pawns), `moves 20-30`, `where R@7`, `mate`, `final`, \
`clock 0-9` (the actor's seconds left), `other-clock 60-`, `thought 120-` (seconds spent on the move), `comment zugzwang`, \
`judged brilliant` (a sacrifice, or marked !!), `judged blunder` (hangs a piece or mate, or marked ??). Begin with \
"then" if it came after the one before, and with "maybe" if it is in doubt. \
Examples: `winner: queen-sacrifice; moves 1-25`, `then winner: mate; move N*; clock 0-2`."""


def optional(description: str, **settings: Any) -> Any:
    return Field(default=None, description=description, **settings)


class Request(BaseModel):
    # A misspelt argument must not be dropped silently, since the search would then find other games.
    model_config = ConfigDict(extra="forbid", coerce_numbers_to_str=True)


class InCollections(Request):
    collections: list[str] | None = optional("Look only in these collections. The default is all of them.")


class Search(InCollections):
    sort: Literal["newest", "oldest", "rating", "shortest", "longest", "memorable"] | None = optional(
        "memorable puts famous and brilliant games first."
    )
    limit: Annotated[
        int, Field(ge=0, le=MOST_HITS, description="How many games to list; 0 only counts.")
    ] = 10
    offset: Annotated[int, Field(ge=0, le=100_000, description="How many to skip first.")] = 0
    variations: bool | None = optional(
        "Also search the variations, which were not played. Use it for repertoires, studies and analysis."
    )
    summary: bool | None = optional(
        "Also sum up all the games that match: the score, next moves, years, openings and players."
        " After a FEN or opening moves, this is an opening explorer."
    )


class Ask(Search):
    text: str = Field(
        description="What the user remembers, in English: `Kasparov sacrificed a rook against Topalov, late 90s I think`."
        ' "I" is the owner of the chess.com or Lichess accounts in the library.'
    )


class Find(Search):
    pattern: str | None = optional(PATTERN)
    move: str | None = optional(MOVE)
    comment: str | None = optional(
        'The move has a comment with these words, in any order: `bishop pair`. Quote a phrase: `"never again"`. `*` is any.'
    )
    motif: str | None = optional("A name from the tool motifs, which happens in this very position: `fork`.")
    where: list[str] | None = optional(WHERE)
    material: str | None = optional(
        "All of White's pieces, then Black's. `KRP* v KR` has any number of white pawns."
    )
    turn: Colour | None = optional("The side to move.")
    moves: str | None = optional("The move's number is in this range: `20-35`.")
    mate: bool | None = optional("The position is checkmate.")
    final: bool | None = optional("The position is the game's last.")
    then: list[str] | None = optional("Patterns that match later in the game, in this order.")
    pieces_only: bool | None = optional("Read a FEN's empty squares as unknown.")
    flip: bool | None = optional("Also try with the colours reversed.")
    mirror: bool | None = optional("Also try on the other wing.")
    shift: bool | None = optional("Also try the pattern anywhere on the board.")

    with_: list[str] | None = optional(
        "Motifs that one side has, each at any move: `queen-sacrifice`.", alias="with"
    )
    anytime: list[str] | None = optional(ANYTIME)
    never: list[str] | None = optional(
        "Things that did not happen, written as for anytime: `winner: move O-O`."
    )
    side: Literal["mine", "theirs"] | None = optional(
        "The white pieces, the move, the mate and the motifs are those of the player (mine) or of the opponent,"
        " in either colour. Without it, a player's search also finds the opponent's sacrifices."
    )
    by: Literal["white", "black", "either"] | None = optional(
        "Which side of the pattern has the move, the mate and the motifs."
    )
    won_by: Colour | None = optional("The side that has this colour in the pattern won.")

    player: str | None = optional(
        "A player of either colour: `Magnus Carlsen`, `*dragon*`. Mine, win, loss, color and opponent refer to this"
        " player, or else to the owner of the library's accounts."
    )
    opponent: str | None = optional("The opponent's name.")
    color: Colour | None = optional("The player's colour.")
    white: str | None = optional("White's name.")
    black: str | None = optional("Black's name.")
    result: Literal["1-0", "0-1", "draw", "win", "loss"] | None = None
    ended: list[str] | None = optional(
        "Any of mate, stalemate, time, resignation, agreement, repetition, material, fifty-moves and abandoned."
        " Tournament games seldom record a resignation or a loss on time."
    )
    event: str | None = optional("The event or its place, perhaps with a year: `Zurich 1953`.")
    round: str | None = optional("The round: `6`, `1-3`.")
    since: str | None = optional("Played on or after: `2022`, `2022-11`, `2022-11-03`.")
    until: str | None = optional("Played on or before.")
    length: str | None = optional("The game's number of moves: `20-30`, `-25`, `100-`.")
    opening: str | None = optional("An opening, with its variations: `najdorf`.")
    eco: list[str] | None = optional("Opening codes: `B90`, `B9`, `B90-B99`.")
    min_elo: int | None = optional("Both players were rated at least this.")
    max_elo: int | None = optional("Both players were rated at most this.")
    opponent_elo: str | None = optional("The opponent's rating, as a range like length.")
    speed: list[str] | None = optional(
        "Any of ultraBullet, bullet, blitz, rapid, classical and correspondence."
    )
    variant: list[str] | None = optional("Such as `standard`, `chess960` or `crazyhouse`.")
    except_: list[str] | None = optional(
        "Leave out the games that an option would keep: `opening=Sicilian`, `result=draw`.", alias="except"
    )
    game: str | None = optional("Search only the game with this id, to find a moment in it.")

    fuzzy: bool | None = optional(
        "After the games that fit every clue, list those that nearly do. Use it for anything told from memory."
    )
    unsure: list[str] | None = optional(
        "With fuzzy: the options that are likeliest to be wrong, such as `since`."
    )
    near: bool | None = optional(
        "Rank all games by how close they come to the pattern and the move, which may be misremembered. All else must"
        " be exact. It cannot go with fuzzy, sort, summary or shift."
    )


class ShowGame(Request):
    id: str = Field(description="A hit's id, or the game's address on chess.com or Lichess.")
    ply: int | None = optional("Show the position after this many half-moves. The default is the end.", ge=0)
    pgn: Annotated[bool, Field(description="Include the PGN, with its comments and variations.")] = True
    pgn_offset: Annotated[
        int, Field(ge=0, description="To read on in a long PGN, give its next_pgn_offset.")
    ] = 0


class LookUp(InCollections):
    text: str = Field(description="A name, or part of one.")
    limit: Annotated[int, Field(ge=1, le=MOST_NAMES)] = 20


class Motifs(Request):
    name: str | None = optional("Give only this motif, with its definition.")
