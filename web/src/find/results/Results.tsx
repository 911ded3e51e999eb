import { useLayoutEffect, useRef, useState, type ReactElement } from "react";
import { isWorthRetrying, MendableError } from "../../api/errors";
import type { Side } from "../../api/schema";
import { noteInAppWords } from "../../api/wording";
import { Link } from "../../common/Link";
import { Notice } from "../../common/Notice";
import { Problem } from "../../common/Problem";
import { counted } from "../../common/words";
import type { Extras } from "../../host";
import type { Change } from "../address";
import { withChanges } from "../request";
import { Advice } from "./Advice";
import type { Apply } from "./ChangeButton";
import { HitList } from "./HitList";
import { HitTools } from "./HitTools";
import { InVariations } from "./InVariations";
import { MissesOnRequest, offersMisses } from "./MissesOnRequest";
import { Overview } from "./Overview";
import type { Saving } from "./useSaving";
import { foundInVariations, PAGE, type Found, type SearchState } from "./useSearch";

function headlineOf(
  { request, results: { total, browsing, in_variations, clues } }: Found,
  hasMoves: boolean,
): string {
  if (total === 0 && in_variations) return `No played game ${request.fuzzy ? "fits every clue" : "matches"}`;
  if (request.fuzzy)
    return `${total === 0 ? "No game" : counted(total, "game")} ${total > 1 ? "fit" : "fits"} every clue`;
  if (total === 0 && hasMoves) return `No ${clues?.length ? "such " : ""}game reached this position`;
  if (total === 0) return browsing ? "No game passes the filters" : "No game matches exactly";
  const games = counted(total, "game");
  return browsing ? games : `${games} ${total === 1 ? "matches" : "match"}`;
}

interface Props {
  search: SearchState;
  saving: Saving;
  side: Side;
  /** Whether another part of the page already shows the search's error. */
  isErrorShown: boolean;
  onChange: Change;
  onApply?: Apply;
  /** Set if the overview and the near misses come only when they are asked for. */
  extras?: Extras;
  /** The explorer shows the overview itself, and its hits all have the same board. */
  isExploring: boolean;
  /** A board that moves led to is not half remembered, so its near misses wait until they are asked for. */
  hasMoves: boolean;
}

export function Results({
  search,
  saving,
  side,
  isErrorShown,
  onChange,
  onApply,
  extras,
  isExploring,
  hasMoves,
}: Props): ReactElement {
  const { data: found, error } = search;
  const section = useRef<HTMLElement>(null);
  const key = JSON.stringify(found?.request);
  const [missesAskedFor, askForMisses] = useState<string>();
  useLayoutEffect(() => {
    if (isExploring) return;
    if ((section.current?.getBoundingClientRect().top ?? 0) < 0) section.current?.scrollIntoView();
  }, [key, isExploring]);

  const problem =
    error instanceof MendableError ? (
      <Notice text={error.message}>
        <button
          type="button"
          className="primary"
          onClick={() => void Promise.resolve(error.remedy.run()).then(search.retry)}
        >
          {error.remedy.label}
        </button>
      </Notice>
    ) : (
      <Problem
        message={isErrorShown ? undefined : error?.message}
        onRetry={isWorthRetrying(error) ? search.retry : undefined}
      />
    );
  if (!found) return error ? problem : <p className="quiet">Searching…</p>;

  const { request, results: page } = found;
  const isExplored = isExploring && page.total > 0;
  const holdsMissesBack = hasMoves && page.total === 0 && missesAskedFor !== key;
  const nearest = isExplored || holdsMissesBack ? undefined : page.nearest;
  const hasMissesOnRequest = !isExploring && offersMisses(found);
  const unplayed = foundInVariations(found);
  const listed = unplayed ?? found;
  const unplayedHits = unplayed?.results.hits ?? [];
  // A game that matches in a variation is often a near miss in its main line too, and is listed only once.
  const repeated = unplayedHits.filter(({ id }) => nearest?.hits.some((hit) => hit.id === id));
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
          <h2 aria-live="polite">{headlineOf(found, hasMoves)}</h2>
          <span className="quiet timing">
            {page.browsing && !request.fuzzy && !request.game
              ? "Describe a game, or put its pieces on the board."
              : `${page.searched.toLocaleString("en")} searched in ${page.search_ms < 1 ? "under 1" : page.search_ms.toFixed(0)} ms`}
          </span>
          {listed.results.hits.length > 0 && <HitTools found={listed} {...{ saving, onChange }} />}
        </div>
        {page.partial && (
          <p className="quiet">
            Only {counted(page.searched, "game")} could be searched: {page.partial.join(" and ")}{" "}
            {page.partial.length === 1 ? "is" : "are"} not all here.{" "}
            <Link href="/library">See the downloads</Link>
          </p>
        )}
        {page.notes?.map((note) => (
          <p key={note} className="quiet">
            {noteInAppWords(note)}
          </p>
        ))}
        <InVariations {...{ found, onChange }} />
        {unplayed && (
          <HitList
            key={`variations ${key}`}
            label="In variations"
            request={unplayed.request}
            page={unplayed.results}
            isFittingOnly
            asRows={isExploring}
            side={side}
          />
        )}
        <Advice without={page.without ?? []} onApply={onApply} />
        {page.summary && !isExploring && (!page.browsing || page.has_clues) && (
          <Overview
            key={`overview ${key}`}
            summary={page.summary}
            hasUnplayed={Boolean(request.variations && page.in_variations)}
            onApply={onApply}
          />
        )}
        {extras &&
          !isExplored &&
          (page.total >= PAGE ? !page.browsing || page.has_clues : !page.browsing && !request.fuzzy) && (
            <p className="quiet">
              <button
                type="button"
                className={page.total === 0 && !hasMoves ? "primary" : "link"}
                onClick={() => {
                  askForMisses(key);
                  extras.allow();
                }}
              >
                {page.total < PAGE ? "Look for near misses" : "Show the score and the next moves"}
              </button>{" "}
              This fetches up to {extras.size}, once.
            </p>
          )}
        {page.hits.length > 0 && (
          <HitList
            key={key}
            label="Matches"
            asRows={isExploring}
            except={unplayedHits}
            isFittingOnly={hasMissesOnRequest}
            {...{ request, page, side }}
          />
        )}
        {hasMissesOnRequest && <MissesOnRequest key={`misses ${key}`} {...{ found, side, extras }} />}
        {holdsMissesBack && (page.nearest_timed_out ?? Boolean(page.nearest?.total)) && (
          <p>
            <button type="button" className="link" onClick={() => askForMisses(key)}>
              Show near misses
            </button>
          </p>
        )}
        {page.nearest_timed_out && !isExplored && !holdsMissesBack && (
          <Problem
            message="The near misses are missing, because the search for them ran out of time."
            onRetry={search.retry}
          />
        )}
        {nearest && nearest.total > page.total + repeated.length && (
          <>
            <h2>
              Near misses <span className="quiet">closest first, with the differences in red</span>
            </h2>
            <HitList
              key={`near ${key}`}
              label="Near misses"
              request={withChanges(request, nearest.changes)}
              page={{ ...nearest, has_drawing: page.has_drawing }}
              except={[...page.hits, ...unplayedHits]}
              side={side}
            />
          </>
        )}
      </section>
    </>
  );
}
