import { useMemo, type ReactElement } from "react";
import type { Replay as Game, Side } from "../../api/schema";
import { download } from "../../common/download";
import { SiteLink } from "../../common/Link";
import { titleOf } from "../Players";
import { Fork } from "./Fork";
import { MoveList } from "./MoveList";
import { ReplayBoard } from "./ReplayBoard";
import { toMainLine } from "./steps";
import { treeOf } from "./tree";
import { usePlace } from "./usePlace";

const KEYS = {
  "← →": "Back and forward",
  "↑ ↓": "Choose the next move",
  "Shift ← →": "The previous or next branch",
  "Shift ↑ ↓": "Switch between variations",
  "Home End": "The start, and this line’s end",
  M: "Back to the main line",
};

export interface ViewProps {
  parameters: URLSearchParams;
  side: Side;
  /** Undefined while the search behind the dialog is still loading. */
  onSearch?: (board: string, isPlayed: boolean) => void;
}

/** The replay's board and moves, once the game has loaded. */
export function GameView({ game, parameters, side, onSearch }: ViewProps & { game: Game }): ReactElement {
  const start = useMemo(() => treeOf(game), [game]);
  const { place, hit, take, goTo, keepPlace } = usePlace(start, parameters);
  const { current } = place;
  return (
    <>
      <ReplayBoard firstSide={side} onStep={take} {...{ game, place }} />
      <div className="stack replay-side">
        <div className="stack record">
          <MoveList onPick={goTo} {...{ start, current, hit }} />
          <Fork place={place} onStep={take} />
          {!current.isPlayed && (
            <p className="row not-played">
              <strong className="grow">Not played</strong>
              <button type="button" className="link" onClick={() => take(toMainLine)}>
                Back to the main line
              </button>
            </p>
          )}
        </div>
        {game.truncated && <p className="quiet">The record goes on past a move that could not be read.</p>}
        <div className="row wrap replay-actions">
          <button
            type="button"
            className="primary"
            disabled={!onSearch}
            onClick={() => {
              keepPlace();
              onSearch?.(current.fen.split(" ")[0] ?? "", current.isPlayed);
            }}
          >
            Search from this position
          </button>
          <button type="button" onClick={() => download(`${titleOf(game)}.pgn`, game.pgn)}>
            Download PGN
          </button>
        </div>
        <SiteLink url={game.url} />
        {game.variations.length > 0 && (
          <details className="replay-keys">
            <summary>Keys</summary>
            {Object.entries(KEYS).map(([keys, meaning]) => (
              <p key={keys} className="quiet">
                <kbd>{keys}</kbd> {meaning}
              </p>
            ))}
          </details>
        )}
      </div>
    </>
  );
}
