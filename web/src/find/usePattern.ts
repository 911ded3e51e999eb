import { useCallback, useRef, useState } from "react";
import { api } from "../api/client";
import { toPpn, type Squares } from "../board/squares";
import { useAnswer } from "../common/useAnswer";

interface Sketch {
  squares: Squares;
  zones: string[];
}

export interface Pattern extends Sketch {
  error?: string;
  /** Gives the text for a board that the user has drawn, and shows that board at once. */
  textFor: (squares: Squares) => string;
}

const LONGEST_LIST = 16;
const NOTHING: Sketch = { squares: {}, zones: [] };

/** The board that a pattern's text stands for. Only the server reads notations. */
export function usePattern(text: string): Pattern {
  const [drawn, setDrawn] = useState<Sketch & { text: string }>();
  const isDrawn = drawn?.text === text;
  const read = useAnswer<Sketch>(
    useCallback(
      (signal) => (text.trim() ? api.convert({ board: text }, signal) : Promise.resolve(NOTHING)),
      [text],
    ),
    80,
  );
  // While a text is being read, or cannot be, the board stays as it was.
  const shown = useRef(NOTHING);
  if (isDrawn) shown.current = drawn;
  else if (!read.loading && !read.error && read.value) shown.current = read.value;
  const { squares, zones } = shown.current;

  const textFor = (next: Squares): string => {
    const terms = Object.entries(next).map(([square, symbol]) => symbol + square);
    const written =
      terms.length > LONGEST_LIST && zones.length === 0 ? toPpn(next) : [...terms, ...zones].join(" ");
    setDrawn({ text: written, squares: next, zones });
    return written;
  };
  return { squares, zones, error: isDrawn ? undefined : read.error, textFor };
}
