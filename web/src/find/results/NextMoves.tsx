import { useState, type ReactElement } from "react";
import type { NextMove } from "../../api/schema";
import { counted } from "../../common/words";
import { ChangeButton, type Apply } from "./ChangeButton";
import { ScoreBar } from "./ScoreBar";

const FEW_MOVES = 6;

const number = (games: number): string => games.toLocaleString("en");
const moveText = ({ color, move }: NextMove): string => (color === "black" ? "..." : "") + move;

export const isPlayed = ({ games, in_variations: unplayed = 0 }: NextMove): boolean => games > unplayed;

interface ButtonProps {
  next: NextMove;
  hasScore?: boolean;
  onApply?: Apply;
}

function MoveButton({ next, hasScore, onApply }: ButtonProps): ReactElement {
  const { games, played, in_variations: unplayed = 0 } = next;
  const inVariations = unplayed > 0 && `${number(unplayed)} in variations`;
  const transposed = games > played && `${number(games - played)} by transposition`;
  const name = [moveText(next), isPlayed(next) && counted(games - unplayed, "game"), inVariations];
  // The search already asks for this move, so a click would only bring the same list again.
  if (Object.keys(next.changes).length === 0) return <strong>{moveText(next)}</strong>;
  return (
    <ChangeButton
      className={isPlayed(next) ? "next-move" : "next-move unplayed"}
      aria-label={name.filter(Boolean).join(", ")}
      title={[inVariations, transposed].filter(Boolean).join(", ") || undefined}
      changes={next.changes}
      onApply={onApply}
    >
      {moveText(next)} <span className="quiet">{number(isPlayed(next) ? games - unplayed : unplayed)}</span>
      {isPlayed(next) && unplayed > 0 && <span className="quiet unplayed"> +{number(unplayed)}</span>}
      {hasScore && <ScoreBar score={next.score} />}
    </ChangeButton>
  );
}

interface Props {
  label: string;
  moves: NextMove[];
  hasScores?: boolean;
  onApply?: Apply;
}

/** A button for each move that follows the hits. */
export function NextMoves({ label, moves, hasScores, onApply }: Props): ReactElement | null {
  const [showsAll, setShowsAll] = useState(false);
  const shown = moves.slice(0, showsAll ? undefined : FEW_MOVES);
  return moves.length === 0 ? null : (
    <div className="row wrap chips" role="group" aria-label={label}>
      <span className="quiet">{label}</span>
      {shown.map((next) => (
        <MoveButton key={moveText(next)} hasScore={hasScores} {...{ next, onApply }} />
      ))}
      {!showsAll && moves.length > FEW_MOVES && (
        <button type="button" className="link" onClick={() => setShowsAll(true)}>
          {moves.length - FEW_MOVES} more
        </button>
      )}
      {shown.some((next) => isPlayed(next) && next.in_variations) && (
        <span className="quiet unplayed">+ in variations</span>
      )}
    </div>
  );
}
