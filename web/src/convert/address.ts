import type { Diagram, Fill } from "../api/schema";
import { FILL_COLOURS } from "../board/squares";
import type { AddressChanges } from "../common/location";
import { extrasOf, type Source } from "./sources";

export const EMPTY = "8/8/8/8/8/8/8/8";

export function sourceIn(address: URLSearchParams): Source {
  const [fill, qr] = [address.get("fill") ?? "", address.get("qr") ?? ""];
  return {
    board: address.get("board") ?? EMPTY,
    ...(Object.hasOwn(FILL_COLOURS, fill) && { fill: fill as Fill, qr: /^[\da-f]{4}$/.test(qr) ? qr : null }),
  };
}

/** The shortest text that has all of a board but its fill and QR cells. */
export const plainTextOf = ({ fen, pieces, ppn }: Diagram): string => fen ?? (pieces || (ppn ?? ""));

/** A LEFEN cannot hold an unknown square or a side to move. The fill and the QR cells then go beside the board. */
export function addressOf(diagram: Diagram): AddressChanges {
  const { fill, qr, lefen } = diagram;
  if (fill && lefen && !extrasOf(diagram).fields) return { board: lefen, fill: "", qr: "" };
  const board = plainTextOf(diagram);
  return { board: board === EMPTY ? "" : board, fill: fill ?? "", qr: qr ?? "" };
}
