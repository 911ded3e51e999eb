import type { Game, Side } from "../api/schema";

/** If the game was downloaded with the account of just one of its players, that player's side. */
export function ownSide(game: Game): Side | undefined {
  const users = game.collections.map((name) =>
    /^(?:chess\.com|lichess)\/([\w-]+)$/.exec(name)?.[1]?.toLowerCase(),
  );
  const own = (["white", "black"] as const).filter((side) => users.includes(game[side]?.toLowerCase() ?? ""));
  return own.length === 1 ? own[0] : undefined;
}
