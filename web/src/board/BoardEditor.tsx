import {
  useId,
  useLayoutEffect,
  useMemo,
  useRef,
  useState,
  type KeyboardEvent,
  type ReactElement,
} from "react";
import { Chessboard, ChessboardProvider, SparePiece, type ChessboardOptions } from "react-chessboard";
import type { Side } from "../api/schema";
import { capitalised } from "../common/words";
import { ArrowLayer, type Arrow } from "./ArrowLayer";
import { squareClass } from "./squareClass";
import {
  nameOf,
  PIECES,
  squaresFrom,
  withPieceMoved,
  withSymbol,
  type Background,
  type Squares,
} from "./squares";
import { Mark } from "./symbols";
import { DRAG_DISTANCE, useGestures } from "./useGestures";

const VAGUE = ["O", "o", "0", "-", "?"];
const PALETTE = [...PIECES, ...VAGUE];
const CAPTIONS: Record<string, string> = {
  O: "Any white",
  o: "Any black",
  "0": "Any piece",
  "-": "Empty",
  "?": "Unknown",
};
const STEPS: Record<string, number> = { ArrowLeft: -1, ArrowRight: 1, ArrowUp: -8, ArrowDown: 8 };
const NO_COLOUR = { backgroundColor: "transparent" };
const COORDINATES = { color: "#4a3b2a", zIndex: 1, fontWeight: 600, pointerEvents: "none" } as const;

/**
 * A drawing for every symbol, made on demand. A square can hold any choice, such as [QR], and
 * react-chessboard still asks for a symbol's drawing while it removes it.
 */
const FIGURES = new Proxy<Record<string, () => ReactElement>>(
  {},
  {
    get: (known, symbol: string) =>
      (known[symbol] ??= () => (
        <svg viewBox="0 0 45 45">
          <Mark symbol={symbol} />
        </svg>
      )),
  },
);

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

  // react-chessboard makes every piece an unnamed tab stop. The board and the palette handle keys themselves.
  useLayoutEffect(() => {
    const container = root.current;
    if (!container) return;
    const strip = (): void => {
      for (const piece of container.querySelectorAll("[aria-roledescription=draggable]"))
        piece.removeAttribute("tabindex");
    };
    const observer = new MutationObserver(strip);
    observer.observe(container, { childList: true, subtree: true });
    strip();
    return () => observer.disconnect();
  }, []);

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
    const order = squaresFrom(side);
    const step = STEPS[event.key];
    if (step) {
      const next = order[order.indexOf(cursor) + step];
      if (next && (Math.abs(step) === 8 || next[1] === cursor[1])) setCursor(next);
    } else if (PALETTE.includes(event.key)) put(cursor, event.key);
    else if (event.key === "Delete" || event.key === "Backspace") put(cursor, blank);
    else if (event.key === "Enter" || event.key === " ") tap(cursor);
    else if (event.key === "Escape") setLifted(undefined);
    else return;
    event.preventDefault();
  };

  const position = useMemo(
    () =>
      Object.fromEntries(
        Object.entries(squares)
          .filter(([, symbol]) => symbol !== blank)
          .map(([square, symbol]) => [square, { pieceType: symbol }]),
      ),
    [squares, blank],
  );

  const options: ChessboardOptions = {
    id: "editor",
    position,
    pieces: FIGURES,
    boardOrientation: side,
    showAnimations: false,
    allowDrawingArrows: false,
    allowDragging: !onArrow,
    dragActivationDistance: DRAG_DISTANCE,
    darkSquareStyle: NO_COLOUR,
    lightSquareStyle: NO_COLOUR,
    darkSquareNotationStyle: COORDINATES,
    lightSquareNotationStyle: COORDINATES,
    alphaNotationStyle: { fontSize: 11, right: 3, bottom: 0 },
    numericNotationStyle: { fontSize: 11, top: 0 },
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
