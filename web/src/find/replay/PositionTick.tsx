import type { ReactElement } from "react";
import type { Replay as Game } from "../../api/schema";
import { TickInput } from "../keep/TickBox";
import { tickAt } from "../keep/ticks";
import { lineTo } from "./address";
import { nextInLine, type Position } from "./tree";

/** Ticks the position on the replay's board, as a card's box ticks its hit. */
export function PositionTick({ game, position }: { game: Game; position: Position }): ReactElement {
  const { ply, move, isPlayed } = position;
  const line = isPlayed
    ? {}
    : { line: lineTo(position).join(" "), next_move: nextInLine(position)?.move?.san };
  return (
    <label
      className="position-tick"
      title="Tick this position to save or export it. A worksheet asks for its last move."
    >
      <TickInput tick={tickAt(game, { id: game.id, ply, ...line }, move && move.number + move.san)} />
      Tick
    </label>
  );
}
