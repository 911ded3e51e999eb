// How the address holds the explorer. `pattern` is the line up to the board, and `ahead` has the moves that Forward
// plays. `edit` keeps a whole board in the editor.
import type { ExploredPosition, Side } from "../../api/schema";
import { PIECES, type Squares } from "../../board/squares";
import type { AddressChanges } from "../../common/location";
import type { Pattern } from "../usePattern";

export const isExact = (squares: Squares): boolean =>
  Object.values(squares).filter((symbol) => symbol === "-" || PIECES.includes(symbol)).length === 64;

export const isUsualStart = (fen: string): boolean =>
  fen === "rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq - 0 1";

/** Whether moves could be played on the board. */
export const isExplorable = ({ squares, zones }: Pattern): boolean => isExact(squares) && zones.length === 0;

/** A drawn move belongs to a pattern, so it keeps the editor too. */
export const asksForEditor = (parameters: URLSearchParams): boolean =>
  !parameters.get("pattern") || ["edit", "move", "pieces_only"].some((name) => parameters.has(name));

export const TO_EXPLORER: AddressChanges = { edit: "", move: "", pieces_only: "" };

export function addressAt(positions: ExploredPosition[], ply: number): { pattern: string; ahead: string } {
  const ahead = positions.slice(ply + 1).flatMap(({ move }) => move ?? []);
  return {
    pattern: positions[ply]?.pattern ?? "",
    // The first move's number says whose it is, which a board alone may not.
    ahead: (ahead[0]?.number ?? "") + ahead.map(({ san }) => san).join(" "),
  };
}

/** Adds what another board outdates. */
export function withLineDropped(changes: AddressChanges, address: URLSearchParams): AddressChanges {
  const { pattern } = changes;
  if (pattern === "") return { ahead: "", edit: "", ...changes };
  return pattern !== undefined && pattern !== address.get("pattern") ? { ahead: "", ...changes } : changes;
}

/** A repertoire is seen from its player's side, until the user turns the board. */
export const usualSide = (parameters: URLSearchParams): Side =>
  parameters.get("color") === "black" ? "black" : "white";
