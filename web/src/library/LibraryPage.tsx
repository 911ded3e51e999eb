import { useContext, type ReactElement } from "react";
import { HostContext } from "../host";
import { AddGames } from "./AddGames";
import { CollectionRow } from "./CollectionRow";
import { TaskList } from "./TaskList";
import type { Library } from "./useLibrary";

export function LibraryPage({ library }: { library: Library }): ReactElement {
  const { collections, history, role } = library;
  const { Notices, LibraryPanels } = useContext(HostContext);
  return (
    <div className="halves">
      <div className="stack">
        <section className="panel stack">
          <h1>{role === "reader" ? "The library" : "Your library"}</h1>
          {!collections && <p className="quiet">Loading…</p>}
          {collections?.length === 0 && <p className="quiet">No games yet.</p>}
          <ul className="collections" aria-label="Collections">
            {collections?.map((collection) => (
              <CollectionRow
                key={`${String(collection.published)} ${collection.name}`}
                collection={collection}
                library={library}
              />
            ))}
          </ul>
        </section>
        {Notices && <Notices library={library} />}
        {LibraryPanels && <LibraryPanels library={library} />}
      </div>
      {role !== "reader" && (
        <div className="stack">
          <section className="panel stack">
            <h2>Add games</h2>
            <AddGames library={library} />
          </section>
          {history.length > 0 && (
            <section className="stack">
              <h2>Activity</h2>
              <TaskList library={library} tasks={history} />
            </section>
          )}
        </div>
      )}
    </div>
  );
}
