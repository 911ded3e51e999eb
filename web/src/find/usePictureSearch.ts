import { useEffect, useState } from "react";
import { api } from "../api/client";
import type { ScannedBoard } from "../api/schema";
import { otherSide } from "../board/squares";
import { usePictures, type Pictures } from "../scan/usePictures";
import { NO_REPLAY, type Change } from "./address";
import type { SearchState } from "./results/useSearch";

interface Context {
  scope: string[];
  search: SearchState;
  /** It changes when the explorer has its line, which is also when that scrolls to its board. */
  hasMoves?: boolean;
  onBoard: Change;
}

/** Whether only the other way up has games. A failure is left for the search itself to report. */
async function isOtherWayUp({ pattern, other_pattern }: ScannedBoard, scope: string[]): Promise<boolean> {
  const hasGames = async (board: string): Promise<boolean> => {
    const request = { pattern: board, count: true, ...(scope.length > 0 && { in: scope }) };
    const { total, in_variations = 0 } = await api.search(request, new AbortController().signal);
    return total + in_variations > 0;
  };
  try {
    return other_pattern !== null && !(await hasGames(pattern)) && (await hasGames(other_pattern));
  } catch {
    return false;
  }
}

/** Searches for the board in a picture. On a phone it then scrolls to the games, which lie below the board. */
export function usePictureSearch({ scope, search, hasMoves, onBoard }: Context): Pictures {
  const [pictured, setPictured] = useState<string>();
  const isAnswered = pictured === location.search && search.isCurrent && !search.isLoading;
  useEffect(() => {
    const results = document.getElementById("results");
    if (isAnswered && results && results.getBoundingClientRect().top > innerHeight - 120)
      results.scrollIntoView();
  }, [isAnswered, hasMoves]);

  const find = async (board: ScannedBoard): Promise<void> => {
    const isTurned = await isOtherWayUp(board, scope);
    const side = isTurned ? otherSide(board.bottom) : board.bottom;
    const pattern = (isTurned && board.other_pattern) || board.pattern;
    onBoard({ ...NO_REPLAY, only: "", ahead: "", pattern, side: side === "black" ? side : "" });
    setPictured(location.search);
  };
  return usePictures("Find this position", (board) => void find(board));
}
