import type { ReactElement } from "react";
import type { Game } from "../api/schema";

/** A study's chapter often has no players, and is known by its event. */
const chapterOf = (game: Game): string | null => (game.white || game.black ? null : game.event);

export const titleOf = (game: Game): string =>
  chapterOf(game) ?? `${game.white ?? "Unknown"} against ${game.black ?? "Unknown"}`;

export const detailsOf = (game: Game, hasRound = false): string =>
  [
    game.result === "*" ? "Unfinished" : game.result.replaceAll("1/2", "½").replace("-", "–"),
    game.date,
    !chapterOf(game) && game.event,
    hasRound && game.round && `round ${game.round}`,
  ]
    .filter(Boolean)
    .join(" · ");

export function Players({ game }: { game: Game }): ReactElement {
  const chapter = chapterOf(game);
  if (chapter) return <bdi className="chapter">{chapter}</bdi>;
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
