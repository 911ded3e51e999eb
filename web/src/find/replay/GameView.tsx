import { useMemo, useState, type ReactElement } from "react";
import type { Replay as Game, Side } from "../../api/schema";
import { Problem } from "../../common/Problem";
import { patternAt } from "../explorer/fromReplay";
import { ownSide } from "../ownSide";
import { Fork } from "./Fork";
import { MoveList } from "./MoveList";
import { ReplayBoard } from "./ReplayBoard";
import type { GameSource } from "./share/link";
import { Share } from "./share/Share";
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
  source: GameSource;
  parameters: URLSearchParams;
  /** The side of the search's board. One's own game opens from one's own side instead. */
  side: Side;
  /** Undefined while the search behind the dialog is still loading. */
  onSearch?: (board: string, isPlayed: boolean) => void;
}

/** The replay's board and moves, once the game has loaded. */
export function GameView({
  game,
  source,
  parameters,
  side: searchSide,
  onSearch,
}: ViewProps & { game: Game }): ReactElement {
  const start = useMemo(() => treeOf(game), [game]);
  const [side, setSide] = useState(ownSide(game) ?? searchSide);
  const [isSharing, setSharing] = useState(false);
  const { place, hit, take, goTo, keepPlace } = usePlace(start, parameters, isSharing);
  const { current } = place;
  return (
    <>
      <ReplayBoard canTick={"id" in source} onSide={setSide} onStep={take} {...{ game, place, side }} />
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
        {"pgn" in source && hit.ply < Number(parameters.get("ply")) && (
          <Problem message="This link was cut short, and ends before the move that was shared." />
        )}
        <div className="row wrap replay-actions">
          <button
            type="button"
            className="primary"
            disabled={!onSearch}
            onClick={() => {
              keepPlace();
              onSearch?.(patternAt(game, current), current.isPlayed);
            }}
          >
            Search from this position
          </button>
          <button type="button" aria-haspopup="dialog" onClick={() => setSharing(true)}>
            Share
          </button>
        </div>
        {isSharing && (
          <Share position={current} onClose={() => setSharing(false)} {...{ game, source, side }} />
        )}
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
