import type { ReactElement } from "react";
import type { Game } from "../api/schema";

export const titleOf = (game: Game): string =>
  `${game.white ?? "Unknown"} against ${game.black ?? "Unknown"}`;

export const detailsOf = (game: Game, hasRound = false): string =>
  [
    game.result === "*" ? "Unfinished" : game.result.replaceAll("1/2", "½").replace("-", "–"),
    game.date,
    game.event,
    hasRound && game.round && `round ${game.round}`,
  ]
    .filter(Boolean)
    .join(" · ");

export function Players({ game }: { game: Game }): ReactElement {
  return (
    <>
      {(["white", "black"] as const).map((side) => (
        <span key={side} className={`player ${side}`}>
          <bdi>{game[side] ?? "Unknown"}</bdi> <span className="quiet">{game[`${side}_elo`]}</span>
        </span>
      ))}
    </>
  );
}
