import { useEffect, useRef, type ReactElement } from "react";
import type { Side } from "../api/schema";
import type { Arrow } from "../board/ArrowLayer";
import { BoardEditor } from "../board/BoardEditor";
import { EditorTools } from "../board/EditorTools";
import { withSymbol, type Squares } from "../board/squares";
import type { Change } from "./address";
import { isExact, TO_EXPLORER } from "./explorer/address";
import { arrowChanges } from "./story/arrows";
import { newBoardConditions } from "./story/boardConditions";
import { drawnMoveOf } from "./story/drawnMove";
import type { Pattern } from "./usePattern";

const START = "rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w";

interface Props {
  pattern: Pattern;
  moveText: string;
  conditions: string[];
  side: Side;
  isDrawing: boolean;
  canExplore: boolean;
  onDrawn: () => void;
  onChange: Change;
  onUndo?: () => void;
}

export function PatternBoard({
  pattern,
  moveText,
  conditions,
  side,
  isDrawing,
  canExplore,
  onDrawn,
  onChange,
  onUndo,
}: Props): ReactElement {
  const root = useRef<HTMLDivElement>(null);
  useEffect(() => {
    if (isDrawing) root.current?.querySelector(".editor-board")?.scrollIntoView({ block: "nearest" });
  }, [isDrawing]);

  const { squares } = pattern;
  const move = drawnMoveOf(moveText);
  const draw = (arrow: Arrow): void => {
    onChange(arrowChanges({ pattern, moveText, conditions }, arrow));
    onDrawn();
  };

  // A piece that moves on a whole board leaves an empty square, so that the board stays whole.
  const edit = (drawn: Squares, movedFrom?: string): void => {
    const next = movedFrom && pattern.isWhole ? withSymbol(drawn, movedFrom, "-") : drawn;
    onChange({ pattern: pattern.textFor(next), edit: isExact(next) ? "1" : "" });
  };

  return (
    <div className="stack find-board" ref={root}>
      <BoardEditor
        squares={squares}
        blank="?"
        side={side}
        arrow={move?.to ? { from: move.from, to: move.to } : undefined}
        onArrow={isDrawing ? draw : undefined}
        onChange={edit}
      />
      <EditorTools
        side={side}
        onSide={(next) => onChange({ side: next === "black" ? next : "" })}
        onUndo={onUndo}
        onClear={() => onChange({ pattern: "", move: "", ...newBoardConditions(conditions) })}
      >
        <button
          type="button"
          title="Explore openings from the starting position"
          onClick={() =>
            onChange({ ...TO_EXPLORER, pattern: START, ahead: "", ...newBoardConditions(conditions) })
          }
        >
          Start
        </button>
        {canExplore && (
          <button type="button" title="Play moves from this board" onClick={() => onChange(TO_EXPLORER)}>
            Explore
          </button>
        )}
      </EditorTools>
    </div>
  );
}
