import { useState } from "react";
import type { ExploredPosition, Side } from "../../api/schema";
import { otherSide } from "../../board/squares";
import type { Change } from "../address";
import { nearSide } from "../request";
import type { Pattern } from "../usePattern";
import type { Reading } from "../words/useReading";
import { asksForEditor, isExplorable, isUsualStart, usualSide } from "./address";
import { useLine, type Line } from "./useLine";

export interface Explorer {
  line: Line;
  side: Side;
  /** Whether moves led to the board, and whether the line begins as games do. Both are assumed until it has come. */
  hasMoves: boolean;
  isOpening: boolean;
  turnBoard: () => void;
  /** The legal move that the user points at in the table. */
  pointed?: ExploredPosition;
  point: (next?: ExploredPosition) => void;
}

interface Context {
  pattern: Pattern;
  reading?: Reading;
  isDrawing: boolean;
  onChange: Change;
  /** Puts another board in place of all that the search says about the position. */
  onBoard: Change;
}

/** Returns nothing while the board is a pattern to edit. */
export function useExplorer(
  parameters: URLSearchParams,
  { pattern, reading, isDrawing, onChange, onBoard }: Context,
): Explorer | undefined {
  const isWanted = isExplorable(pattern) && !isDrawing && !asksForEditor(parameters);
  const board = isWanted ? (parameters.get("pattern") ?? "") : undefined;
  const typed = reading?.understood.is_notation && reading.given.pattern ? reading.words : undefined;
  const line = useLine({ board, ahead: parameters.get("ahead") ?? "", typed }, onBoard);
  const [pointed, point] = useState<ExploredPosition>();
  if (!isWanted || line.isRejected) return undefined;

  const usual = usualSide(parameters);
  const side = parameters.has("side") ? nearSide(parameters) : usual;
  const [first] = line.positions;
  return {
    line,
    side,
    hasMoves: !first || line.ply > 0,
    isOpening: !first || isUsualStart(first.fen),
    turnBoard: () => onChange({ side: side === usual ? otherSide(side) : "" }),
    pointed: line.legal?.find((next) => next.pattern === pointed?.pattern),
    point,
  };
}
