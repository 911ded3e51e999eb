import { useEffect, useRef, type ReactElement } from "react";
import type { Side } from "../api/schema";
import type { Arrow } from "../board/ArrowLayer";
import { BoardEditor } from "../board/BoardEditor";
import { EditorTools } from "../board/EditorTools";
import { PIECES, withPieceMoved } from "../board/squares";
import type { Change } from "./address";
import { castlingOf, drawnMoveOf, textOf } from "./story/drawnMove";
import type { Pattern } from "./usePattern";

const START = "rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w";

interface Props {
  pattern: Pattern;
  moveText: string;
  side: Side;
  isDrawing: boolean;
  onDrawn: () => void;
  onChange: Change;
  onUndo?: () => void;
}

export function PatternBoard({
  pattern,
  moveText,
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
  // The pattern is the position after the move, so a piece at the arrow's tail moves to its head.
  const draw = (arrow: Arrow): void => {
    const isPiece = (square?: string): square is string => PIECES.includes(squares[square ?? ""] ?? "");
    const { from } = arrow;
    const castling =
      from && squares[from] === (from === "e1" ? "K" : "k") ? castlingOf(from, arrow.to) : undefined;
    const to = castling?.king ?? arrow.to;
    const moves = isPiece(from);
    const symbol = moves ? squares[from] : isPiece(to) ? squares[to] : undefined;
    const captures = !castling && ((move?.captures ?? false) || (moves && isPiece(to)));
    const blank = pattern.isWhole ? "-" : "?";
    let after = moves ? withPieceMoved(squares, from, to, blank) : squares;
    if (castling && isPiece(castling.corner))
      after = withPieceMoved(after, castling.corner, castling.rook, blank);
    onChange({
      move: textOf({ mark: "", ...move, piece: symbol?.toUpperCase(), from, to, captures }),
      // List the piece first: the ranking of near misses assumes that the first piece has just moved.
      ...(symbol && { pattern: pattern.textFor({ [to]: symbol, ...after }) }),
    });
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
        onClear={() => onChange({ pattern: "", move: "" })}
      >
        <button
          type="button"
          title="The starting position"
          onClick={() => onChange({ pattern: START, move: "" })}
        >
          Start
        </button>
      </EditorTools>
    </div>
  );
}
