import {
  useId,
  useMemo,
  useRef,
  useState,
  type KeyboardEvent,
  type MouseEvent,
  type ReactElement,
} from "react";
import { Chessboard } from "react-chessboard";
import { ArrowLayer } from "../../board/ArrowLayer";
import { BOARD_OPTIONS, cursorAfter, piecesOn, useNoTabStops } from "../../board/chessboard";
import { squareClass } from "../../board/squareClass";
import { nameOf, parseBoard, type Squares } from "../../board/squares";
import { useGestures } from "../../board/useGestures";
import { PromotionChoice } from "./PromotionChoice";
import type { Explorer } from "./useExplorer";
import { useMoveInput } from "./useMoveInput";

/** A click must not give the board the focus, since the arrow keys would then stop going back and forward. */
function dropFocus(event: MouseEvent): void {
  event.preventDefault();
  if (document.activeElement instanceof HTMLElement) document.activeElement.blur();
}

interface Props {
  explorer: Explorer;
  /** These are shown until the line has come. */
  drawn: Squares;
}

/** A board on which only legal moves can be made: by dragging, with two taps, or with the keyboard. */
export function PlayBoard({ explorer: { line, side, pointed }, drawn }: Props): ReactElement {
  const { fen, move, check } = line.positions[line.ply] ?? {};
  const squares = useMemo(() => (fen ? parseBoard(fen) : drawn), [fen, drawn]);
  const position = useMemo(() => piecesOn(squares, "-"), [squares]);
  const { held, targets, promotions, hold, tap, drop } = useMoveInput(line);
  const [cursor, setCursor] = useState("e2");
  const board = useRef<HTMLDivElement>(null);
  const isPressed = useRef(false);
  const helpId = useId();
  useNoTabStops(board);
  useGestures(board, {
    onTap: (square) => {
      isPressed.current = false;
      tap(square);
    },
    onDrop: (_symbol, from, to) => {
      isPressed.current = false;
      if (from && to && from !== to) drop(from, to);
      else hold(to);
    },
  });

  const onKeyDown = (event: KeyboardEvent): void => {
    if (event.ctrlKey || event.metaKey || event.altKey) return;
    const next = cursorAfter(event.key, cursor, side);
    if (next) setCursor(next);
    else if (event.key === "Enter" || event.key === " ") tap(cursor);
    else if (event.key === "Escape") hold(undefined);
    else return;
    event.preventDefault();
  };

  const classOf = (square: string): string =>
    [
      squareClass(square, "-", {}),
      (square === move?.from || square === move?.to) && "last",
      square === check && "check",
      square === cursor && "cursor",
      square === held && "held",
      targets.includes(square) && (square in position ? "target taken" : "target"),
    ]
      .filter(Boolean)
      .join(" ");

  const { from, to } = pointed?.move ?? {};
  return (
    <div className="editor playing">
      <div
        ref={board}
        className="editor-board"
        role="application"
        aria-label="Board"
        aria-describedby={helpId}
        tabIndex={0}
        onKeyDown={onKeyDown}
        onMouseDown={dropFocus}
        onPointerDownCapture={() => (isPressed.current = true)}
      >
        <div aria-hidden="true">
          <Chessboard
            options={{
              ...BOARD_OPTIONS,
              id: "explorer",
              position,
              boardOrientation: side,
              onPieceDrag: ({ square }) => {
                // The library may report a quick drag after it has ended.
                if (isPressed.current) hold(square ?? undefined);
              },
              squareRenderer: ({ square, children }) => <div className={classOf(square)}>{children}</div>,
            }}
          />
        </div>
        {from && to && <ArrowLayer arrows={[{ from, to, color: "blue" }]} side={side} />}
      </div>
      {promotions.length > 0 && (
        <PromotionChoice choices={promotions} onChoose={line.play} onCancel={() => hold(undefined)} />
      )}
      <p id={helpId} className="keys quiet">
        Arrow keys choose a square. Enter picks up a piece, and puts it down.
      </p>
      <p className="unseen" aria-live="polite">
        {cursor}: {nameOf(squares[cursor] ?? "-")}
        {cursor === held && ", picked up"}
      </p>
    </div>
  );
}
