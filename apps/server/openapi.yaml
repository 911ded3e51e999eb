# Served as /api/v1/openapi.json. The web app's types are generated from this document, and
# web/tests/openapi.spec.ts checks the server's real answers against it.
openapi: 3.1.0
info:
  title: Dejaboard
  description: Finds a chess game from a half-remembered position. Later versions may add fields.
  license: { name: MIT, identifier: MIT }
servers: [{ url: /api/v1 }]
security: [{}, { token: [] }]

paths:
  /search:
    post:
      summary: Search the library. The options are those of `dejaboard find`.
      requestBody: { required: true, content: { application/json: { schema: { $ref: "#/components/schemas/Search" } } } }
      responses:
        "200":
          description: One page of hits. With `format`, a file of all the hits, a worksheet or a sheet of diagrams.
          content:
            application/json: { schema: { $ref: "#/components/schemas/Results" } }
            application/x-chess-pgn: {}
            text/csv: {}
            application/x-ndjson: {}
            application/pdf: {}
            image/svg+xml: {}
            image/png: {}
        "400": &error { $ref: "#/components/responses/Error" }
        "404": *error
        "422": *error
        "429": *error
        "503": *error
        default: *error
  /export:
    post:
      summary: Write chosen hits, from any searches, as a file
      requestBody: { required: true, content: { application/json: { schema: { $ref: "#/components/schemas/Export" } } } }
      responses:
        "200":
          description: The hits in the order given
          content: { application/x-chess-pgn: {}, text/csv: {}, application/pdf: {} }
        "400": *error
        "404": *error
        default: *error
  /understand:
    post:
      summary: Read a search's `words` into clues, without searching
      requestBody: { required: true, content: { application/json: { schema: { $ref: "#/components/schemas/Search" } } } }
      responses:
        "200":
          description: What `POST /search` would return as `understood`. Without `words`, it describes the other options.
          content: { application/json: { schema: { $ref: "#/components/schemas/Understanding" } } }
        "400": *error
        "404": *error
        default: *error
  /games/{id}:
    get:
      summary: One game with its PGN, its moves and its variations
      parameters:
        - &id { name: id, in: path, required: true, schema: &text { type: string } }
        - &within { name: in, in: query, description: A collection or a visitor's account. It may be repeated., schema: &texts { type: array, items: *text } }
      responses:
        "200":
          description: The game
          content: { application/json: { schema: { $ref: "#/components/schemas/Replay" } } }
        "404": *error
        default: *error
  /replay:
    post:
      summary: Read a game from PGN, without keeping it
      requestBody:
        required: true
        content: { application/json: { schema: { type: object, required: [pgn], properties: { pgn: *text } } } }
      responses:
        "200":
          description: The game, as if it were alone in a collection named `shared`
          content: { application/json: { schema: { $ref: "#/components/schemas/Replay" } } }
        "400": *error
        default: *error
  /share:
    post:
      summary: What is needed to send someone a position of a game
      requestBody: { required: true, content: { application/json: { schema: { $ref: "#/components/schemas/SharedPlace" } } } }
      responses:
        "200":
          description: The game in few characters, and the position's addresses on other sites
          content: { application/json: { schema: { $ref: "#/components/schemas/Sharing" } } }
        "400": *error
        "404": *error
        default: *error
  /examples:
    get:
      summary: Up to four sentences to try as `words`, made from the searched games
      parameters: [*within]
      responses:
        "200":
          description: Each is wholly understood, and some game fits all its clues. An empty library has none.
          content: { application/json: { schema: { type: object, required: [examples], properties: { examples: *texts } } } }
        "404": *error
        default: *error
  /motifs:
    get:
      summary: The named tactics, mates and structures
      responses:
        "200":
          description: The library's motifs
          content:
            application/json:
              schema:
                type: object
                required: [motifs]
                properties: { motifs: { type: array, items: { $ref: "#/components/schemas/Motif" } } }
        default: *error
  /players:
    get:
      summary: The players' names that match a text, the most frequent first
      parameters:
        - &typed { name: q, in: query, schema: *text }
        - *within
        - &most { name: limit, in: query, schema: { type: integer, default: 20, maximum: 1000 } }
        - { name: whole_words, in: query, schema: { type: boolean } }
        - { name: complete, in: query, description: Also list the names that the text may become, schema: { type: boolean } }
      responses:
        "200":
          description: If no name matches, the names that complete the text or sound like it
          content:
            application/json:
              schema: { type: object, required: [players], properties: { players: &counts { $ref: "#/components/schemas/Counts" } } }
        default: *error
  /openings:
    get:
      summary: The openings that match a text, the most frequent first
      parameters: [*typed, *within, *most]
      responses:
        "200":
          description: Each opening with its number of games
          content: { application/json: { schema: { type: object, required: [openings], properties: { openings: *counts } } } }
        default: *error
  /collections:
    get:
      summary: The collections. A public site adds the accounts named by `in`, if it has their games.
      parameters: [*within]
      responses:
        "200":
          description: Sorted by name
          content:
            application/json:
              schema:
                type: object
                required: [collections]
                properties: { collections: { type: array, items: { $ref: "#/components/schemas/Collection" } } }
        default: *error
    delete:
      summary: Remove a collection, and cancel its jobs
      parameters: [{ name: name, in: query, required: true, schema: *text }]
      responses:
        "200":
          description: The collection was removed
          content: { application/json: { schema: { type: object, required: [removed], properties: { removed: *text } } } }
        "400": *error
        "404": *error
        "409": *error
        default: *error
  /imports:
    post:
      summary: Add a file of games, in PGN or JSON, which may be compressed or an archive
      parameters:
        - { name: collection, in: query, description: "The collection to add to. By default it is named after `name`.", schema: *text }
        - &name { name: name, in: query, description: The file's name in messages, schema: *text }
        - { name: strict, in: query, description: Add nothing if any game has an error, schema: &flag { type: boolean } }
        - { name: encoding, in: query, description: "The encoding of text that is not Unicode, such as windows-1251. Without it, the encoding is guessed", schema: *text }
        - { name: Dejaboard-Upload, in: header, description: "A random key, by which the upload can be cancelled before its job's id is known", schema: *text }
      requestBody: &file { required: true, content: { application/octet-stream: { schema: { description: The file's bytes } } } }
      responses: &queued
        "202": &job
          description: The job. Repeating a request while its job is active returns the same job.
          content: { application/json: { schema: { $ref: "#/components/schemas/Job" } } }
        "400": *error
        "413": *error
        "429": *error
        default: *error
  /syncs:
    post:
      summary: Download an account's new games
      parameters:
        - &visitor { name: Dejaboard-Visitor, in: header, description: "On a public site, a random key that the job belongs to in place of the client's address", schema: *text }
      requestBody:
        required: true
        content:
          application/json:
            schema:
              type: object
              required: [account]
              properties:
                account:
                  type: string
                  description: An account. The library's owner may also give the address of a Lichess study, a user's studies or a broadcast.
                  examples: [chess.com/hikaru, lichess/maia1, "https://lichess.org/study/AbCd1234"]
      responses: *queued
  /jobs:
    get:
      summary: The latest 128 jobs. A visitor gets an empty list, and must ask for a job by its id.
      responses:
        "200":
          description: Newest first
          content:
            application/json:
              schema:
                type: object
                required: [jobs]
                properties: { jobs: { type: array, items: { $ref: "#/components/schemas/Job" } } }
        default: *error
  /jobs/{id}:
    get:
      summary: A job's state, progress and outcome
      parameters: [*id]
      responses: &one_job { "200": *job, "404": *error, default: *error }
    delete:
      summary: Cancel a job. A sync keeps what it has fetched; an import adds nothing.
      description: A job that has already ended is returned unchanged. `id` may also be an upload's key.
      parameters: [*id, *visitor]
      responses: *one_job
  /line:
    post:
      summary: Play through a line, and list the legal moves on a board
      requestBody:
        required: true
        content:
          application/json:
            schema:
              type: object
              required: [board]
              properties:
                board: { type: string, description: "A whole board in any notation, or the moves that lead to it" }
                ahead: { type: string, description: "The moves with which the line goes on, such as `2.Nf3 d6`" }
      responses:
        "200": { description: The line, content: { application/json: { schema: { $ref: "#/components/schemas/ExploredLine" } } } }
        "400": *error
        default: *error
  /convert:
    post:
      summary: Convert or draw a board, a pattern or a tile
      requestBody: { required: true, content: { application/json: { schema: { $ref: "#/components/schemas/Conversion" } } } }
      responses:
        "200":
          description: The form that `to` names, or every notation if there is no `to`
          content:
            application/json:
              schema:
                oneOf:
                  - { type: object, required: [result], properties: { result: *text } }
                  - $ref: "#/components/schemas/Diagram"
            image/svg+xml: {}
            image/png: {}
        "400": *error
        default: *error
  /board.svg:
    get:
      summary: Draw a board in any notation
      parameters: &picture
        - { name: board, in: query, required: true, schema: *text }
        - { name: side, in: query, schema: &side { $ref: "#/components/schemas/Side" } }
        - { name: fill, in: query, schema: &fill { $ref: "#/components/schemas/Fill" } }
        - { name: qr, in: query, schema: *text }
      responses:
        "200": { description: The picture, content: { image/svg+xml: {} } }
        "400": *error
        default: *error
  /board.png:
    get:
      summary: Draw a board in any notation, as PNG
      parameters: *picture
      responses:
        "200": { description: The picture, content: { image/png: {} } }
        "400": *error
        default: *error
  /scan:
    post:
      summary: Read the boards in a screenshot, a book's diagram or a photograph of either
      description: The body is a PNG, JPEG or WebP file. With `width` and `height` it is a byte of grey for each pixel, row by row, which is all that the static site takes.
      parameters:
        - { name: width, in: query, schema: { type: integer, minimum: 1 } }
        - { name: height, in: query, schema: { type: integer, minimum: 1 } }
        - { name: bottom, in: query, description: "The side at the bottom, if it is known", schema: { enum: [white, black] } }
        - { name: corners, in: query, description: "Where the board is, as `x,y` in pixels for each corner in turn", schema: *text }
      requestBody: *file
      responses:
        "200":
          description: The largest board comes first, and boards of about one size are in reading order
          content:
            application/json:
              schema: { type: object, required: [boards], properties: { boards: { type: array, items: { $ref: "#/components/schemas/ScannedBoard" } } } }
        "400": *error
        "413": *error
        "422": *error
        default: *error
  /mosaics:
    post:
      summary: Assemble a file of submissions, or an archive of several
      parameters:
        - { name: size, in: query, description: COLUMNSxROWS, schema: *text }
        - { name: details, in: query, description: "Add `warnings`, `bad_rows`, `file_problems`, `layout` and `submissions`", schema: *flag }
        - *name
      requestBody: *file
      responses:
        "200":
          description: The same JSON as `dejaboard mosaic --json` prints
          content:
            application/json:
              schema: { anyOf: [{ $ref: "#/components/schemas/Mosaic" }, { $ref: "#/components/schemas/DetailedMosaic" }] }
        "400": *error
        "413": *error
        default: *error
  /access:
    get:
      summary: What this client may do
      security: [{}, { token: [] }]
      responses:
        "200":
          description: The server's mode and this client's rights
          content: { application/json: { schema: { $ref: "#/components/schemas/Access" } } }
        default: *error
  /health:
    get:
      summary: Whether the server is up
      security: []
      responses:
        "200":
          description: The server is up
          content:
            application/json:
              schema: { type: object, required: [status, version], properties: { status: { const: ok }, version: *text } }
  /openapi.json:
    get:
      summary: This document
      security: []
      responses:
        "200": { description: OpenAPI 3.1, content: { application/json: {} } }

components:
  securitySchemes:
    token: { type: http, scheme: bearer }
  responses:
    Error:
      description: The request was rejected or failed
      content: { application/json: { schema: { $ref: "#/components/schemas/ErrorBody" } } }
  schemas:
    ErrorBody:
      type: object
      required: [code, message, field, parts]
      properties:
        code: *text
        message: { type: string, description: Written to be shown to a user }
        field: { type: [string, "null"], description: The field or parameter that caused the error }
        parts:
          description: The message split into text and field names, so that a client can show its own label for each field
          type: array
          items: { type: object, properties: { field: *text, text: *text } }
    Access:
      type: object
      required: [mode, may_change, holds_token, limits]
      properties:
        mode: { enum: [private, read-only, public] }
        may_change: *flag
        holds_token: *flag
        limits:
          description: Null for a client that has the token
          type: [object, "null"]
          required: [searches_a_minute, downloads_an_hour, seconds_a_minute, search_seconds]
          properties:
            searches_a_minute: &number { type: number }
            downloads_an_hour: *number
            seconds_a_minute: *number
            search_seconds: *number
    Side: { enum: [white, black] }
    Fill: { enum: [G, g, R, r], description: "A tile's colour: light grey, dark grey, light red or dark red" }
    Motif:
      type: object
      required: [name, label, description, definitions, group]
      properties:
        name: *text
        label: { type: string, description: The name as a player writes it, examples: [Greek gift] }
        description: *text
        definitions: { type: array, items: *text, description: In the query language }
        group: *text
    Search:
      type: object
      additionalProperties: false
      properties:
        pattern: { type: string, description: "A piece list, PPN, FEN, LEFEN, LEON or moves", examples: [Nf7 kh8 rg8] }
        in: &several { oneOf: [*text, *texts] }
        words:
          type: string
          description: >-
            Up to 1,000 bytes of English, or a pattern, bare moves, or a game's address or id. The other fields stay, and win
            over the words. It implies `fuzzy`.
          examples: [Tal sacrificed his queen in the sixties, e4 e5 Nf3]
        fuzzy: { type: boolean, description: "List the nearest games after those that fit every clue. It cannot go with `near`, and the usual order is `memorable`." }
        unsure: { oneOf: [*text, *texts], description: "With `fuzzy`, the options that may well be wrong", examples: [[since, until]] }
        picture: { type: string, description: "A PNG, JPEG or WebP file in base64, or as a `data:` URL. Its board is the pattern. If no game has that, the search becomes `fuzzy`." }
        picture_board: { type: integer, minimum: 1, description: "Which of the picture's boards, in the order of `POST /scan`" }
        near: *flag
        move: { type: string, description: "It may end in a mark, which the move must then have", examples: [Nxf7+, 47...Bh3, "*!!"] }
        comment: { type: string, description: The move has a comment with these words }
        variations: { type: boolean, description: "Search the variations too, and not only the moves that were played" }
        where: { oneOf: [*text, *texts], description: "A condition, or several that must all hold", examples: [N attacks k & N attacks q, clock(white) < 10] }
        motif: *text
        with: *several
        anytime: { oneOf: [*text, *texts], description: "A moment that the game has at some move, or several", examples: ["mine: queen-sacrifice; move Qh3"] }
        never: { oneOf: [*text, *texts], description: "A moment that the game does not have, or several", examples: ["mine: move O-O"] }
        ended: *several
        side: { enum: [mine, theirs], description: "Whether the move, the mate, the motifs and their side's pieces are the player's or the opponent's" }
        by: { enum: [white, black, either], description: "The drawn side that the move, the mate and the motifs belong to" }
        won_by: *side
        pieces_only: *flag
        flip: *flag
        mirror: *flag
        shift: *flag
        material: *text
        turn: *side
        moves: *text
        mate: *flag
        final: *flag
        then: *several
        player: *text
        white: *text
        black: *text
        event: *text
        round: { type: [string, integer], examples: ["6", "6.1", "1-3"] }
        length: { type: [string, integer], description: "The game's number of moves", examples: ["20-30"] }
        result: { enum: [1-0, 0-1, 1/2-1/2, draw, win, loss] }
        color: *side
        opponent: *text
        since: *text
        until: *text
        min_elo: &rating { type: [integer, string], minimum: 0 }
        max_elo: *rating
        opponent_elo: { type: [string, integer], description: "The rating of the player's opponent", examples: [2400-2499, 2700-] }
        around: { type: [integer, string], description: "A year, as a clue for `near`" }
        whole_words: *flag
        opening: *text
        eco: *several
        speed: *several
        variant: *several
        except: { oneOf: [*text, *texts], description: Leave out the games that this option would keep, examples: [opening=Sicilian] }
        game: { type: string, description: Only the game with this id }
        sort: { enum: [newest, oldest, rating, shortest, longest, memorable] }
        summary: *flag
        format: { enum: [json, pgn, csv, ndjson, pdf, svg, png], description: "`pdf` is a worksheet of up to 120 hits. `pgn`, `csv` and `ndjson` have no limit unless one is given. With `fuzzy`, the nearest games then fill them up to 20." }
        limit: { type: integer, minimum: 0, maximum: 1000, default: 20 }
        offset: { type: integer, minimum: 0, maximum: 1000000 }
        timeout: { type: number, exclusiveMinimum: 0, description: "In seconds. The server's own limit still applies." }
        count: { type: boolean, description: Return only the total }
        advice: { type: boolean, description: "Add `clues`, `has_clues`, `without`, `notes` and `variations`" }
        nearest:
          type: integer
          minimum: 0
          description: If fewer games than this match, add this many of the closest games. The search must have a square or a move, and not be `fuzzy`.
        browse: { type: boolean, description: "If no clue is about a position, show each game at its end" }
        saved: { type: boolean, description: "If no clue is about a position, show each saved game at its hit" }
        before: &before { type: boolean, description: Show the position before the matching move }
        from_match: &from_match { type: boolean, description: "In PGN, begin each game at its hit, or with `before` one half-move earlier" }
    Export:
      type: object
      additionalProperties: false
      required: [hits]
      properties:
        hits: { type: array, minItems: 1, maxItems: 300, items: { $ref: "#/components/schemas/ChosenHit" }, description: A worksheet can have up to 120 }
        in: *several
        format: { enum: [pgn, csv, pdf], default: pgn }
        before: *before
        from_match: *from_match
    ChosenHit:
      description: These fields are as a search has returned them.
      type: object
      required: [id, ply]
      properties:
        id: *text
        ply: { type: integer, minimum: 0 }
        line: { oneOf: [*text, *texts, { type: "null" }], description: The moves may also be one text with spaces between them }
        next_move: { type: [string, "null"] }
    Changes:
      description: A JSON merge patch that turns the request into another search. Each field has its new value, or null to remove it.
      type: object
      additionalProperties: { oneOf: [*text, { const: true }, *texts, { type: "null" }] }
    Results:
      type: object
      required: [total, searched, search_ms, hits]
      properties:
        total: { type: integer, minimum: 0, description: "With `fuzzy` or `words`, it counts the games that fit every clue, and `hits` goes on past them with the nearest" }
        in_variations: { type: integer, minimum: 1, description: "The games that match only in variations, if any do. They are in `total` only if the request has `variations`." }
        searched: &count { type: integer, minimum: 0 }
        understood: { $ref: "#/components/schemas/Understanding" }
        search_ms: { type: number }
        browsing: { type: boolean, description: "True if `browse` made each game show at its end" }
        has_drawing: { type: boolean, description: "False if the request names no colour and no square, so that a hit's `transform` tells a reader nothing" }
        has_clues: { type: boolean, description: False if nothing narrows the search }
        clues: { type: array, items: { $ref: "#/components/schemas/Clue" }, description: The clues that are not drawn in the pattern }
        without:
          description: If nothing matches, each clue whose removal would let some games match. It is empty with `fuzzy`.
          type: array
          items: { $ref: "#/components/schemas/DroppedClue" }
        without_is_complete: { type: boolean, description: False if the time for advice ran out }
        notes: *texts
        partial: { type: array, items: *text, description: The searched accounts whose download has not finished }
        summary: { $ref: "#/components/schemas/Summary" }
        hits: &hits { type: array, items: { $ref: "#/components/schemas/Hit" } }
        variations:
          description: With `advice`, if no played game matches, the games that match in variations. `changes` makes the request a search for them.
          type: object
          required: [total, hits, changes]
          properties: &other_hits { total: *count, hits: *hits, changes: &changes { $ref: "#/components/schemas/Changes" } }
        nearest:
          description: The closest games. `changes` makes the request a search for them, for more pages or a download.
          type: object
          required: [total, hits, changes]
          properties: *other_hits
        near_changes: { $ref: "#/components/schemas/Changes", description: "With `advice` and exact hits, what makes the request a search for near misses. An `offset` of `total` skips the exact hits." }
        nearest_timed_out: { type: boolean, description: "True if `nearest` is missing because its search ran out of time" }
    Understanding:
      description: What was made of a request's `words` and `picture`. Each `changes` applies to the request as it was sent, so it removes those and spells out the other options.
      type: object
      required: [request, text, clues, ignored, is_notation, ply]
      properties:
        request:
          description: The whole request but for `in`, with options in place of the words
          type: object
          additionalProperties: { oneOf: [*text, { const: true }, *texts] }
        text: { type: string, description: That request in English }
        clues: { type: array, items: { $ref: "#/components/schemas/Clue" }, description: The clues that are not drawn in its pattern }
        ignored: { type: array, items: *text, description: "The phrases that gave no clue, as they were typed" }
        is_notation: { type: boolean, description: "True if the words were only a pattern, moves, or a game's address or id" }
        ply: { type: [integer, "null"], minimum: 0, description: "If the words are a game's address that points at a move, the number of half-moves up to there" }
        board: { $ref: "#/components/schemas/ScannedBoard", description: "What was read from the request's `picture`" }
        boards: { type: integer, minimum: 1, description: How many boards the picture has }
    ScannedBoard:
      type: object
      required: [fen, bottom, unsure, bottom_is_sure, pattern, other_pattern, corners]
      properties:
        fen: { type: string, description: "The likeliest pieces, with rank 8 first whichever side was at the bottom" }
        bottom: *side
        unsure: { type: object, additionalProperties: *texts, description: "Each doubtful square's other readings. `-` is an empty square.", examples: [{ e4: [B, "-"] }] }
        bottom_is_sure: *flag
        pattern: { type: string, description: "The FEN, or a PPN with a choice on each unsure square" }
        other_pattern: { type: [string, "null"], description: "The pattern if the other side was at the bottom, unless that is sure" }
        corners: { type: array, items: { type: array, items: { type: number } }, description: "x and y in pixels, clockwise from the top left when the pieces are upright" }
    Clue:
      type: object
      required: [field, text, of_position, value, unsure, changes]
      description: One clue of a search. `changes` drops it.
      properties:
        field: *text
        text: { type: string, examples: [Greek gift, "Player: Tal"] }
        of_position: { type: boolean, description: "Whether it is about the position, and not about the game as a whole" }
        value: { type: string, description: The value of `field` that gives it. It is empty for a flag. }
        unsure: { type: boolean, description: "Whether the user doubts it, so that it weighs less" }
        changes: *changes
    DroppedClue:
      type: object
      required: [clue, text, games, field, changes]
      description: A clue that `changes` drops, and the number of games that then match
      properties:
        clue: { type: string, description: As it is typed, examples: [Nf7] }
        text: { type: string, description: In English, examples: [white knight on f7] }
        games: *count
        field: *text
        changes: *changes
    Counts:
      type: array
      items: { type: object, required: [value, games], properties: { value: *text, games: *count } }
    Score:
      type: object
      required: [white, draw, black, unknown]
      properties: { white: *count, draw: *count, black: *count, unknown: *count }
    SideScore:
      description: The results of the player or the accounts' owner. If there is none, those of the side that the move, the mate and the motifs belong to.
      type: object
      required: [name, wins, draws, losses]
      properties:
        name: { type: string, examples: ["Kasparov, Garry", White] }
        wins: *count
        draws: *count
        losses: *count
    Summary:
      type: object
      required: [total, results, score, selects_by_result, next_moves, next_moves_note, years, openings, players, speeds, questions]
      properties:
        total: *count
        results: &score { $ref: "#/components/schemas/Score" }
        score: &side_score { $ref: "#/components/schemas/SideScore" }
        selects_by_result: { type: boolean, description: "True if the search reads how a game ended, so that its scores are no evidence of how good the play is" }
        next_moves: { type: array, items: { $ref: "#/components/schemas/NextMove" } }
        next_moves_note: { type: string, description: "A sentence on how to read the colours of `next_moves`, or empty" }
        years:
          type: array
          items: { type: object, required: [value, games], properties: { value: { type: integer }, games: *count } }
        openings: *counts
        players: *counts
        speeds: *counts
        questions: { type: array, items: { $ref: "#/components/schemas/Question" } }
    NextMove:
      type: object
      required: [move, games, played, results, score, average_rating, last_played, color, fen, changes]
      properties:
        move: *text
        games: { type: integer, minimum: 0, description: "The total after `changes`" }
        played: { type: integer, minimum: 0, description: "The games in which the move follows. After a whole board, `games` also has those that transpose." }
        in_variations: { type: integer, minimum: 1, description: "With `variations`, how many of `games` have the move only in a variation, if any do" }
        results: *score
        score: *side_score
        average_rating: { type: [integer, "null"], description: "Of both players in `games`, without those `in_variations`" }
        last_played: { type: [string, "null"], description: "The latest date of the same games, such as `2022-11-03` or `1858`" }
        color: *side
        fen: { type: [string, "null"], description: "The position after the move, if the pattern is a whole board" }
        changes: *changes
    Question:
      type: object
      required: [text, answers]
      properties:
        text: *text
        answers:
          type: array
          items:
            type: object
            required: [text, games, options, changes]
            properties:
              text: *text
              games: *count
              options: { type: object, additionalProperties: *text }
              changes: *changes
    Game:
      type: object
      required:
        [id, collections, url, white, black, white_elo, black_elo, date, event, result, variant, plies, round, eco, opening, speed, time_control, ended]
      properties:
        id: *text
        collections: *texts
        url: &maybe_text { type: [string, "null"] }
        white: *maybe_text
        black: *maybe_text
        white_elo: &maybe_integer { type: [integer, "null"] }
        black_elo: *maybe_integer
        date: *maybe_text
        event: *maybe_text
        result: { enum: [1-0, 0-1, 1/2-1/2, "*"] }
        variant: *text
        plies: *count
        round: *maybe_text
        eco: *maybe_text
        opening: *maybe_text
        speed: *maybe_text
        time_control: *maybe_text
        ended: *maybe_text
    Hit:
      allOf: [{ $ref: "#/components/schemas/Game" }]
      type: object
      required: [ply, line, fen, link, move, next_move, comment, transform, marked]
      properties:
        ply: { type: integer, minimum: 0, description: "The number of half-moves from the game's start, along the hit's line" }
        line:
          description: >-
            Null in the main line. In a variation, the moves from where it leaves the main line up to the hit; `fen`, `move` and
            `next_move` are then the variation's. It is empty if the position was played, but matches only as a variation goes on.
          type: [array, "null"]
          items: *text
          examples: [[c5, Nf3]]
        fen: *text
        link: { type: [string, "null"], description: "The game on its site, at the hit or where the hit's variation leaves the main line" }
        comment: { type: [string, "null"], description: "The comment on the hit's move, if the search asks about a comment" }
        move: *maybe_text
        next_move: *maybe_text
        transform: *texts
        marked: *texts
        score: { type: number, description: "With `near` or `fuzzy`: 1 for an exact match, and less the more the game differs" }
        move_difference: *maybe_text
        differences:
          type: array
          items:
            type: object
            required: [square, expected, found, found_on, text]
            description: A square that differs, or a clue that the game does not fit. For a clue, all but `text` and `field` are null.
            properties:
              square: *maybe_text
              expected: *maybe_text
              found: *maybe_text
              found_on: *maybe_text
              text: *text
              field: { type: [string, "null"], description: The option that gave the clue }
    Replay:
      allOf: [{ $ref: "#/components/schemas/Game" }]
      type: object
      required: [final_fen, truncated, pgn, start_fen, comment, moves, variations]
      properties:
        final_fen: *text
        truncated: *flag
        pgn: *text
        start_fen: *text
        comment: { type: [string, "null"], description: The comment before the first move }
        arrows: &arrows
          description: The arrows that are drawn on the board, if there are any
          type: array
          items: { type: object, required: [from, to, color], properties: { from: *text, to: *text, color: &pen { $ref: "#/components/schemas/DrawingColor" } } }
        circles: &circles
          description: The squares that are circled, if there are any
          type: array
          items: { type: object, required: [square, color], properties: { square: *text, color: *pen } }
        moves: { type: array, items: &move { $ref: "#/components/schemas/Move" }, description: The main line }
        variations:
          description: Those of every kept copy of the game, in the order of the text. Two of them may begin with the same move.
          type: array
          items: { $ref: "#/components/schemas/Variation" }
    SharedPlace:
      description: A game, by its `id` or as `pgn`, and a position in it
      type: object
      properties:
        id: *text
        in: *texts
        pgn: *text
        ply: { type: integer, minimum: 0, default: 0, description: "Half-moves from the start, along `variation` if there is one" }
        variation: { type: string, description: "All the moves of a variation, from where it leaves the main line", examples: [c5 Nf3 d6] }
        branch: { type: integer, minimum: 0, default: 0, description: The half-moves that `variation` shares with the main line }
        side: { $ref: "#/components/schemas/Side" }
    Sharing:
      type: object
      required: [short_pgn, link, analysis]
      properties:
        short_pgn: { type: string, description: "The players, the event, the date, the main line and `variation`, with no comments" }
        link: { type: [string, "null"], description: "The game on its own site, at the position or where `variation` begins" }
        analysis: { type: [string, "null"], description: "Lichess's analysis board at the position. Null in crazyhouse, bughouse and three-check" }
    DrawingColor: { enum: [green, red, blue, yellow] }
    Move:
      type: object
      required: [ply, number, san, fen, clock, comment, marks]
      properties:
        ply: *count
        number: { type: string, examples: ["12.", "12..."] }
        san: { type: string, description: "A null move is `--`" }
        fen: { type: string, description: The position after the move }
        clock: { type: [number, "null"], description: The seconds that the mover has left }
        comment: { type: [string, "null"], description: "Plain text, without commands such as `[%clk 0:02:59]`" }
        marks: { type: array, items: *text, description: "A code that has no sign is written as in PGN", examples: [["!!", "±", "$165"]] }
        arrows: *arrows
        circles: *circles
    Variation:
      description: Its first move is an alternative to its parent's move of the same `ply`, or else follows its parent's last move.
      type: object
      required: [parent, comment, moves]
      properties:
        parent: { type: [integer, "null"], minimum: 0, description: "The index of an earlier variation, or null for the main line" }
        comment: { type: [string, "null"], description: The comment before its first move }
        moves: { type: array, items: *move, minItems: 1 }
    Collection:
      type: object
      required: [name, games, bytes, segments, account, partial]
      properties:
        name: *text
        games: *count
        bytes: *count
        segments: *count
        account: *flag
        partial: *flag
        published: *flag
        url: { type: string, description: "For studies or a broadcast, their page on Lichess. A sync of the collection's name refreshes them" }
        title: { type: string, description: "With `url`, the name on Lichess, or an empty text if there is none" }
    Job:
      type: object
      required: [id, kind, collection, file, state, created, updated, progress, outcome]
      properties:
        id: *text
        kind: { enum: [import, sync] }
        collection: *text
        file: *maybe_text
        state: { enum: [queued, running, done, failed, cancelled] }
        created: *text
        updated: *text
        progress:
          type: object
          required: [done, total, games, waiting_for, place]
          properties: { done: *count, total: *maybe_integer, games: *count, waiting_for: *maybe_text, place: *maybe_integer }
        outcome:
          type: [object, "null"]
          required: [collection, added, duplicates, truncated, skipped, updated, copies, warnings, errors, unknown_account]
          properties:
            collection: *text
            added: *count
            updated: { type: integer, description: How many of the added games replace an earlier copy }
            copies: { type: integer, description: "How many of the duplicates are kept as well, because they add information" }
            removed: { type: integer, description: "For studies or a broadcast, how many games were taken out because Lichess no longer has them" }
            duplicates: *count
            truncated: *count
            skipped: *count
            warnings: *texts
            errors: *texts
            unknown_account: *flag
            encoding: { type: string, description: "If some text was not Unicode, the encoding in which it was read" }
            sample: { type: string, description: "A name from that text, by which to judge the encoding" }
    ExploredLine:
      type: object
      required: [positions, ply, legal]
      properties:
        positions: { description: "The start, and the position after each move", type: array, items: { $ref: "#/components/schemas/ExploredPosition" } }
        ply: { type: integer, minimum: 0, description: "The index of `board` in `positions`" }
        legal:
          description: The position after each legal move on `board`. If that does not say whose turn it is, either side may move.
          type: array
          items: { $ref: "#/components/schemas/ExploredPosition" }
    ExploredPosition:
      type: object
      required: [pattern, fen, move, check, opening, eco]
      properties:
        pattern: { type: string, description: "The line up to here, for a search's `pattern` or another line's `board`" }
        fen: *text
        move: { oneOf: [{ $ref: "#/components/schemas/ExploredMove" }, { type: "null" }] }
        check: { type: [string, "null"], description: The square of the king that is in check }
        opening: *maybe_text
        eco: *maybe_text
    ExploredMove:
      type: object
      required: [number, san, color, from, to, rook, promotion]
      properties:
        number: { type: string, description: "`12.` or `12...`" }
        san: *text
        color: *side
        from: *maybe_text
        to: { type: [string, "null"], description: "In castling, where the king lands. A null move has neither square." }
        rook: { type: [string, "null"], description: The square of the rook that castles }
        promotion: { enum: [Q, R, B, N, null] }
    Conversion:
      type: object
      required: [board]
      properties:
        board: *text
        to: { enum: [fen, lefen, leon, ppn, pieces, text, svg, png] }
        fill: &maybe_fill { oneOf: [*fill, { type: "null" }] }
        qr: *maybe_text
        side: *side
        pieces_only: *flag
        rest_empty: *flag
    Diagram:
      type: object
      required: [fen, lefen, leon, ppn, pieces, refusals, squares, zones, turn, fill, qr]
      properties:
        fen: *maybe_text
        lefen: *maybe_text
        leon: *maybe_text
        ppn: *maybe_text
        pieces: *text
        refusals: { description: "For each notation that is null, why it cannot express this board", type: object, additionalProperties: *text }
        squares: { description: The PPN symbol of each square that is not unknown, type: object, additionalProperties: *text }
        zones: *texts
        turn: { oneOf: [*side, { type: "null" }] }
        fill: *maybe_fill
        qr: *maybe_text
    Place:
      type: object
      required: [row, column]
      properties: { row: *count, column: *count }
    MosaicTile:
      allOf: [{ $ref: "#/components/schemas/Place" }]
      type: object
      required: [frequency, lefen, repaired, submissions, fill_known, qr_known, repairs, doubtful, one_edge]
      properties:
        frequency: *maybe_integer
        lefen: *text
        repaired: *flag
        submissions: *texts
        fill_known: *flag
        qr_known: *flag
        repairs: *texts
        doubtful: *texts
        one_edge: *texts
    Hole:
      allOf: [{ $ref: "#/components/schemas/Place" }]
      type: object
      required: [ppn]
      properties: { ppn: *text }
    Submission:
      type: object
      required: [id, frequency, fen, fill, qr, weight]
      properties: { id: *text, frequency: *maybe_integer, fen: *text, fill: *maybe_fill, qr: *maybe_text, weight: *number }
    Mosaic:
      type: object
      required: [rows, columns, tiles, holes, islands, unplaced, unused, missing, qr, centres, answer, unsure, recheck]
      properties:
        rows: *count
        columns: *count
        tiles: &tiles { type: array, items: { $ref: "#/components/schemas/MosaicTile" } }
        holes: { type: array, items: { $ref: "#/components/schemas/Hole" } }
        islands: { type: array, items: *tiles }
        unplaced: *texts
        unused: &integers { type: array, items: { type: integer } }
        missing: *integers
        qr: *maybe_text
        centres: *texts
        answer: *maybe_text
        unsure:
          type: array
          items: { type: object, required: [square, reasons, frequencies], properties: { square: *text, reasons: *texts, frequencies: *integers } }
        recheck: *integers
    DetailedMosaic:
      allOf: [{ $ref: "#/components/schemas/Mosaic" }]
      type: object
      required: [bad_rows, file_problems, warnings, layout, submissions]
      properties:
        bad_rows: *count
        file_problems: { description: "The warnings about files that were left out or only partly read, up to 100", type: array, items: *text }
        warnings: *texts
        layout: { type: array, items: { type: array, items: { type: array, items: *maybe_text } } }
        submissions: { type: array, items: { $ref: "#/components/schemas/Submission" } }
