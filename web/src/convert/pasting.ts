import { hasPgnTags, isMoves, oneLine, slashesIn } from "../common/pastedText";
import type { Notation } from "./sources";

const SLASHES: Record<Notation, number> = { fen: 7, lefen: 9, leon: 6, ppn: 7, pieces: 0 };

/** A term of a piece list. `Rb5` and `bf1` are left out: they could be part of a rank or of the QR cells. */
const isTerm = (word: string): boolean =>
  /^!?([KQRBNPOkqrbnpo0-]|\[\S+\])([a-h][1-8]|@\S+)$/.test(word) &&
  !/^([KQRBNPkqrbnp1-8]+|[\da-f]+)$/.test(word);

/**
 * Whether a paste is a board of its own, which replaces the whole field wherever the caret is. Otherwise it is a
 * part of the field's notation. `kept` is what the field holds outside the selection.
 */
export function isWholeNotation(pasted: string, field: Notation, kept: string): boolean {
  if (hasPgnTags(pasted) || isMoves(pasted) || /^https?:/.test(pasted)) return true;
  const words = pasted.split(/[\s,]+/);
  const slashes = slashesIn(pasted);
  if (slashes === 0) return field !== "pieces" && words.some(isTerm);
  if (slashes < SLASHES.leon) return false;
  // Ranks that fill the gap exactly are a part, such as the board of a LEFEN.
  return kept === "" || words.length > 1 || slashes + slashesIn(kept) !== SLASHES[field];
}

/** The first board in a text that may hold several: its first game, or its first line if each is a board. */
export function firstBoard(text: string): { board: string; hasMore: boolean } {
  if (hasPgnTags(text)) {
    // The next game begins at the first tag after a line of moves.
    const end = /^[^[\s].*\s*\n(?=\[\w+\s+")/m.exec(text.slice(text.indexOf("[")));
    const game = text.slice(text.indexOf("[")).slice(0, end ? end.index + end[0].length : undefined);
    return { board: game, hasMore: end !== null };
  }
  const [first = "", ...others] = text.split(/[\r\n]+/);
  return slashesIn(first) >= SLASHES.leon && others.length > 0
    ? { board: first.trim(), hasMore: true }
    : { board: isMoves(text) ? text : oneLine(text), hasMore: false };
}
