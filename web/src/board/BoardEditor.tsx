import { useId, useMemo, useRef, useState, type KeyboardEvent, type ReactElement } from "react";
import { Chessboard, ChessboardProvider, SparePiece, type ChessboardOptions } from "react-chessboard";
import type { Side } from "../api/schema";
import { capitalised } from "../common/words";
import { ArrowLayer, type Arrow } from "./ArrowLayer";
import { BOARD_OPTIONS, cursorAfter, piecesOn, useNoTabStops } from "./chessboard";
import { squareClass } from "./squareClass";
import { nameOf, PIECES, withPieceMoved, withSymbol, type Background, type Squares } from "./squares";
import { useGestures } from "./useGestures";

const VAGUE = ["O", "o", "0", "-", "?"];
const PALETTE = [...PIECES, ...VAGUE];
const CAPTIONS: Record<string, string> = {
  O: "Any white",
  o: "Any black",
  "0": "Any piece",
  "-": "Empty",
  "?": "Unknown",
};

interface Props {
  squares: Squares;
  /** What a square goes back to when its piece is taken off. */
  blank: "?" | "-";
  side: Side;
  background?: Background;
  arrow?: Arrow;
  /** While it is set, a drag or two taps draw an arrow, and the pieces stay. */
  onArrow?: (arrow: Arrow) => void;
  /** If the change moved a piece, `movedFrom` is the square it left. */
  onChange: (squares: Squares, movedFrom?: string) => void;
}

/** A board and a palette: drag, or pick a symbol and click, or move with the arrow keys and type. */
export function BoardEditor({
  squares,
  blank,
  side,
  background = {},
  arrow,
  onArrow,
  onChange,
}: Props): ReactElement {
  const [brush, setBrush] = useState("K");
  // Just after a symbol is picked, a tap on a piece replaces it. At other times the tap lifts it.
  const [isJustPicked, setJustPicked] = useState(false);
  const [lifted, setLifted] = useState<{ square: string; forArrow: boolean }>();
  const [cursor, setCursor] = useState("e4");
  const root = useRef<HTMLDivElement>(null);
  const helpId = useId();

  useNoTabStops(root);

  const isPlaced = (square: string): boolean => ![blank, "?"].includes(squares[square] ?? "?");
  const held =
    lifted?.forArrow === Boolean(onArrow) && (lifted.forArrow || isPlaced(lifted.square))
      ? lifted.square
      : undefined;

  const finish = (square: string): void => {
    setCursor(square);
    setLifted(undefined);
    setJustPicked(false);
  };
  const put = (square: string, symbol: string): void => {
    finish(square);
    onChange(withSymbol(squares, square, symbol));
  };
  const move = (from: string, to: string): void => {
    finish(to);
    if (onArrow) onArrow({ from: from === to ? undefined : from, to });
    else if (from === to) onChange(withSymbol(squares, to, blank));
    else onChange(withPieceMoved(squares, from, to, blank), from);
  };
  const pick = (symbol: string): void => {
    setBrush(symbol);
    setJustPicked(true);
    setLifted(undefined);
  };
  const tap = (square: string): void => {
    if (held) move(held, square);
    else if (onArrow || (isPlaced(square) && !isJustPicked))
      setLifted({ square, forArrow: Boolean(onArrow) });
    else put(square, (squares[square] ?? "?") === brush ? blank : brush);
  };

  useGestures(root, {
    onTap: tap,
    onPick: pick,
    onStroke: onArrow && move,
    onDrop: (symbol, from, to) => {
      if (to === from) return;
      if (from) move(from, to ?? from);
      else if (to) put(to, symbol);
    },
  });

  const onKeyDown = (event: KeyboardEvent): void => {
    if (event.ctrlKey || event.metaKey || event.altKey) return;
    const next = cursorAfter(event.key, cursor, side);
    if (next) setCursor(next);
    else if (PALETTE.includes(event.key)) put(cursor, event.key);
    else if (event.key === "Delete" || event.key === "Backspace") put(cursor, blank);
    else if (event.key === "Enter" || event.key === " ") tap(cursor);
    else if (event.key === "Escape") setLifted(undefined);
    else return;
    event.preventDefault();
  };

  const position = useMemo(() => piecesOn(squares, blank), [squares, blank]);

  const options: ChessboardOptions = {
    ...BOARD_OPTIONS,
    id: "editor",
    position,
    boardOrientation: side,
    allowDragging: !onArrow,
    squareRenderer: ({ square, children }) => (
      <div
        className={`${squareClass(square, squares[square], background)}${square === cursor ? " cursor" : ""}${square === held ? " held" : ""}`}
      >
        {children}
      </div>
    ),

    onSquareRightClick: ({ square }) => put(square, blank),
  };

  const swatch = (symbol: string): ReactElement => (
    <button
      key={symbol}
      type="button"
      className="swatch"
      aria-label={capitalised(nameOf(symbol))}
      title={capitalised(nameOf(symbol))}
      aria-pressed={symbol === brush}
      onClick={() => pick(symbol)}
    >
      <span className="figure" aria-hidden="true">
        <SparePiece pieceType={symbol} />
      </span>
      {CAPTIONS[symbol] && <span className="caption">{CAPTIONS[symbol]}</span>}
    </button>
  );

  return (
    <div className={onArrow ? "editor drawing" : "editor"} ref={root}>
      <ChessboardProvider options={options}>
        <div
          className="editor-board"
          role="application"
          aria-label="Board"
          aria-describedby={helpId}
          tabIndex={0}
          onKeyDown={onKeyDown}
        >
          <div aria-hidden="true">
            <Chessboard />
          </div>
          {arrow && !onArrow && <ArrowLayer arrows={[arrow]} side={side} />}
        </div>
        <div className="palette" role="group" aria-label="Palette">
          <div className="pieces">{PIECES.map(swatch)}</div>
          <div className="vague">{VAGUE.map(swatch)}</div>
          {onArrow && (
            <p className="drawing-help" role="status">
              Drag the move, or tap its two squares. If you only know where it landed, tap that square twice.
            </p>
          )}
        </div>
      </ChessboardProvider>
      <p id={helpId} className="keys quiet">
        Arrow keys move. Type a piece’s letter, in capitals for White; - for empty; Delete takes it off.
      </p>
      <p className="unseen" aria-live="polite">
        {cursor}: {nameOf(squares[cursor] ?? "?")}
      </p>
    </div>
  );
}
