import type { Fill, Side } from "../api/schema";

/** The PPN symbol of each known square: `{ f7: "N", d1: "[QR]" }`. */
export type Squares = Record<string, string>;

/** A mosaic tile's fill colour and QR cells. */
export interface Background {
  fill?: Fill | null;
  qr?: string | null;
}

export const PIECES = ["K", "Q", "R", "B", "N", "P", "k", "q", "r", "b", "n", "p"];
export const CENTRE = ["d5", "e5", "d4", "e4"];
export const FILL_COLOURS: Record<Fill, string> = { G: "#d4d4d4", g: "#8a8a8a", R: "#eba09a", r: "#b5483f" };

/** In reading order: a8, b8, and so on to h1. */
export const ALL_SQUARES = Array.from(
  { length: 64 },
  (_, at) => `${"abcdefgh".charAt(at % 8)}${8 - Math.floor(at / 8)}`,
);

export const squaresFrom = (side: Side): string[] =>
  side === "white" ? ALL_SQUARES : [...ALL_SQUARES].reverse();
export const otherSide = (side: Side): Side => (side === "white" ? "black" : "white");
export const isDark = (square: string): boolean => (square.charCodeAt(0) + square.charCodeAt(1)) % 2 === 0;

const ROLES: Record<string, string> = {
  k: "king",
  q: "queen",
  r: "rook",
  b: "bishop",
  n: "knight",
  p: "pawn",
};
const OTHERS: Record<string, string> = {
  "?": "unknown",
  "-": "empty",
  O: "any white piece",
  o: "any black piece",
  "0": "any piece",
};

export const membersOf = (choice: string): string[] => choice.match(/[^[\]^]/g) ?? [];

export function nameOf(symbol: string): string {
  const role = ROLES[symbol.toLowerCase()];
  if (role) return `${symbol < "a" ? "white" : "black"} ${role}`;
  return OTHERS[symbol] ?? (symbol.includes("^") ? "not " : "") + membersOf(symbol).map(nameOf).join(" or ");
}

/** Reads a FEN, LEFEN or PPN that the server wrote. It checks nothing. */
export function parseBoard(text: string): Squares {
  const ranks = text.split(/[/ ]/).slice(0, 8).join("");
  const symbols = ranks.replace(/[1-8]/g, (run) => "-".repeat(Number(run))).match(/\[.*?\]|./g) ?? [];
  return Object.fromEntries(
    ALL_SQUARES.map((square, at): [string, string] => [square, symbols[at] ?? "?"]).filter(
      ([, symbol]) => symbol !== "?",
    ),
  );
}

export function backgroundOf(lefen: string): Background {
  const [fill, qr] = lefen.split("/").slice(8);
  return { fill: fill as Fill, qr: qr === "-1" ? null : qr };
}

export function toPpn(squares: Squares): string {
  return ALL_SQUARES.map((square, at) => (at > 0 && at % 8 === 0 ? "/" : "") + (squares[square] ?? "?")).join(
    "",
  );
}

export function withSymbol(squares: Squares, square: string, symbol: string): Squares {
  return Object.fromEntries(
    Object.entries({ ...squares, [square]: symbol }).filter(([, each]) => each !== "?"),
  );
}

/** The piece keeps its place in the order of the keys, which is the order of the piece list. */
export function withPieceMoved(squares: Squares, from: string, to: string, blank: string): Squares {
  const moved = Object.entries(squares)
    .filter(([square]) => square !== to)
    .map(([square, symbol]): [string, string] => [square === from ? to : square, symbol]);
  return withSymbol(Object.fromEntries(moved), from, blank);
}

export const differingSquares = (a: Squares, b: Squares): string[] =>
  ALL_SQUARES.filter((square) => a[square] !== b[square]);

/** The bit for a QR cell (0 to 15, row by row) in a tile's four hex digits. */
export const qrBit = (cell: number): number => 1 << (12 - 4 * Math.floor(cell / 4) + (cell % 4));
export const isWhiteCell = (qr: string, cell: number): boolean => (parseInt(qr, 16) & qrBit(cell)) !== 0;

/** Returns the number of the QR cell on a square. The cells cover c6 to f3. */
export function qrCellOn(square: string): number | undefined {
  const column = square.charCodeAt(0) - "c".charCodeAt(0);
  const row = 6 - Number(square[1]);
  return Math.min(row, column) >= 0 && Math.max(row, column) < 4 ? 4 * row + column : undefined;
}
