import { useInfiniteQuery } from "@tanstack/react-query";
import type { MouseEvent, ReactElement } from "react";
import { api } from "../../api/client";
import type { Hit, Results, Search, Side } from "../../api/schema";
import { addressWith } from "../../common/location";
import { ignoreRepeatedClick } from "../../common/Modal";
import { Problem } from "../../common/Problem";
import { GameRow } from "../explorer/GameRow";
import { replayOf } from "../replay/address";
import { HitCard, type Told } from "./HitCard";
import { PAGE } from "./useSearch";

const LARGEST_STEP = 480;
/** The server ranks no further than this. */
export const DEEPEST_RANK = 10_000;

interface Props {
  label: string;
  request: Search;
  /** The first page of the request's hits. */
  page: Pick<Results, "total" | "hits" | "has_drawing">;
  /** Games to leave out, because another list has them. */
  except?: Hit[];
  /** Leaves out the nearest games of a fuzzy search. */
  isFittingOnly?: boolean;
  /** Lists the games that fit without their boards. */
  asRows?: boolean;
  /** How many exact hits come before `page`, in a list that has only the near misses. */
  skipped?: number;
  side: Side;
}

/** The board shows a pattern, and a move unless that came from words. */
function transformsTold({ pattern, move, fuzzy }: Search, namesSquaresOrColours = true): Told {
  if (!namesSquaresOrColours) return "none";
  return pattern?.trim() || (move && !fuzzy) ? "all" : "of squares";
}

/** A double click that closes the replay must not open the game behind it. A box may be ticked at any speed. */
function guardLinks(event: MouseEvent): void {
  if ((event.target as Element).closest("a")) ignoreRepeatedClick(event);
}

const stepAt = (offset: number): number => Math.min(offset, LARGEST_STEP);

/**
 * Shows the first page of hits. Each click on "Show more" doubles the list, by at most LARGEST_STEP. The hits
 * of a fuzzy search go on past its total with the nearest games, which get a list of their own.
 */
export function HitList({
  label,
  request,
  page,
  except = [],
  isFittingOnly,
  asRows,
  skipped = 0,
  side,
}: Props): ReactElement {
  const more = useInfiniteQuery({
    queryKey: ["more hits", request, skipped],
    queryFn: ({ pageParam: offset, signal }) =>
      api.search({ ...request, offset: skipped + offset, limit: stepAt(offset) }, signal),
    initialPageParam: page.hits.length,
    getNextPageParam: (last, _pages, offset) => offset + last.hits.length,
    // Only the button fetches.
    enabled: false,
  });
  const all = [page, ...(more.data?.pages ?? [])].flatMap(({ hits }) => hits);
  const seen = new Set(except.map(({ id }) => id));
  const hits = all.filter(({ id }) => !seen.has(id) && seen.add(id));
  const fitting = request.fuzzy && skipped === 0 ? hits.slice(0, page.total) : hits;
  const hasNearest = request.fuzzy && !isFittingOnly;
  const nearest = hasNearest ? hits.slice(fitting.length) : [];
  // Nothing counts the nearest games, so only a page that is not full shows that they have run out.
  const lastSize = (more.data?.pages.at(-1) ?? page).hits.length;
  const isFull = lastSize === (more.data ? stepAt(all.length - lastSize) : PAGE);
  const canGoOn = skipped + all.length <= DEEPEST_RANK;
  const hasMore = hasNearest
    ? isFull && canGoOn
    : skipped + all.length < page.total && (canGoOn || !request.near);
  const list = (name: string, shown: Hit[]): ReactElement => (
    <ul className="cards" aria-label={name} onClickCapture={guardLinks}>
      {shown.map((hit) => (
        <HitCard
          key={hit.id}
          hit={hit}
          side={side}
          transforms={transformsTold(request, page.has_drawing)}
          hasRound={Boolean(request.event ?? request.round)}
          commentWords={request.comment}
          href={addressWith(replayOf(hit))}
        />
      ))}
    </ul>
  );
  return (
    <>
      {fitting.length > 0 &&
        (asRows ? (
          <ul className="game-rows" aria-label={label} onClickCapture={guardLinks}>
            {fitting.map((hit) => (
              <GameRow key={hit.id} hit={hit} href={addressWith(replayOf(hit))} />
            ))}
          </ul>
        ) : (
          list(label, fitting)
        ))}
      {nearest.length > 0 && (
        <>
          <h2 className={fitting.length > 0 ? "apart" : undefined}>
            Nearest games <span className="quiet">closest first, with the differences in red</span>
          </h2>
          {list("Nearest games", nearest)}
        </>
      )}
      <Problem message={more.error?.message} />
      {hasMore && (
        <p className="row more">
          {!request.near && skipped === 0 && all.length < page.total && (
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
