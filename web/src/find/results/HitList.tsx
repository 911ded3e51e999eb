import { useInfiniteQuery } from "@tanstack/react-query";
import type { ReactElement } from "react";
import { api } from "../../api/client";
import type { Hit, Results, Search, Side } from "../../api/schema";
import { addressWith } from "../../common/location";
import { Problem } from "../../common/Problem";
import { NO_REPLAY } from "../address";
import { HitCard } from "./HitCard";

const LARGEST_STEP = 480;

interface Props {
  label: string;
  request: Search;
  /** The first page of the request's hits. */
  page: Pick<Results, "total" | "hits" | "has_drawing">;
  /** Games to leave out, because another list has them. */
  except?: Hit[];
  side: Side;
}

/** Shows the first page of hits. Each click on "Show more" doubles the list, by at most LARGEST_STEP. */
export function HitList({ label, request, page, except = [], side }: Props): ReactElement {
  const more = useInfiniteQuery({
    queryKey: ["more hits", request],
    queryFn: ({ pageParam: offset, signal }) =>
      api.search({ ...request, offset, limit: Math.min(offset, LARGEST_STEP) }, signal),
    initialPageParam: page.hits.length,
    getNextPageParam: (last, _pages, offset) => offset + last.hits.length,
    // Only the button fetches.
    enabled: false,
  });
  const all = [page, ...(more.data?.pages ?? [])].flatMap(({ hits }) => hits);
  const seen = new Set(except.map(({ id }) => id));
  const hits = all.filter(({ id }) => !seen.has(id) && seen.add(id));
  return (
    <>
      <ul className="cards" aria-label={label}>
        {hits.map((hit) => (
          <HitCard
            key={hit.id}
            hit={hit}
            side={side}
            hasDrawing={page.has_drawing ?? true}
            hasRound={Boolean(request.event ?? request.round)}
            href={addressWith({ ...NO_REPLAY, game: hit.id, ply: String(hit.ply) })}
          />
        ))}
      </ul>
      <Problem message={more.error?.message} />
      {all.length < page.total && (
        <p className="row more">
          {!request.near && (
            <span className="quiet">
              {all.length.toLocaleString("en")} of {page.total.toLocaleString("en")}
            </span>
          )}
          <button type="button" disabled={more.isFetching} onClick={() => void more.fetchNextPage()}>
            Show more
          </button>
        </p>
      )}
    </>
  );
}
