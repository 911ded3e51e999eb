import type { Arrow } from "../../board/ArrowLayer";

/** A move that the arrow and the Capture, Check and Mate buttons can show. */
export interface DrawnMove extends Partial<Arrow> {
  /** The piece's letter, in upper case. */
  piece?: string;
  captures: boolean;
  mark: "" | "+" | "#";
  /** Such as "!!". No button shows it, but it stays when they change the move. */
  annotation?: string;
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
export function drawnMoveOf(written: string): DrawnMove | undefined {
  const annotation = /[!?]{0,2}$/.exec(written)?.[0] ?? "";
  const text = written.slice(0, written.length - annotation.length);
  const mark = text.endsWith("#") ? "#" : text.endsWith("+") ? "+" : "";
  const bare = (mark ? text.slice(0, -1) : text).trim();
  if (bare === "" || bare === "*") return { captures: false, mark, annotation };
  const [whole, piece, from, takes, to] = /^([KQRBNP*])([a-h][1-8])?(x)?([a-h][1-8]|\*)$/.exec(bare) ?? [];
  const known = (part?: string): string | undefined => (part === "*" ? undefined : part);
  return whole
    ? { piece: known(piece), from, to: known(to), captures: Boolean(takes), mark, annotation }
    : undefined;
}

export function textOf({ piece, from, to, captures, mark, annotation = "" }: DrawnMove): string {
  const ending = mark + annotation;
  if (!piece && !to && !captures) return ending && `*${ending}`;
  return `${piece ?? "*"}${from ?? ""}${captures ? "x" : ""}${to ?? "*"}${ending}`;
}
