import { skipToken, useQuery } from "@tanstack/react-query";
import { useRef, useState } from "react";
import { api } from "../api/client";
import { hasStatus } from "../api/errors";
import { pause, useLatest } from "../api/queries";
import type { Side } from "../api/schema";
import { toPpn, type Squares } from "../board/squares";

interface Sketch {
  /** In the order in which they were placed or listed. */
  squares: Squares;
  zones: string[];
  turn?: Side | null;
}

export interface Pattern extends Sketch {
  isWhole: boolean;
  error?: string;
  /** Returns the text for a board that the user has drawn, and shows that board at once. */
  textFor: (squares: Squares) => string;
}

const LONGEST_LIST = 16;
const NOTHING: Sketch = { squares: {}, zones: [] };

async function read(text: string, signal: AbortSignal): Promise<Sketch> {
  if (!text.trim()) return NOTHING;
  try {
    const { squares, zones, turn } = await api.convert({ board: text }, signal);
    const listed = Object.entries(squares).sort(([a], [b]) => text.indexOf(a) - text.indexOf(b));
    return { squares: Object.fromEntries(listed), zones, turn };
  } catch (error) {
    if (!hasStatus(error, 400)) throw error;
    // The text may be a move such as Nxf7+, which a search accepts although it is not a board.
    await api.search({ pattern: text, count: true }, signal);
    return NOTHING;
  }
}

/** Returns the board that a pattern's text describes. The server does the parsing. */
export function usePattern(text: string): Pattern {
  const [drawn, setDrawn] = useState<Sketch & { text: string }>();
  const isDrawn = drawn?.text === text;
  const { data, error, isLoading } = useLatest(
    useQuery({
      queryKey: ["pattern", isDrawn ? null : text],
      queryFn: isDrawn ? skipToken : ({ signal }) => pause(80, signal).then(() => read(text, signal)),
      // Sharing would keep the old object if only the order of the squares has changed.
      structuralSharing: false,
    }),
  );
  // While the text is being read, or is invalid, the board stays as it was.
  const shown = useRef(NOTHING);
  if (isDrawn) shown.current = drawn;
  else if (!isLoading && !error && data) shown.current = data;
  const { squares, zones, turn } = shown.current;

  const textFor = (next: Squares): string => {
    const terms = Object.entries(next).map(([square, symbol]) => symbol + square);
    const written =
      terms.length > LONGEST_LIST && zones.length === 0 ? toPpn(next) : [...terms, ...zones].join(" ");
    setDrawn({ text: written, squares: next, zones });
    return written;
  };
  const isWhole = Object.keys(squares).length === 64;
  return { squares, zones, turn, isWhole, error: error?.message, textFor };
}
