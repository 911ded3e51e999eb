import type { ReactElement } from "react";
import { counted } from "../../common/words";
import type { Found } from "./useSearch";

interface Props {
  found?: Found;
  /** Near misses of a board that moves led to are not shown unasked. */
  hasMoves: boolean;
}

/** On a phone the results lie below the board. This shows their count above it. */
export function JumpButton({ found, hasMoves }: Props): ReactElement | null {
  if (!found || (found.results.browsing && !found.request.fuzzy)) return null;
  const { total, hits, nearest, variations } = found.results;
  const misses = hits.length > 0 ? "Nearest" : nearest?.total && !hasMoves ? "Near misses" : undefined;
  const others = variations ? "In variations" : misses;
  return (
    <button
      type="button"
      className="primary jump"
      onClick={() => document.getElementById("results")?.scrollIntoView()}
    >
      {total === 0 && others ? others : counted(total, "game")} ↓
    </button>
  );
}
