// A game as a tree of positions. Variations can be 1,000 deep, so nothing that walks it recurses.
import type { Move, Replay } from "../../api/schema";
import type { Arrow } from "../../board/ArrowLayer";

type Annotation = Pick<Move, "comment" | "arrows" | "circles"> & { marks?: string[] };

export interface Position {
  /** The start has neither a move nor a parent. */
  move?: Move;
  parent?: Position;
  /** The positions after each move that follows. The first continues the line; see `nextInLine`. */
  children: Position[];
  ply: number;
  fen: string;
  isPlayed: boolean;
  /** One for each line that has the move. */
  annotations: Annotation[];
  /** The comment before the move, if a variation begins with it. */
  introduction?: string;
}

/** A move without its number and its check: "Nxf7" for "12.Nxf7+". */
export const bare = (move: string): string => move.replace(/^\d+\.+|[+#!?]+$/g, "");

export const childBy = ({ children }: Position, san: string): Position | undefined =>
  children.find(({ move }) => move && bare(move.san) === bare(san));

/** Adds a line after `start`, and returns its positions from `start` on. It shares the moves that the tree has. */
function addLine(start: Position, moves: Move[], isPlayed: boolean, comment: string | null): Position[] {
  const line = [start];
  let parent = start;
  let introduction = comment ?? undefined;
  for (const move of moves) {
    let child = parent.children.find((each) => each.move?.san === move.san);
    if (!child) {
      const { ply, fen } = move;
      child = { move, parent, children: [], ply, fen, isPlayed, annotations: [], introduction };
      parent.children.push(child);
      introduction = undefined;
    }
    child.annotations.push(move);
    line.push(child);
    parent = child;
  }
  if (introduction) line[1]?.annotations.push({ comment: introduction });
  return line;
}

/** Returns the start. Lines that begin with the same moves are joined, so each path has one position. */
export function treeOf(game: Replay): Position {
  const start: Position = { children: [], ply: 0, fen: game.start_fen, isPlayed: true, annotations: [game] };
  const mainLine = addLine(start, game.moves, true, null);
  const lines: Position[][] = [];
  for (const { parent, comment, moves } of game.variations) {
    const line = (parent === null ? mainLine : lines[parent]) ?? [];
    const branch = line[(moves[0]?.ply ?? 0) - 1 - (line[0]?.ply ?? 0)];
    lines.push(branch ? addLine(branch, moves, false, comment) : []);
  }
  return start;
}

/** A variation that follows the game's last move does not continue the main line. */
export const nextInLine = ({ children: [first], isPlayed }: Position): Position | undefined =>
  first?.isPlayed === isPlayed ? first : undefined;

/** The positions that begin a variation from here. */
export const branchesOf = (position: Position): Position[] =>
  position.children.slice(nextInLine(position) ? 1 : 0);

/** The nearest position that passes the test, from this one backwards. It is the start if none does. */
export function backTo(position: Position, test: (earlier: Position) => boolean): Position {
  let at = position;
  while (at.parent && !test(at)) at = at.parent;
  return at;
}

/** Every position from the start to this one. */
export function pathTo(position: Position): Position[] {
  const path = [position];
  for (let at = position.parent; at; at = at.parent) path.push(at);
  return path.reverse();
}

export const isByBlack = ({ move }: Position): boolean => move?.number.endsWith("...") ?? false;

export const commentOf = ({ annotations }: Position): string =>
  [...new Set(annotations.flatMap(({ comment }) => comment ?? []))].join("\n");

export const marksOf = ({ annotations }: Position): string[] => [
  ...new Set(annotations.flatMap(({ marks = [] }) => marks)),
];

export const drawingOf = ({ annotations }: Position): Arrow[] =>
  annotations.flatMap(({ arrows = [], circles = [] }) => [
    ...circles.map(({ square, color }) => ({ to: square, color })),
    ...arrows,
  ]);
