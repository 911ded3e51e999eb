import { useContext, useState, type ReactElement } from "react";
import { HostContext } from "../host";
import { AddGames } from "../library/AddGames";
import { Pending } from "../library/Pending";
import type { Library } from "../library/useLibrary";

/** The page's heading, and the form that adds games. */
export function FindIntro({ library, isEmpty }: { library: Library; isEmpty: boolean }): ReactElement {
  const [chosen, setChosen] = useState<boolean>();
  const { Notices } = useContext(HostContext);
  const canAdd = library.role !== "reader";
  const isAdding = chosen ?? (library.role === "visitor" && library.accounts.length === 0);
  return (
    <>
      {isEmpty ? (
        <section className="panel stack">
          <h1>Find a game that you half remember</h1>
          <p>
            {canAdd
              ? "First bring in your games. Then say what you recall, or put a few pieces on the board. It is fine if some of it is wrong."
              : "This library has no games yet."}
          </p>
          <AddGames library={library} />
        </section>
      ) : (
        <>
          <div className="row">
            <h1 className="grow">What do you remember?</h1>
            {canAdd && (
              <button type="button" aria-expanded={isAdding} onClick={() => setChosen(!isAdding)}>
                Add games
              </button>
            )}
          </div>
          {isAdding && (
            <section className="panel">
              <AddGames library={library} />
            </section>
          )}
        </>
      )}
      <Pending library={library} />
      {Notices && <Notices library={library} />}
    </>
  );
}
