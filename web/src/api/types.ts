// The answers of /api/v1, as far as the app uses them. apps/server/openapi.yaml is the full account.

export interface Game {
  id: string;
  collections: string[];
  url: string | null;
  white: string | null;
  black: string | null;
  white_elo: number | null;
  black_elo: number | null;
  date: string | null;
  event: string | null;
  result: "1-0" | "0-1" | "1/2-1/2" | "*";
  variant: string;
  plies: number;
}

export interface Hit extends Game {
  ply: number;
  fen: string;
  link: string | null;
  move: string | null;
  transform: string[];
  marked: string[];
  score?: number;
  move_difference?: string | null;
  differences?: { square: string; found_on: string | null; text: string }[];
}

export type Score = Record<Side | "draw" | "unknown", number>;

export interface NextMove {
  move: string;
  color: Side;
  games: number;
  results: Score;
  /** The board after it, if the pattern is a whole board. */
  fen: string | null;
}

export interface Summary {
  total: number;
  results: Score;
  next_moves: NextMove[];
  questions: { text: string; answers: { text: string; games: number; options: Record<string, string> }[] }[];
}

export interface DroppedClue {
  clue: string;
  games: number;
  field: string;
}

export interface Counted {
  value: string;
  games: number;
}

export interface Access {
  mode: "private" | "read-only" | "public";
  may_change: boolean;
  holds_token: boolean;
}

export interface Results {
  total: number;
  searched: number;
  search_ms: number;
  hits: Hit[];
  without?: DroppedClue[];
  notes?: string[];
  summary?: Summary;
  /** The accounts whose download has not finished. */
  partial?: string[];
}

export interface Refusal {
  code: string;
  message: string;
  field: string | null;
  /** The message, with the fields that it names set apart. */
  parts: { field?: string; text?: string }[];
}

export type SearchRequest = Record<string, string | string[] | number | boolean | undefined>;

export interface Replay extends Game {
  pgn: string;
  truncated: boolean;
  start_fen: string;
  moves: { ply: number; number: string; san: string; fen: string }[];
}

export interface Motif {
  name: string;
  description: string;
  group: string;
}

export interface Collection {
  name: string;
  games: number;
  bytes: number;
  account: boolean;
  partial?: boolean;
}

export interface Job {
  id: string;
  kind: "import" | "sync";
  collection: string;
  file: string | null;
  state: "queued" | "running" | "done" | "failed" | "cancelled";
  updated: string;
  progress: {
    done: number;
    total: number | null;
    games: number;
    waiting_for: string | null;
    place: number | null;
  };
  outcome: {
    added: number;
    /** Of those added. */
    updated: number;
    duplicates: number;
    truncated: number;
    skipped: number;
    warnings: string[];
    errors: string[];
    unknown_account?: boolean;
  } | null;
}

export type Fill = "G" | "g" | "R" | "r";
export type Side = "white" | "black";
export type Notation = "fen" | "lefen" | "leon" | "ppn" | "pieces";

export interface ConvertRequest {
  board: string;
  fill?: Fill | null;
  qr?: string | null;
}

export interface Diagram extends Record<Notation, string | null> {
  refusals: Partial<Record<Notation, string>>;
  squares: Record<string, string>;
  zones: string[];
  turn: Side | null;
  fill: Fill | null;
  qr: string | null;
}

export interface Place {
  row: number;
  column: number;
}

export interface MosaicTile extends Place {
  frequency: number | null;
  lefen: string;
  repairs: string[];
  doubtful: string[];
  one_edge: string[];
  submissions: string[];
}

export interface Hole extends Place {
  ppn: string;
}

export interface Submission {
  id: string;
  frequency: number | null;
  fen: string;
  fill: Fill | null;
  qr: string | null;
}

export interface UnsureSquare {
  square: string;
  reasons: string[];
  frequencies: number[];
}

export interface Mosaic {
  rows: number;
  columns: number;
  tiles: MosaicTile[];
  holes: Hole[];
  islands: MosaicTile[][];
  missing: number[];
  unused: number[];
  qr: string | null;
  answer: string | null;
  unsure: UnsureSquare[];
  recheck: number[];
  unplaced: string[];
  bad_rows: number;
  warnings: string[];
  layout: unknown;
  submissions: Submission[];
}
