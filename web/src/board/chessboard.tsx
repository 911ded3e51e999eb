// What the editor and the explorer both ask of react-chessboard.
import { useLayoutEffect, type ReactElement, type RefObject } from "react";
import type { ChessboardOptions, PositionDataType } from "react-chessboard";
import type { Side } from "../api/schema";
import { squaresFrom, type Squares } from "./squares";
import { Mark } from "./symbols";
import { DRAG_DISTANCE } from "./useGestures";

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

export const BOARD_OPTIONS: ChessboardOptions = {
  pieces: FIGURES,
  showAnimations: false,
  allowDrawingArrows: false,
  dragActivationDistance: DRAG_DISTANCE,
  darkSquareStyle: NO_COLOUR,
  lightSquareStyle: NO_COLOUR,
  darkSquareNotationStyle: COORDINATES,
  lightSquareNotationStyle: COORDINATES,
  alphaNotationStyle: { fontSize: 11, right: 3, bottom: 0 },
  numericNotationStyle: { fontSize: 11, top: 0 },
};

/** Nothing is drawn for the symbol `blank`. */
export const piecesOn = (squares: Squares, blank: string): PositionDataType =>
  Object.fromEntries(
    Object.entries(squares)
      .filter(([, symbol]) => symbol !== blank)
      .map(([square, symbol]) => [square, { pieceType: symbol }]),
  );

/** The square to which an arrow key takes the keyboard's cursor. It is undefined for any other key. */
export function cursorAfter(key: string, cursor: string, side: Side): string | undefined {
  const step = STEPS[key];
  if (!step) return undefined;
  const order = squaresFrom(side);
  const next = order[order.indexOf(cursor) + step];
  return next && (Math.abs(step) === 8 || next[1] === cursor[1]) ? next : cursor;
}

/** react-chessboard makes every piece an unnamed tab stop. The boards and the palette handle keys themselves. */
export function useNoTabStops(root: RefObject<HTMLElement | null>): void {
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
  }, [root]);
}
