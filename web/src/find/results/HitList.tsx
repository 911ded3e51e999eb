import { useState, type ReactElement } from "react";
import { api } from "../../api/client";
import { messageOf } from "../../api/errors";
import type { Hit, Side } from "../../api/types";
import { addressWith } from "../../common/location";
import { Problem } from "../../common/Problem";
import { NO_REPLAY } from "../address";
import { HitCard } from "./HitCard";
import type { Listing } from "./useSearch";

const LARGEST_STEP = 480;

interface Props {
  label: string;
  listing: Listing;
  /** Games that are listed elsewhere. */
  except?: Hit[];
  side: Side;
}

/** The first page, and as many more as are asked for. Give it a new key for a new request. */
export function HitList({ label, listing: { request, page }, except = [], side }: Props): ReactElement {
  const [more, setMore] = useState<{ hits: Hit[]; error?: string; isBusy?: boolean }>({ hits: [] });
  const all = [...page.hits, ...more.hits];
  const seen = new Set(except.map(({ id }) => id));
  const hits = all.filter(({ id }) => !seen.has(id) && seen.add(id));
  const showMore = (): void => {
    setMore({ hits: more.hits, isBusy: true });
    api.search({ ...request, offset: all.length, limit: Math.min(all.length, LARGEST_STEP) }).then(
      (next) => setMore({ hits: [...more.hits, ...next.hits] }),
      (error: unknown) => setMore({ hits: more.hits, error: messageOf(error) }),
    );
  };
  return (
    <>
      <ul className="cards" aria-label={label}>
        {hits.map((hit) => (
          <HitCard
            key={hit.id}
            hit={hit}
            side={side}
            href={addressWith({ ...NO_REPLAY, game: hit.id, ply: String(hit.ply) })}
          />
        ))}
      </ul>
      <Problem message={more.error} />
      {all.length < page.total && (
        <p className="row more">
          {!request.near && (
            <span className="quiet">
              {all.length.toLocaleString("en")} of {page.total.toLocaleString("en")}
            </span>
          )}
          <button type="button" disabled={more.isBusy} onClick={showMore}>
            Show more
          </button>
        </p>
      )}
    </>
  );
}
