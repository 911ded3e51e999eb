import type { ReactElement } from "react";
import type { Game, Side } from "../../api/schema";
import { isByBlack, type Position } from "./tree";

/** Such as "1:05:00", "2:59" or, in the last minute, "0:09.4". */
function clockText(seconds: number): string {
  const tenths = Math.round(10 * seconds);
  const whole = Math.floor(tenths / 10);
  const [hours, minutes] = [Math.floor(whole / 3600), Math.floor(whole / 60) % 60];
  const padded = (count: number): string => String(count).padStart(2, "0");
  const fraction = whole < 60 && tenths % 10 > 0 ? `.${tenths % 10}` : "";
  return `${hours > 0 ? `${hours}:${padded(minutes)}` : minutes}:${padded(whole % 60)}${fraction}`;
}

/** A side's time is that of its last move. Before its first, it is what the time control gives. */
function secondsLeft(game: Game, position: Position, side: Side): number | null {
  const last = isByBlack(position) === (side === "black") ? position : position.parent;
  if (last?.move) return last.move.clock;
  const [, initial] = /^(\d+)(?:\+[\d.]+)?$/.exec(game.time_control ?? "") ?? [];
  return initial ? Number(initial) : null;
}

export function Clock({
  game,
  position,
  side,
}: {
  game: Game;
  position: Position;
  side: Side;
}): ReactElement {
  const seconds = secondsLeft(game, position, side);
  const isToMove = position.fen.includes(side === "white" ? " w " : " b ");
  return (
    <p className="row clock">
      <span className={`grow player ${side}`}>
        <bdi>{game[side] ?? "Unknown"}</bdi>
      </span>
      <span
        className={isToMove ? "time running" : "time"}
        role="timer"
        aria-label={side === "white" ? "White’s clock" : "Black’s clock"}
      >
        {seconds === null ? "–" : clockText(seconds)}
      </span>
    </p>
  );
}
