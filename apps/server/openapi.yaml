# Served as /api/v1/openapi.json. web/tests/openapi.spec.ts holds it against the real answers.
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
          description: One page of hits; or, by `format`, every hit or a sheet of diagrams
          content:
            application/json: { schema: { $ref: "#/components/schemas/Results" } }
            application/x-chess-pgn: {}
            text/csv: {}
            application/x-ndjson: {}
            image/svg+xml: {}
            image/png: {}
        "400": &error { $ref: "#/components/responses/Error" }
        "404": *error
        "429": *error
        "503": *error
        default: *error
  /games/{id}:
    get:
      summary: One game with its PGN and each move
      parameters:
        - &id { name: id, in: path, required: true, schema: &text { type: string } }
        - &within { name: in, in: query, description: A collection or a visitor's account; may be repeated, schema: *text }
      responses:
        "200":
          description: The game
          content: { application/json: { schema: { $ref: "#/components/schemas/Replay" } } }
        "404": *error
        default: *error
  /motifs:
    get:
      summary: The named patterns
      responses:
        "200":
          description: Each with its definitions in the query language
          content:
            application/json:
              schema:
                type: object
                required: [motifs]
                properties:
                  motifs:
                    type: array
                    items:
                      type: object
                      required: [name, description, definitions, group]
                      properties:
                        { name: *text, description: *text, definitions: &texts { type: array, items: *text }, group: *text }
        default: *error
  /players:
    get:
      summary: The players' names that fit a text, the most frequent first
      parameters:
        - &typed { name: q, in: query, schema: *text }
        - *within
        - &most { name: limit, in: query, schema: { type: integer, default: 20, maximum: 1000 } }
        - { name: whole_words, in: query, schema: { type: boolean } }
      responses:
        "200":
          description: Where none fits, those that complete the text or sound like it
          content:
            application/json:
              schema: { type: object, required: [players], properties: { players: &counts { $ref: "#/components/schemas/Counts" } } }
        default: *error
  /openings:
    get:
      summary: The openings that fit a text, the most frequent first
      parameters: [*typed, *within, *most]
      responses:
        "200":
          description: With their games
          content: { application/json: { schema: { type: object, required: [openings], properties: { openings: *counts } } } }
        default: *error
  /collections:
    get:
      summary: The collections, and on a public site those of the named accounts that it keeps
      parameters: [*within]
      responses:
        "200":
          description: By name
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
          description: It is gone
          content: { application/json: { schema: { type: object, required: [removed], properties: { removed: *text } } } }
        "400": *error
        "404": *error
        "409": *error
        default: *error
  /imports:
    post:
      summary: Add a file of games, PGN or JSON, packed or not
      parameters:
        - { name: collection, in: query, description: "Needed unless `name` is given, which then names it too", schema: *text }
        - &name { name: name, in: query, description: What messages call the file, schema: *text }
        - { name: strict, in: query, description: Add nothing if any game is faulty, schema: &flag { type: boolean } }
        - { name: encoding, in: query, description: "The file's, such as windows-1251, if it is not UTF-8 or UTF-16", schema: *text }
      requestBody: &file { required: true, content: { application/octet-stream: {} } }
      responses: &queued
        "202": &job
          description: The job. While one is active, the same request gives that one.
          content: { application/json: { schema: { $ref: "#/components/schemas/Job" } } }
        "400": *error
        "413": *error
        "429": *error
        default: *error
  /syncs:
    post:
      summary: Download an account's new games
      requestBody:
        required: true
        content:
          application/json:
            schema:
              type: object
              required: [account]
              properties: { account: { type: string, examples: [chess.com/hikaru, lichess/maia1] } }
      responses: *queued
  /jobs:
    get:
      summary: The latest 128 jobs. A visitor gets none, and reaches a job by its id.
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
      parameters: [*id]
      responses: *one_job
  /convert:
    post:
      summary: Convert or draw a board, a pattern or a tile
      requestBody:
        required: true
        content:
          application/json:
            schema:
              type: object
              required: [board]
              properties:
                board: *text
                to: { enum: [fen, lefen, leon, ppn, pieces, text, svg, png] }
                fill: &fill { enum: [G, g, R, r] }
                qr: *text
                side: &side { enum: [white, black] }
                pieces_only: *flag
                rest_empty: *flag
      responses:
        "200":
          description: The form named by `to`; without it, every notation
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
        - { name: side, in: query, schema: *side }
        - { name: fill, in: query, schema: *fill }
        - { name: qr, in: query, schema: *text }
      responses:
        "200": { description: The picture, content: { image/svg+xml: {} } }
        "400": *error
        default: *error
  /board.png:
    get:
      summary: The same as PNG
      parameters: *picture
      responses:
        "200": { description: The picture, content: { image/png: {} } }
        "400": *error
        default: *error
  /mosaics:
    post:
      summary: Assemble a file of submissions, or an archive of several
      parameters:
        - { name: size, in: query, description: COLUMNSxROWS, schema: *text }
        - { name: details, in: query, description: "Add `warnings`, `bad_rows`, `layout` and `submissions`", schema: *flag }
        - *name
      requestBody: *file
      responses:
        "200":
          description: As `dejaboard mosaic --json` prints it
          content: { application/json: { schema: { $ref: "#/components/schemas/Mosaic" } } }
        "400": *error
        "413": *error
        default: *error
  /access:
    get:
      summary: What this client may do
      security: [{}, { token: [] }]
      responses:
        "200":
          description: "`limits` is null for the token's holder"
          content:
            application/json:
              schema:
                type: object
                required: [mode, may_change, holds_token, limits]
                properties:
                  mode: { enum: [private, read-only, public] }
                  may_change: *flag
                  holds_token: *flag
                  limits:
                    type: [object, "null"]
                    properties:
                      searches_a_minute: &number { type: number }
                      downloads_an_hour: *number
                      seconds_a_minute: *number
                      search_seconds: *number
  /health:
    get:
      summary: Whether the server is up
      security: []
      responses:
        "200":
          description: It is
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
      description: A refusal, with a message fit to show
      content:
        application/json:
          schema:
            type: object
            required: [code, message, field, parts]
            properties:
              code: *text
              message: *text
              field: { type: [string, "null"], description: The field or parameter at fault }
              parts:
                description: The message in pieces, so that a client can give each `field` in it a name of its own
                type: array
                items: { type: object, properties: { field: *text, text: *text } }
  schemas:
    Search:
      type: object
      additionalProperties: false
      properties:
        pattern: { type: string, description: "A piece list, PPN, FEN, LEFEN, LEON or moves", examples: [Nf7 kh8 rg8] }
        in: &several { type: [string, array], items: *text }
        near: *flag
        move: { type: string, examples: [Nxf7+, 47...Bh3] }
        where: { type: string, examples: [N attacks k & N attacks q] }
        motif: *text
        with: *several
        ended: *several
        side: { enum: [mine, theirs] }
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
        result: { enum: [1-0, 0-1, 1/2-1/2, draw, win, loss] }
        color: *side
        opponent: *text
        since: *text
        until: *text
        min_elo: &count { type: integer, minimum: 0 }
        max_elo: *count
        around: { type: [integer, string], description: "A year, as a clue for `near`" }
        whole_words: *flag
        opening: *text
        eco: *several
        speed: *several
        variant: *several
        sort: { enum: [newest, oldest, rating, shortest, longest] }
        summary: *flag
        format: { enum: [json, pgn, csv, ndjson, svg, png], description: "`pgn`, `csv` and `ndjson` have no limit unless one is given" }
        limit: { type: integer, minimum: 0, maximum: 1000, default: 20 }
        offset: { type: integer, minimum: 0, maximum: 1000000 }
        timeout: { type: number, exclusiveMinimum: 0, description: "Seconds; the server's own limit still holds" }
        count: { type: boolean, description: Only the total }
        advice: { type: boolean, description: "Add `without` and `notes`" }
    Results:
      type: object
      required: [total, searched, search_ms, hits]
      properties:
        total: *count
        searched: *count
        search_ms: { type: number }
        without:
          description: When nothing matches, the single clues without which some games would
          type: array
          items: { type: object, required: [clue, games, field], properties: { clue: *text, games: *count, field: *text } }
        without_is_complete: { type: boolean, description: False if the time for advice ran out }
        notes: *texts
        partial: { type: array, items: *text, description: The visitors' accounts whose download has not finished }
        summary: { $ref: "#/components/schemas/Summary" }
        hits: { type: array, items: { $ref: "#/components/schemas/Hit" } }
    Counts:
      type: array
      items: { type: object, required: [value, games], properties: { value: { type: [string, integer] }, games: *count } }
    Summary:
      type: object
      required: [total, results, next_moves, years, openings, players, speeds, questions]
      properties:
        total: *count
        results: &score { type: object, properties: { white: *count, draw: *count, black: *count, unknown: *count } }
        next_moves:
          type: array
          items:
            type: object
            required: [move, games, results, color, fen]
            properties: { move: *text, games: *count, results: *score, color: *side, fen: { type: [string, "null"] } }
        years: *counts
        openings: *counts
        players: *counts
        speeds: *counts
        questions:
          type: array
          items:
            type: object
            properties:
              text: *text
              answers:
                type: array
                items: { type: object, properties: { text: *text, games: *count, options: { type: object } } }
    Game:
      type: object
      required: [id, collections, url, white, black, white_elo, black_elo, date, event, result, variant, plies]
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
      $ref: "#/components/schemas/Game"
      type: object
      required: [ply, fen, link, move, transform, marked]
      properties:
        ply: *count
        fen: *text
        link: *maybe_text
        move: *maybe_text
        next_move: *maybe_text
        transform: *texts
        marked: *texts
        score: { type: number, description: "With `near`: 1 is exact, less is further" }
        move_difference: *maybe_text
        differences:
          type: array
          items:
            type: object
            required: [square, expected, found, found_on, text]
            properties: { square: *text, expected: *text, found: *text, found_on: *maybe_text, text: *text }
    Replay:
      $ref: "#/components/schemas/Game"
      type: object
      required: [final_fen, truncated, pgn, start_fen, moves]
      properties:
        final_fen: *text
        truncated: *flag
        pgn: *text
        start_fen: *text
        moves:
          type: array
          items:
            type: object
            required: [ply, number, san, fen]
            properties: { ply: *count, number: *text, san: *text, fen: *text }
    Collection:
      type: object
      required: [name, games, bytes, segments, account]
      properties: { name: *text, games: *count, bytes: *count, segments: *count, account: *flag, partial: *flag }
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
          required: [done, total, games, waiting_for]
          properties: { done: *count, total: *maybe_integer, games: *count, waiting_for: *maybe_text, place: *maybe_integer }
        outcome:
          type: [object, "null"]
          required: [collection, added, duplicates, truncated, skipped, updated, copies, warnings, errors]
          properties:
            collection: *text
            added: *count
            updated: { type: integer, description: Those added that are shown in place of an earlier copy }
            copies: { type: integer, description: "The duplicates that say something new, and are kept too" }
            duplicates: *count
            truncated: *count
            skipped: *count
            warnings: *texts
            errors: *texts
            unknown_account: *flag
    Diagram:
      type: object
      required: [fen, lefen, leon, ppn, pieces, refusals, squares, zones, turn, fill, qr]
      properties:
        fen: *maybe_text
        lefen: *maybe_text
        leon: *maybe_text
        ppn: *maybe_text
        pieces: *text
        refusals: { description: Why a notation is null, type: object, additionalProperties: *text }
        squares: { description: The PPN symbol of each square that is not unknown, type: object, additionalProperties: *text }
        zones: *texts
        turn: *maybe_text
        fill: *maybe_text
        qr: *maybe_text
    Tiles:
      type: array
      items:
        type: object
        required: [row, column, frequency, lefen, repaired, submissions, fill_known, qr_known, repairs, doubtful]
        properties:
          row: *count
          column: *count
          frequency: *maybe_integer
          lefen: *text
          repaired: *flag
          submissions: *texts
          fill_known: *flag
          qr_known: *flag
          repairs: *texts
          doubtful: *texts
          one_edge: *texts
    Mosaic:
      type: object
      required: [rows, columns, tiles, holes, islands, unplaced, unused, missing, qr, centres, answer, unsure, recheck]
      properties:
        rows: *count
        columns: *count
        tiles: { $ref: "#/components/schemas/Tiles" }
        holes:
          type: array
          items: { type: object, required: [row, column, ppn], properties: { row: *count, column: *count, ppn: *text } }
        islands: { type: array, items: { $ref: "#/components/schemas/Tiles" } }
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
        bad_rows: *count
        warnings: *texts
        layout: { type: array, items: { type: array, items: { type: array, items: *maybe_text } } }
        submissions:
          type: array
          items:
            type: object
            required: [id, frequency, fen, fill, qr, weight]
            properties:
              { id: *text, frequency: *maybe_integer, fen: *text, fill: *maybe_text, qr: *maybe_text, weight: { type: number } }
