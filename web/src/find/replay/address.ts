// How the address names places in a game. `ply` and `line` are the hit's, as the API gives them, and `next` is the
// move that its variation goes on with. `at` and `at_line` say in the same way where the user has gone since.
import type { Hit } from "../../api/schema";
import type { AddressChanges } from "../../common/location";
import { NO_REPLAY } from "../address";
import type { Place } from "./steps";
import { bare, childBy, nextInLine, pathTo, type Position } from "./tree";

export const replayOf = ({ id, ply, line, next_move: next }: Hit): AddressChanges => ({
  ...NO_REPLAY,
  game: id,
  ply: String(ply),
  ...(line && { line: line.map(bare).join(" "), next: bare(next ?? "") }),
});

/** If the game no longer has all these moves, this is the last position that it has. */
function positionAt(start: Position, ply: string | null, line: string | null): Position {
  const moves = line?.split(" ").filter(Boolean) ?? [];
  const branch = (Number(ply) || 0) - moves.length;
  let at = start;
  for (let next = nextInLine(at); next && at.ply < branch; next = nextInLine(at)) at = next;
  for (const san of moves) {
    const child = childBy(at, san);
    if (!child) break;
    at = child;
  }
  return at;
}

export const hitIn = (start: Position, parameters: URLSearchParams): Position =>
  positionAt(start, parameters.get("ply"), parameters.get("line"));

export function placeIn(start: Position, parameters: URLSearchParams): Place {
  if (parameters.has("at"))
    return { current: positionAt(start, parameters.get("at"), parameters.get("at_line")) };
  const current = hitIn(start, parameters);
  return { current, ahead: childBy(current, parameters.get("next") ?? "") };
}

/** The moves from where a position's variation leaves the main line. There are none in the main line. */
export const lineTo = (position: Position): string[] =>
  pathTo(position).flatMap(({ move, isPlayed }) => (move && !isPlayed ? bare(move.san) : []));

export const addressOf = (current: Position, hit: Position): AddressChanges =>
  current === hit ? { at: "", at_line: "" } : { at: String(current.ply), at_line: lineTo(current).join(" ") };
