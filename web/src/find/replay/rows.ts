// Lays a tree out as a flat list of rows, in the order of a printed game.
import { branchesOf, commentOf, isByBlack, nextInLine, type Position } from "./tree";

export interface Row {
  /** Zero for the main line, whose rows have at most one move of each side. */
  depth: number;
  /** Whether a variation begins with this row. Otherwise its line goes on from an earlier row. */
  isOpening: boolean;
  positions: Position[];
}

/** The variations that are printed after a move: its alternatives, and those that follow the game's end. */
function variationsAfter(position: Position): Position[] {
  const { parent } = position;
  return [
    ...(parent && nextInLine(parent) === position ? branchesOf(parent) : []),
    ...(nextInLine(position) ? [] : position.children),
  ];
}

const endsRow = (position: Position): boolean =>
  variationsAfter(position).length > 0 ||
  (position.isPlayed && (!position.move || isByBlack(position) || commentOf(position) !== ""));

/** The first row has only the start. */
export function rowsOf(start: Position): Row[] {
  const rows: Row[] = [];
  const waiting = [{ first: start, depth: 0, isOpening: false }];
  for (let line = waiting.pop(); line; line = waiting.pop()) {
    const { first, depth, isOpening } = line;
    const positions = [first];
    let last = first;
    let next = nextInLine(last);
    for (; next && !endsRow(last); next = nextInLine(last)) positions.push((last = next));
    rows.push({ depth, isOpening, positions });
    if (next) waiting.push({ first: next, depth, isOpening: false });
    for (const branch of variationsAfter(last).reverse())
      waiting.push({ first: branch, depth: depth + 1, isOpening: true });
  }
  return rows;
}
