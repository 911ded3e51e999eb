import { useCallback, useState, type ReactElement } from "react";
import { api } from "../api/client";
import { labelOf } from "../api/labels";
import type { Hit, Results as Page, SearchRequest, Side } from "../api/types";
import { addressWith } from "../common/location";
import { Problem } from "../common/Problem";
import { useAnswer } from "../common/useAnswer";
import { counted } from "../common/words";
import { HitCard } from "./HitCard";
import { JumpButton } from "./JumpButton";
import { asksForPosition } from "./options";

const PAGE = 12;
const MOST = 996;

interface Found {
  exact: Page;
  near: Hit[];
  isBrowsing: boolean;
}

async function find(request: SearchRequest, limit: number, signal: AbortSignal): Promise<Found> {
  const isBrowsing = !asksForPosition(request);
  const exact = await api.search(
    { ...request, limit, advice: true, ...(isBrowsing && { final: true }) },
    signal,
  );
  if (exact.total >= limit || !request.pattern || request.shift || request.motif)
    return { exact, near: [], isBrowsing };
  // A pattern of zones alone has no near misses, which is no fault.
  const ranked = await api.search({ ...request, limit, near: true }, signal).catch(() => undefined);
  const near = ranked?.hits.filter((hit) => !exact.hits.some(({ id }) => id === hit.id)) ?? [];
  return { exact, near, isBrowsing };
}

function headlineOf({ exact: { total }, isBrowsing }: Found): string {
  if (total === 0) return isBrowsing ? "No game passes the filters" : "No game matches exactly";
  return isBrowsing
    ? counted(total, "game")
    : `${counted(total, "game")} ${total === 1 ? "matches" : "match"}`;
}

interface Props {
  request: SearchRequest;
  /** Changes when the library does. */
  revision: string;
  side: Side;
  /** The pattern's own error, which is shown beside the pattern. */
  knownError?: string;
}

export function Results({ request, revision, side, knownError }: Props): ReactElement {
  const key = JSON.stringify(request);
  const [more, setMore] = useState({ key, limit: PAGE });
  const limit = more.key === key ? more.limit : PAGE;
  const ask = useCallback(
    (signal: AbortSignal) => find(JSON.parse(key) as SearchRequest, limit, signal),
    // eslint-disable-next-line react-hooks/exhaustive-deps -- new games call for a new search
    [key, limit, revision],
  );
  const { value: found, error, loading } = useAnswer(ask, 80);
  const problem = <Problem message={error === knownError ? undefined : error} />;
  if (!found) return error ? problem : <p className="quiet">Searching…</p>;

  const { exact, near } = found;
  const cards = (hits: Hit[], label: string): ReactElement => (
    <ul className="cards" aria-label={label}>
      {hits.map((hit) => (
        <HitCard
          key={hit.id}
          hit={hit}
          side={side}
          href={addressWith({ game: hit.id, ply: String(hit.ply) })}
        />
      ))}
    </ul>
  );
  const advice =
    exact.without
      ?.slice(0, 3)
      .map(
        ({ clue, games, field }) =>
          `without ${field === "pattern" ? clue : `“${labelOf(field)}”`}, ${counted(games, "game")}`,
      ) ?? [];
  return (
    <>
      {problem}
      <section id="results" className={error ? "stack stale" : "stack"} aria-busy={loading}>
        <div className="row wrap baseline">
          <h2 aria-live="polite">{headlineOf(found)}</h2>
          <span className="quiet">
            {found.isBrowsing
              ? "Put the pieces you remember on the board to find one."
              : `${counted(exact.searched, "game")} searched in ${exact.search_ms < 1 ? "under 1" : exact.search_ms.toFixed(0)} ms`}
          </span>
        </div>
        {advice.length > 0 && <p className="quiet">Dropping one clue would help: {advice.join("; ")}.</p>}
        {exact.hits.length > 0 && cards(exact.hits, "Matches")}
        {near.length > 0 && (
          <h2>
            Near misses <span className="quiet">closest first, with the differences in red</span>
          </h2>
        )}
        {near.length > 0 && cards(near, "Near misses")}
        {exact.hits.length + near.length >= limit && limit < MOST && (
          <button
            type="button"
            className="more"
            onClick={() => setMore({ key, limit: Math.min(2 * limit, MOST) })}
          >
            Show more
          </button>
        )}
      </section>
      {!found.isBrowsing && (
        <JumpButton
          target="results"
          text={exact.total > 0 || near.length === 0 ? headlineOf(found) : "See the near misses"}
        />
      )}
    </>
  );
}
