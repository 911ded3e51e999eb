import { skipToken, useQuery } from "@tanstack/react-query";
import { api } from "../../api/client";
import { hasStatus } from "../../api/errors";
import { pause, useLatest, type Latest } from "../../api/queries";
import type { Results, Search } from "../../api/schema";
import { counted } from "../../common/words";
import { asksForPosition } from "../options";

export const PAGE = 12;

/** A request and its first page. */
export interface Listing {
  request: Search;
  page: Results;
}

export interface Found {
  exact: Listing;
  near?: Listing;
  nearError?: string;
  /** Nothing is asked about a position, so each game is shown at its end. */
  isBrowsing: boolean;
}

async function find(asked: Search, signal: AbortSignal): Promise<Found> {
  const isBrowsing = !asksForPosition(asked);
  const request = isBrowsing ? { ...asked, final: true } : asked;
  const page = await api.search({ ...request, limit: PAGE, advice: true, summary: true }, signal);
  const found = { exact: { request, page }, isBrowsing };
  if (page.total >= PAGE || !(request.pattern || request.move) || request.shift) return found;
  const near = { ...request, sort: undefined, near: true };
  try {
    return { ...found, near: { request: near, page: await api.search({ ...near, limit: PAGE }, signal) } };
  } catch (error) {
    // A pattern of zones alone has no near misses, which is no fault.
    return hasStatus(error, 400) ? found : { ...found, nearError: (error as Error).message };
  }
}

/** `revision` must change whenever the searched games do. */
export function useSearch(request: Search | undefined, revision: string): Latest<Found> {
  return useLatest(
    useQuery({
      queryKey: ["search", request, revision],
      queryFn: request ? ({ signal }) => pause(80, signal).then(() => find(request, signal)) : skipToken,
    }),
  );
}

export function headlineOf({ exact: { page }, isBrowsing }: Found): string {
  if (page.total === 0) return isBrowsing ? "No game passes the filters" : "No game matches exactly";
  const games = counted(page.total, "game");
  return isBrowsing ? games : `${games} ${page.total === 1 ? "matches" : "match"}`;
}
