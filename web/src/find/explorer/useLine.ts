import { skipToken, useQuery } from "@tanstack/react-query";
import { useState } from "react";
import { api } from "../../api/client";
import { fieldOf } from "../../api/errors";
import { useLatest } from "../../api/queries";
import type { ExploredLine, ExploredPosition } from "../../api/schema";
import type { Change } from "../address";
import { addressAt } from "./address";

export interface Line {
  /** Empty until the first answer. */
  positions: ExploredPosition[];
  ply: number;
  /** The position after each legal move. It is undefined while they are being fetched. */
  legal?: ExploredPosition[];
  /** No move can be played on this board, as in a variant with other rules. */
  isRejected: boolean;
  error?: Error;
  retry: () => void;
  goTo: (ply: number) => void;
  play: (next: ExploredPosition) => void;
}

async function fetchLine(board: string, ahead: string, signal: AbortSignal): Promise<ExploredLine> {
  try {
    return await api.line({ board, ahead }, signal);
  } catch (error) {
    // A link that was cut short still has its board.
    if (fieldOf(error) !== "ahead") throw error;
    return api.line({ board }, signal);
  }
}

async function fetchTypedLine(typed: string, board: string, signal: AbortSignal): Promise<ExploredLine> {
  try {
    return await api.line({ board: typed }, signal);
  } catch (error) {
    // The search box reads more notations than a line does.
    if (fieldOf(error) !== "board") throw error;
    return api.line({ board }, signal);
  }
}

interface Source {
  /** Undefined while there is no explorer. */
  board?: string;
  ahead: string;
  /** The text from which `board` was read, if any. It also has the moves, or the rights to castle. */
  typed?: string;
}

/** The line that leads to `board`. The service knows the rules; this only shows a step before it has answered. */
export function useLine({ board, ahead, typed }: Source, onChange: Change): Line {
  const { data, error, isLoading, retry } = useLatest(
    useQuery({
      queryKey: ["line", board, ahead, typed],
      queryFn: board
        ? ({ signal }) => (typed ? fetchTypedLine(typed, board, signal) : fetchLine(board, ahead, signal))
        : skipToken,
    }),
  );
  const [expected, setExpected] = useState<Pick<ExploredLine, "positions" | "ply">>();
  const isCurrent = !isLoading && !error;
  const isExpected = !isCurrent && expected?.positions[expected.ply]?.pattern === board;
  const { positions = [], ply = 0 } = (isExpected ? expected : data) ?? {};

  const show = (line: ExploredPosition[], at: number, isStep: boolean): void => {
    setExpected({ positions: line, ply: at });
    // A run of steps is one entry of the browser's history, as a run of typing is.
    onChange(addressAt(line, at), isStep);
  };
  const isRejected = fieldOf(error) === "board";
  return {
    positions,
    ply,
    legal: isCurrent ? data?.legal : undefined,
    isRejected,
    error: isRejected ? undefined : error,
    retry,
    goTo: (at) => {
      if (at !== ply && positions[at]) show(positions, at, true);
    },
    play: (next) => {
      const isAhead = positions[ply + 1]?.pattern === next.pattern;
      show(isAhead ? positions : [...positions.slice(0, ply + 1), next], ply + 1, false);
    },
  };
}
