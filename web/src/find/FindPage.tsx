import { useRef, useState, type ReactElement } from "react";
import { BoardEditor } from "../board/BoardEditor";
import { EditorTools, useUndo } from "../board/EditorTools";
import { addressWith, navigate, useLocation } from "../common/location";
import { Problem } from "../common/Problem";
import { AddGames } from "../library/AddGames";
import { JobList } from "../library/JobList";
import type { Library } from "../library/useLibrary";
import { Filters } from "./Filters";
import { requestFrom } from "./options";
import { Replay } from "./Replay";
import { Results } from "./Results";
import { usePattern } from "./usePattern";

export function FindPage({ library }: { library: Library }): ReactElement {
  const { searchParams: parameters } = useLocation();
  const text = parameters.get("pattern") ?? "";
  const side = parameters.get("side") === "black" ? "black" : "white";
  const game = parameters.get("game");
  const pattern = usePattern(text);
  const [adding, setAdding] = useState(false);
  const { remember, undo } = useUndo<string>((old) => navigate(addressWith({ pattern: old })));

  // A run of typing in one field is one step for Back and for Undo.
  const typing = useRef({ field: "", address: "" });
  const change = (changes: Record<string, string>, typed = false): void => {
    const field = typed ? Object.keys(changes).join() : "";
    const continues = typed && typing.current.field === field && typing.current.address === addressWith({});
    if ("pattern" in changes && !continues) remember(text);
    navigate(addressWith(changes), continues);
    typing.current = { field, address: addressWith({}) };
  };

  const { collections } = library;
  const isEmpty = collections?.every(({ games }) => games === 0);
  return (
    <div className={isEmpty ? "find welcome" : "find"}>
      <div className="stack find-intro">
        {isEmpty ? (
          <section className="panel stack">
            <h1>Find a game from a position you half remember</h1>
            <p>
              First bring in your games. Then put the few pieces you recall on the board. It is fine if some
              are wrong.
            </p>
            <AddGames library={library} />
          </section>
        ) : (
          <>
            <div className="row">
              <h1 className="grow">What do you remember?</h1>
              <button type="button" aria-expanded={adding} onClick={() => setAdding(!adding)}>
                Add games
              </button>
            </div>
            {adding && (
              <section className="panel">
                <AddGames library={library} />
              </section>
            )}
          </>
        )}
        <JobList
          library={library}
          jobs={library.jobs.filter(({ id }) => library.watched.includes(id))}
          canDismiss
        />
      </div>

      <div className="stack find-board">
        <BoardEditor
          squares={pattern.squares}
          blank="?"
          side={side}
          onChange={(squares) => change({ pattern: pattern.textFor(squares) })}
        />
        <EditorTools
          side={side}
          onSide={(next) => change({ side: next === "black" ? next : "" })}
          onUndo={undo}
          onClear={() => change({ pattern: "" })}
        />
        <input
          className="notation"
          aria-label="Pattern"
          aria-invalid={pattern.error !== undefined}
          placeholder="Or type Nf7 kh8, or paste a FEN or moves"
          autoCapitalize="off"
          autoCorrect="off"
          spellCheck={false}
          value={text}
          onChange={({ target }) => change({ pattern: target.value }, true)}
        />
        <Problem message={pattern.error} />
        {pattern.zones.length > 0 && (
          <p className="quiet">Also somewhere, though not drawn: {pattern.zones.join(" ")}</p>
        )}
      </div>

      {collections && !isEmpty && (
        <div className="stack find-results">
          <Filters parameters={parameters} collections={collections} onChange={change} />
          <Results
            request={requestFrom(parameters)}
            revision={JSON.stringify(collections)}
            side={side}
            knownError={pattern.error}
          />
        </div>
      )}

      {game && (
        <Replay
          key={game}
          id={game}
          ply={Number(parameters.get("ply")) || 0}
          side={side}
          onSearch={(board) => {
            remember(text);
            navigate(
              `/?${new URLSearchParams({ pattern: board, ...(side === "black" && { side }) }).toString()}`,
            );
          }}
          onClose={() => navigate(addressWith({ game: "", ply: "" }), true)}
        />
      )}
    </div>
  );
}
