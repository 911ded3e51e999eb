// A link carries its game in the fragment, which no server is sent, so it opens in any library or in none.
import type { Side } from "../../../api/schema";
import { browserAddress } from "../../../common/location";
import { lineTo } from "../address";
import type { Position } from "../tree";

/** A game of the library, or one that came in a link. */
export type GameSource = { id: string; in: string[] } | { pgn: string };

/** The game that an address opens, if any. */
export function sourceIn({ searchParams, hash }: URL, scope: string[]): GameSource | undefined {
  const id = searchParams.get("game");
  const pgn = new URLSearchParams(hash.slice(1)).get("pgn");
  return id ? { id, in: scope } : pgn === null ? undefined : { pgn };
}

/** It is built from nothing, so that no part of the sender's search or address goes with it. */
export function linkTo(position: Position, pgn: string, side: Side): string {
  const line = lineTo(position).join(" ");
  const place = new URLSearchParams({
    ply: String(position.ply),
    ...(line && { line }),
    ...(side === "black" && { side }),
  });
  // Chat programs take a star for emphasis.
  const game = new URLSearchParams({ pgn }).toString().replaceAll("*", "%2A");
  return `${location.origin}${browserAddress(`/?${place.toString()}#${game}`)}`;
}

/** Whether nobody else can reach this page. */
export const isLocalOnly = (): boolean =>
  /^(.*\.)?localhost$|^127(\.\d+){3}$|^\[::1\]$/.test(location.hostname);
