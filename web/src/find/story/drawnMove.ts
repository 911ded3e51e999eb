import type { Arrow } from "../../board/ArrowLayer";

/** A move that the arrow and the Capture, Check and Mate buttons can show. */
export interface DrawnMove extends Partial<Arrow> {
  /** The piece's letter, in upper case. */
  piece?: string;
  captures: boolean;
  mark: "" | "+" | "#";
}

const CASTLINGS: Record<string, [string, string]> = {
  "O-O": ["e1", "g1"],
  "O-O-O": ["e1", "c1"],
  "...O-O": ["e8", "g8"],
  "...O-O-O": ["e8", "c8"],
};

/** Returns undefined for text that the arrow and buttons cannot show, such as "Bxh7+ Kxh7". */
export function drawnMoveOf(text: string): DrawnMove | undefined {
  const mark = text.endsWith("#") ? "#" : text.endsWith("+") ? "+" : "";
  const bare = (mark ? text.slice(0, -1) : text).trim();
  if (bare === "" || bare === "*") return { captures: false, mark };
  if (Object.hasOwn(CASTLINGS, bare)) {
    const [from, to] = CASTLINGS[bare] ?? [];
    return { piece: "K", from, to, captures: false, mark };
  }
  const [whole, piece, from, takes, to] = /^([KQRBNP*])([a-h][1-8])?(x)?([a-h][1-8]|\*)$/.exec(bare) ?? [];
  const known = (part?: string): string | undefined => (part === "*" ? undefined : part);
  return whole ? { piece: known(piece), from, to: known(to), captures: Boolean(takes), mark } : undefined;
}

export function textOf({ piece, from, to, captures, mark }: DrawnMove): string {
  const castling = Object.entries(CASTLINGS).find(([, squares]) => squares[0] === from && squares[1] === to);
  if (castling && !captures && (piece ?? "K") === "K") return castling[0] + mark;
  if (!piece && !to && !captures) return mark && `*${mark}`;
  return `${piece ?? "*"}${from ?? ""}${captures ? "x" : ""}${to ?? "*"}${mark}`;
}
