import { useEffect, useRef, type RefObject } from "react";

export const DRAG_DISTANCE = 6;

export interface Gestures {
  onTap: (square: string) => void;
  /** A symbol of the palette was tapped or dragged. */
  onPick?: (symbol: string) => void;
  /** `from` is undefined for the palette, and `to` is undefined for a drop outside the board. */
  onDrop: (symbol: string, from: string | undefined, to: string | undefined) => void;
  /** If set, every drag from one square to another calls this instead of `onDrop`. */
  onStroke?: (from: string, to: string) => void;
}

const squareOf = (element: Element): string | undefined =>
  element.closest<HTMLElement>("[data-square]")?.dataset.square;

/**
 * Reports taps on squares, and where dragged pieces are let go. The board library draws the drag, but
 * detects both from its last rendered frame, which is out of date after a quick tap or flick.
 */
export function useGestures(root: RefObject<HTMLElement | null>, gestures: Gestures): void {
  const latest = useRef(gestures);
  useEffect(() => {
    latest.current = gestures;
  });
  useEffect(() => {
    let pressed: { symbol?: string; from?: string; x: number; y: number } | undefined;
    const press = ({ target, button, clientX: x, clientY: y }: PointerEvent): void => {
      const isOurs = target instanceof Element && button === 0 && root.current?.contains(target);
      pressed = isOurs
        ? { symbol: target.closest<HTMLElement>("[data-piece]")?.dataset.piece, from: squareOf(target), x, y }
        : undefined;
    };
    const release = ({ clientX: x, clientY: y }: PointerEvent): void => {
      if (!pressed) return;
      const { symbol, from } = pressed;
      const moved = Math.hypot(x - pressed.x, y - pressed.y) > DRAG_DISTANCE;
      const to = document.elementsFromPoint(x, y).map(squareOf).find(Boolean);
      pressed = undefined;
      if (symbol && !from) latest.current.onPick?.(symbol);
      if (latest.current.onStroke && from && to && to !== from) latest.current.onStroke(from, to);
      else if (symbol && moved && !latest.current.onStroke) latest.current.onDrop(symbol, from, to);
      else if (from && (!moved || to === from)) latest.current.onTap(from);
    };
    const listening = new AbortController();
    const options = { capture: true, signal: listening.signal };
    addEventListener("pointerdown", press, options);
    addEventListener("pointerup", release, options);
    addEventListener("keydown", ({ key }) => (pressed = key === "Escape" ? undefined : pressed), options);
    return () => listening.abort();
  }, [root]);
}
