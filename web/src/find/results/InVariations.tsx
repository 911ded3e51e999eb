import type { ReactElement } from "react";
import { counted } from "../../common/words";
import type { Change } from "../address";
import type { Found } from "./useSearch";

/** Says how many games match only in variations, and offers to include them if the search does not. */
export function InVariations({ found, onChange }: { found: Found; onChange: Change }): ReactElement | null {
  const { total, in_variations: count, variations: listed } = found.results;
  if (!count) return null;
  const match = count === 1 ? "matches" : "match";
  if (found.request.variations) {
    const which = count < total ? `${count.toLocaleString("en")} of them` : count === 1 ? "It" : "They";
    return <p className="quiet unplayed">{`${which} ${match} only in variations.`}</p>;
  }
  const text = `${counted(count, total > 0 ? "more game" : "game")} ${match} in variations`;
  return (
    <div className="row wrap baseline">
      {listed ? <h2 className="unplayed">{text}</h2> : <p>{text}.</p>}
      <button type="button" className="link" onClick={() => onChange({ variations: "1" })}>
        Include variations
      </button>
    </div>
  );
}
