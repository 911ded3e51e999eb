import { api } from "../api/client";
import { hasStatus } from "../api/errors";
import type { Diagram } from "../api/schema";
import {
  ALL_SQUARES,
  CENTRE,
  differingSquares,
  PIECES,
  toPpn,
  withSymbol,
  type Background,
  type Squares,
} from "../board/squares";

export type Notation = "fen" | "lefen" | "leon" | "ppn" | "pieces";

/** The parts of a position other than its squares. Editing the squares keeps them. */
export interface Extras {
  zones?: string[];
  /** A FEN's fields after the board. */
  fields?: string;
}

/** The user's last input: the text of one field, or drawn squares. */
export interface Source extends Background, Extras {
  board: string;
  field?: Notation;
  drawn?: Squares;
}

export const extrasOf = ({ zones, fen }: Diagram): Extras => ({
  zones,
  fields: fen?.split(" ").slice(1).join(" "),
});

/** The texts to try for a source. If there are two, the second leaves out some FEN fields. */
function textsOf({ board, drawn, zones = [], fields }: Source): string[] {
  if (!drawn) return [board];
  if (zones.length > 0)
    return [[...Object.entries(drawn).map(([square, symbol]) => symbol + square), ...zones].join(" ")];
  if (!fields || !ALL_SQUARES.every((square) => ["-", ...PIECES].includes(drawn[square] ?? "?")))
    return [toPpn(drawn)];
  const fen = toPpn(drawn).replace(/-+/g, (run) => String(run.length));
  // An edit may have ended a right to castle or to take en passant.
  return [`${fen} ${fields}`, `${fen} ${fields.charAt(0)}`];
}

/** Converts a source to every notation. A text with no fill of its own gets the source's fill and QR cells. */
export async function convert(source: Source, signal: AbortSignal): Promise<Diagram> {
  const { fill, qr } = source;
  const [fullest = "", plainer] = textsOf(source);
  const read = async (board: string): Promise<Diagram> => {
    const diagram = await api.convert({ board }, signal);
    return diagram.fill || !fill ? diagram : api.convert({ board, fill, qr }, signal);
  };
  return read(fullest).catch((error: unknown) => {
    if (plainer === undefined || !hasStatus(error, 400)) throw error;
    return read(plainer);
  });
}

/** Keeps a tile's four centre squares the same. Dragging a piece from the centre copies it. */
export function withWholeCentre(former: Squares, next: Squares, movedFrom?: string): Squares {
  const kept =
    movedFrom && CENTRE.includes(movedFrom) ? withSymbol(next, movedFrom, former[movedFrom] ?? "?") : next;
  const changed = differingSquares(former, kept).find((square) => CENTRE.includes(square));
  return changed
    ? CENTRE.reduce((board, square) => withSymbol(board, square, kept[changed] ?? "?"), kept)
    : kept;
}
