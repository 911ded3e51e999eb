import type { ReactElement } from "react";
import type { Results } from "../../api/schema";
import { counted } from "../../common/words";

/** On a phone the results lie below the board. This shows their count above it. */
export function JumpButton({ results }: { results?: Results }): ReactElement | null {
  if (!results || results.browsing) return null;
  const { total, nearest } = results;
  return (
    <button
      type="button"
      className="primary jump"
      onClick={() => document.getElementById("results")?.scrollIntoView()}
    >
      {total === 0 && nearest?.total ? "Near misses" : counted(total, "game")} ↓
    </button>
  );
}
