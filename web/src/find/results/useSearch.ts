import { skipToken, useQuery } from "@tanstack/react-query";
import { api } from "../../api/client";
import { pause, useLatest, type Latest } from "../../api/queries";
import type { Results, Search } from "../../api/schema";
import { withChanges } from "../request";

export const PAGE = 12;

export interface Found {
  /** The search without the fields that ask for a page and its extras. Paging and downloads start from it. */
  request: Search;
  results: Results;
}

/** If no played game matches, the search for the hits in variations that came with its answer. */
export function foundInVariations({ request, results }: Found): Found | undefined {
  if (!results.variations) return undefined;
  const { total, hits, changes } = results.variations;
  return { request: withChanges(request, changes), results: { ...results, total, hits } };
}

export interface SearchState extends Latest<Found> {
  /** Whether `data` is for the search that the address holds now. */
  isCurrent: boolean;
}

let hasSearched = false;

async function find(request: Search, withExtras: boolean, signal: AbortSignal): Promise<Found> {
  // The page's first search does not come from typing, so it need not wait for more.
  if (hasSearched) await pause(80, signal);
  hasSearched = true;
  const extras = { limit: PAGE, advice: true, ...(withExtras && { nearest: PAGE, summary: true }) };
  return { request, results: await api.search({ ...request, ...extras }, signal) };
}

/** Searches whenever `asked` changes. `revision` must change whenever the searched games do. */
export function useSearch(asked: Search | undefined, revision: string, withExtras: boolean): SearchState {
  // A collection that is opened alone shows its saved positions.
  const request = asked && { ...asked, browse: true, ...(asked.in?.length === 1 && { saved: true }) };
  const latest = useLatest(
    useQuery({
      queryKey: ["search", request, revision, withExtras],
      queryFn: request ? ({ signal }) => find(request, withExtras, signal) : skipToken,
    }),
  );
  return { ...latest, isCurrent: JSON.stringify(latest.data?.request) === JSON.stringify(request) };
}
