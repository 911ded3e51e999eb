import { useLayoutEffect, useRef, type ReactElement } from "react";
import { fieldOf } from "../../api/errors";
import type { Latest } from "../../api/queries";
import type { Side } from "../../api/schema";
import { Problem } from "../../common/Problem";
import { counted } from "../../common/words";
import type { Change } from "../address";
import type { Pattern } from "../usePattern";
import { Advice } from "./Advice";
import { HitList } from "./HitList";
import { HitTools } from "./HitTools";
import { Overview } from "./Overview";
import { headlineOf, type Found } from "./useSearch";

interface Props {
  search: Latest<Found>;
  pattern: Pattern;
  side: Side;
  /** Elsewhere on the page. */
  isErrorShown: boolean;
  onChange: Change;
}

export function Results({ search, pattern, side, isErrorShown, onChange }: Props): ReactElement {
  const { data: found, error } = search;
  const section = useRef<HTMLElement>(null);
  const key = JSON.stringify(found?.exact.request);
  useLayoutEffect(() => {
    if ((section.current?.getBoundingClientRect().top ?? 0) < 0) section.current?.scrollIntoView();
  }, [key]);

  const problem = (
    <Problem
      message={isErrorShown ? undefined : error?.message}
      onRetry={fieldOf(error) ? undefined : search.retry}
    />
  );
  if (!found) return error ? problem : <p className="quiet">Searching…</p>;

  const { exact, near } = found;
  const { page, request } = exact;
  return (
    <>
      {problem}
      <section
        id="results"
        ref={section}
        className={error ? "stack stale" : "stack"}
        aria-busy={search.isLoading}
        inert={error !== undefined}
      >
        <div className="row wrap chips">
          <h2 aria-live="polite">{headlineOf(found)}</h2>
          <span className="quiet timing">
            {found.isBrowsing
              ? "Put the pieces you remember on the board."
              : `${page.searched.toLocaleString("en")} searched in ${page.search_ms < 1 ? "under 1" : page.search_ms.toFixed(0)} ms`}
          </span>
          {page.total > 0 && <HitTools listing={exact} onChange={onChange} />}
        </div>
        {page.partial && (
          <p className="quiet">
            So far only {counted(page.searched, "game")} could be searched: {page.partial.join(" and ")} is
            not all here yet.
          </p>
        )}
        {page.notes?.map((note) => (
          <p key={note} className="quiet">
            {note}
          </p>
        ))}
        <Advice without={page.without ?? []} {...{ request, pattern, onChange }} />
        {page.summary &&
          (!found.isBrowsing ||
            Object.keys(request).some((name) => !["pattern", "final", "in", "sort"].includes(name))) && (
            <Overview key={`overview ${key}`} summary={page.summary} request={request} onChange={onChange} />
          )}
        {page.total > 0 && <HitList key={key} label="Matches" listing={exact} side={side} />}
        <Problem
          message={found.nearError && `The near misses are missing. ${found.nearError}`}
          onRetry={search.retry}
        />
        {near && near.page.total > page.total && (
          <>
            <h2>
              Near misses <span className="quiet">closest first, with the differences in red</span>
            </h2>
            <HitList key={`near ${key}`} label="Near misses" listing={near} except={page.hits} side={side} />
          </>
        )}
      </section>
    </>
  );
}
