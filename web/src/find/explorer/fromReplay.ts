import type { Replay } from "../../api/schema";
import { isByBlack, pathTo, type Position } from "../replay/tree";
import { isUsualStart } from "./address";

/** The service's limits for a line. */
const LONGEST_LINE = 600;
const PLAYABLE = ["standard", "fromPosition", "chess960"];

/** The pattern for a position of a replay: the moves that lead to it if a line can hold them, or else its FEN. */
export function patternAt({ variant, start_fen: start }: Replay, position: Position): string {
  if (!PLAYABLE.includes(variant) || position.ply === 0 || position.ply > LONGEST_LINE) return position.fen;
  const moves = pathTo(position).flatMap((each) =>
    each.move ? (isByBlack(each) && each.ply > 1 ? "" : each.move.number) + each.move.san : [],
  );
  const isUsual = variant === "standard" && isUsualStart(start);
  const tags = [variant === "chess960" && '[Variant "Chess960"]', !isUsual && `[FEN "${start}"]`];
  return [...tags, ...moves].filter(Boolean).join(" ");
}
