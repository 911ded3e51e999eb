import type { ReactElement } from "react";
import { counted } from "../../common/words";
import type { Found } from "./useSearch";

/** On a phone the results lie below the board. This shows their count above it. */
export function JumpButton({ found }: { found?: Found }): ReactElement | null {
  if (!found || found.isBrowsing) return null;
  const { total } = found.exact.page;
  return (
    <button
      type="button"
      className="primary jump"
      onClick={() => document.getElementById("results")?.scrollIntoView()}
    >
      {total === 0 && found.near ? "Near misses" : counted(total, "game")} ↓
    </button>
  );
}
