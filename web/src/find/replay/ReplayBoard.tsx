import type { ReactElement } from "react";
import type { Replay as Game, Side } from "../../api/schema";
import { ArrowLayer } from "../../board/ArrowLayer";
import { differingSquares, otherSide, parseBoard } from "../../board/squares";
import { StaticBoard } from "../../board/StaticBoard";
import { Clock } from "./Clock";
import { PositionTick } from "./PositionTick";
import { spokenBoard, spokenChoice, spokenPosition } from "./spoken";
import { back, forward, toEnd, toStart, type Place, type Step } from "./steps";
import { drawingOf } from "./tree";

const BUTTONS = [
  { label: "Start", sign: "«", step: toStart },
  { label: "Previous move", sign: "‹", step: back },
  { label: "Next move", sign: "›", step: forward },
  { label: "End", sign: "»", step: toEnd },
];

export const hasClocks = ({ moves }: Game): boolean => moves.some(({ clock }) => clock !== null);

interface Props {
  game: Game;
  place: Place;
  side: Side;
  /** A game that came in a link is not in the library, so it cannot be exported from there. */
  canTick: boolean;
  onSide: (side: Side) => void;
  onStep: (step: Step) => void;
}

/** The board with what is drawn on it, the clocks, and the buttons that step through the game. */
export function ReplayBoard({ game, place, side, canTick, onSide, onStep }: Props): ReactElement {
  const { current: position } = place;
  const squares = parseBoard(position.fen);
  return (
    <div className="stack replay-board">
      {hasClocks(game) && <Clock side={otherSide(side)} {...{ game, position }} />}
      <div className={position.isPlayed ? "drawn-board" : "drawn-board unplayed"}>
        <StaticBoard
          label={spokenBoard(position)}
          marked={differingSquares(squares, parseBoard((position.parent ?? position).fen))}
          coordinates
          {...{ squares, side }}
        />
        <ArrowLayer arrows={drawingOf(position)} side={side} />
      </div>
      {hasClocks(game) && <Clock {...{ game, position, side }} />}
      <div className="row steps">
        {BUTTONS.map(({ label, sign, step }) => (
          <button
            key={label}
            type="button"
            aria-label={label}
            aria-disabled={step(place).current === position}
            onClick={() => onStep(step)}
          >
            {sign}
          </button>
        ))}
        <button type="button" aria-label="Turn the board" onClick={() => onSide(otherSide(side))}>
          ⇅
        </button>
        {canTick && <PositionTick {...{ game, position }} />}
      </div>
      <p className="unseen" aria-live="polite">
        {spokenPosition(position)}
      </p>
      <p className="unseen" aria-live="polite">
        {spokenChoice(place)}
      </p>
    </div>
  );
}
