import type { ReactElement } from "react";
import type { Extras } from "../../host";
import type { Apply } from "../results/ChangeButton";
import { ScoreLine } from "../results/Overview";
import type { SearchState } from "../results/useSearch";
import { MoveTable } from "./MoveTable";
import type { Explorer } from "./useExplorer";

interface Props {
  explorer: Explorer;
  search: SearchState;
  /** Whether the games are those of the user's accounts. */
  hasOwners: boolean;
  onApply?: Apply;
  /** Set if the summary comes only when it is asked for. */
  extras?: Extras;
}

/** What the games did from the explorer's board: their moves, and how they ended. */
export function ExplorerMoves({ explorer, search, hasOwners, onApply, extras }: Props): ReactElement | null {
  if (!search.data || search.error) return null;
  const { request, results } = search.data;
  const { summary } = results;
  if (results.total === 0) return null;
  if (!summary)
    return extras ? (
      <p className="quiet">
        <button type="button" className="primary" onClick={extras.allow}>
          Show the score and the next moves
        </button>{" "}
        This fetches up to {extras.size}, once.
      </p>
    ) : null;
  const { player, color, white, black } = request;
  const isMixed = (player ?? hasOwners) && !(color ?? white ?? black) && summary.next_moves.length > 0;
  return (
    <div className="stack explorer-moves" aria-busy={!search.isCurrent}>
      {isMixed && (
        <p className="quiet">
          {player ? "This player’s moves and the" : "Your moves and your"} opponents’ are counted together.
          Choose As White or As Black to separate them.
        </p>
      )}
      <MoveTable {...{ summary, explorer, onApply }} />
      <ScoreLine summary={summary} hasUnplayed={Boolean(request.variations && results.in_variations)} />
    </div>
  );
}
