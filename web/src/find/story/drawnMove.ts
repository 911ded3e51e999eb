import type { Arrow } from "../../board/ArrowLayer";

/** A move that the arrow and the Capture, Check and Mate buttons can show. */
export interface DrawnMove extends Partial<Arrow> {
  /** The piece's letter, in upper case. */
  piece?: string;
  captures: boolean;
  mark: "" | "+" | "#";
}

/** If a king's arrow castles, the squares where it lands, where its rook starts and where that lands. */
export function castlingOf(from: string, to: string): Record<"king" | "corner" | "rook", string> | undefined {
  const [, rank, file] = /^e([18])([acgh])\1$/.exec(from + to) ?? [];
  if (!rank) return undefined;
  return file === "g" || file === "h"
    ? { king: `g${rank}`, corner: `h${rank}`, rook: `f${rank}` }
    : { king: `c${rank}`, corner: `a${rank}`, rook: `d${rank}` };
}

/** Returns undefined for text that the arrow and buttons cannot show, such as "Bxh7+ Kxh7". */
export function drawnMoveOf(text: string): DrawnMove | undefined {
  const mark = text.endsWith("#") ? "#" : text.endsWith("+") ? "+" : "";
  const bare = (mark ? text.slice(0, -1) : text).trim();
  if (bare === "" || bare === "*") return { captures: false, mark };
  const [whole, piece, from, takes, to] = /^([KQRBNP*])([a-h][1-8])?(x)?([a-h][1-8]|\*)$/.exec(bare) ?? [];
  const known = (part?: string): string | undefined => (part === "*" ? undefined : part);
  return whole ? { piece: known(piece), from, to: known(to), captures: Boolean(takes), mark } : undefined;
}

export function textOf({ piece, from, to, captures, mark }: DrawnMove): string {
  if (!piece && !to && !captures) return mark && `*${mark}`;
  return `${piece ?? "*"}${from ?? ""}${captures ? "x" : ""}${to ?? "*"}${mark}`;
}
