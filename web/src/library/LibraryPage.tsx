import { useState, type ReactElement } from "react";
import type { Collection } from "../api/types";
import { Link } from "../common/Link";
import { counted, sizeText } from "../common/words";
import { AddGames } from "./AddGames";
import { JobList } from "./JobList";
import { isActive, type Library } from "./useLibrary";

function CollectionRow({ collection, library }: { collection: Collection; library: Library }): ReactElement {
  const { name } = collection;
  const [confirming, setConfirming] = useState(false);
  const busy = library.jobs.some((job) => job.collection === name && isActive(job));
  return (
    <li className="row wrap">
      <span className="grow">
        <Link href={`/?in=${encodeURIComponent(name)}`}>{name}</Link>
        <span className="quiet block">
          {counted(collection.games, "game")} · {sizeText(collection.bytes)}
        </span>
      </span>
      {confirming ? (
        <span className="row">
          <button type="button" className="danger" onClick={() => library.remove(name)}>
            Remove {counted(collection.games, "game")}
          </button>
          <button type="button" autoFocus onClick={() => setConfirming(false)}>
            Keep
          </button>
        </span>
      ) : (
        <span className="row">
          {collection.account && (
            <button
              type="button"
              aria-label={`Refresh ${name}`}
              disabled={busy}
              onClick={() => library.sync(name)}
            >
              Refresh
            </button>
          )}
          <button type="button" aria-label={`Remove ${name}`} onClick={() => setConfirming(true)}>
            Remove
          </button>
        </span>
      )}
    </li>
  );
}

export function LibraryPage({ library }: { library: Library }): ReactElement {
  const { collections, jobs, sending } = library;
  return (
    <div className="halves">
      <section className="panel stack">
        <h1>Your library</h1>
        {!collections && <p className="quiet">Loading…</p>}
        {collections?.length === 0 && (
          <p className="quiet">No games yet. Name an account, or drop in a file.</p>
        )}
        <ul className="collections" aria-label="Collections">
          {collections?.map((collection) => (
            <CollectionRow key={collection.name} collection={collection} library={library} />
          ))}
        </ul>
      </section>
      <div className="stack">
        <section className="panel stack">
          <h2>Add games</h2>
          <AddGames library={library} />
        </section>
        {jobs.length + sending.length > 0 && (
          <section className="stack">
            <h2>Activity</h2>
            <JobList library={library} jobs={jobs.filter((job, at) => at < 10 || isActive(job))} />
          </section>
        )}
      </div>
    </div>
  );
}
