import { useEffect, useRef, type ReactElement } from "react";
import type { Side } from "../api/schema";
import type { Arrow } from "../board/ArrowLayer";
import { BoardEditor } from "../board/BoardEditor";
import { EditorTools } from "../board/EditorTools";
import type { Change } from "./address";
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

  return (
    <div className="stack find-board" ref={root}>
      <BoardEditor
        squares={squares}
        blank="?"
        side={side}
        arrow={move?.to ? { from: move.from, to: move.to } : undefined}
        onArrow={isDrawing ? draw : undefined}
        onChange={(next) => onChange({ pattern: pattern.textFor(next) })}
      />
      <EditorTools
        side={side}
        onSide={(next) => onChange({ side: next === "black" ? next : "" })}
        onUndo={onUndo}
        onClear={() => onChange({ pattern: "", move: "", ...newBoardConditions(conditions) })}
      >
        <button
          type="button"
          title="The starting position"
          onClick={() => onChange({ pattern: START, move: "", ...newBoardConditions(conditions) })}
        >
          Start
        </button>
      </EditorTools>
    </div>
  );
}
