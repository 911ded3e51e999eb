import type { Arrow } from "../../board/ArrowLayer";

/** A move that the arrow and the Capture, Check and Mate buttons can show. */
export interface DrawnMove extends Partial<Arrow> {
  /** The piece's letter, in upper case. */
  piece?: string;
  captures: boolean;
  /** The letter of the piece that a pawn becomes, or * for any. */
  promotion?: string;
  isEnPassant?: boolean;
  mark: "" | "+" | "#";
  /** Such as "!!". No button shows it, but it stays when they change the move. */
  annotation?: string;
}

/** Returns undefined for text that the arrow and buttons cannot show, such as "Bxh7+ Kxh7". */
export function drawnMoveOf(written: string): DrawnMove | undefined {
  const annotation = /[!?]{0,2}$/.exec(written)?.[0] ?? "";
  const text = written.slice(0, written.length - annotation.length);
  const mark = text.endsWith("#") ? "#" : text.endsWith("+") ? "+" : "";
  const bare = (mark ? text.slice(0, -1) : text).trim();
  if (bare === "" || bare === "*") return { captures: false, mark, annotation };
  const [whole, piece, from, takes, to, promotion, enPassant] =
    /^([KQRBNP*])([a-h][1-8])?(x)?([a-h][1-8]|\*)(?:=([QRBN*])|(e\.p\.))?$/.exec(bare) ?? [];
  if (!whole) return undefined;
  const known = (part?: string): string | undefined => (part === "*" ? undefined : part);
  const squares = { from, to: known(to) };
  const kind = { captures: Boolean(takes), promotion, isEnPassant: Boolean(enPassant) };
  return { piece: known(piece), ...squares, ...kind, mark, annotation };
}

export function textOf(move: DrawnMove): string {
  const { piece, from, to, captures, promotion, isEnPassant, mark, annotation = "" } = move;
  const ending = mark + annotation;
  if (!piece && !to && !captures) return ending && `*${ending}`;
  const kind = promotion ? `=${promotion}` : isEnPassant && captures ? "e.p." : "";
  return `${piece ?? "*"}${from ?? ""}${captures ? "x" : ""}${to ?? "*"}${kind}${ending}`;
}
