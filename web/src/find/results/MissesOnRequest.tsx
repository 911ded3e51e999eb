import { useQuery } from "@tanstack/react-query";
import { useState, type ReactElement } from "react";
import { api } from "../../api/client";
import { isWorthRetrying } from "../../api/errors";
import type { Side } from "../../api/schema";
import { Problem } from "../../common/Problem";
import type { Extras } from "../../host";
import { withChanges } from "../request";
import { DEEPEST_RANK, HitList } from "./HitList";
import { PAGE, type Found } from "./useSearch";

interface Props {
  found: Found;
  side: Side;
  extras?: Extras;
}

/** After less than a page of exact hits, the near misses come unasked. */
export function offersMisses({ request, results }: Found): boolean {
  const { total, searched, browsing, near_changes } = results;
  const hasMisses = request.fuzzy ? !browsing : near_changes !== undefined;
  return hasMisses && total >= PAGE && total <= DEEPEST_RANK && total < searched;
}

/** A button for the near misses, and then their list. */
export function MissesOnRequest({ found: { request: exact, results }, side, extras }: Props): ReactElement {
  const { total, near_changes: changes, has_drawing } = results;
  const request = changes ? withChanges(exact, changes) : exact;
  const [isAsked, setAsked] = useState(false);
  const { data, error, isFetching, refetch } = useQuery({
    queryKey: ["near misses", request, total],
    queryFn: ({ signal }) => api.search({ ...request, offset: total, limit: PAGE }, signal),
    enabled: isAsked,
  });

  if (!data)
    return error && !isFetching ? (
      <Problem message={error.message} onRetry={isWorthRetrying(error) ? () => void refetch() : undefined} />
    ) : (
      <p className="quiet more">
        <button
          type="button"
          className="link"
          aria-disabled={isAsked}
          onClick={() => {
            extras?.allow();
            setAsked(true);
          }}
        >
          {isAsked ? "Looking for near misses…" : "Show near misses"}
        </button>
        {extras && ` This fetches up to ${extras.size}, once.`}
      </p>
    );
  if (data.hits.length === 0) return <p className="quiet more">No other game comes near.</p>;
  return (
    <>
      <h2 className="apart">
        Near misses <span className="quiet">closest first, with the differences in red</span>
      </h2>
      <HitList label="Near misses" page={{ ...data, has_drawing }} skipped={total} {...{ request, side }} />
    </>
  );
}
