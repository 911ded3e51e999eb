import { useState, type ReactElement } from "react";
import { FileDrop } from "../common/FileDrop";
import { Problem } from "../common/Problem";
import type { Library } from "./useLibrary";

export function AddGames({ library }: { library: Library }): ReactElement {
  const [site, setSite] = useState("chess.com");
  const [user, setUser] = useState("");
  const hasExamples = library.collections?.some((collection) => collection.name === "Classic games");
  return (
    <div className="stack">
      <form
        className="account-form"
        onSubmit={(event) => {
          event.preventDefault();
          // A pasted profile address names its own site.
          library.sync(user.includes("/") ? user : `${site}/${user.trim()}`);
        }}
      >
        <select aria-label="Site" value={site} onChange={({ target }) => setSite(target.value)}>
          <option value="chess.com">chess.com</option>
          <option value="lichess">Lichess</option>
        </select>
        <input
          aria-label="Username"
          placeholder="Username"
          required
          autoCapitalize="off"
          autoCorrect="off"
          spellCheck={false}
          value={user}
          onChange={({ target }) => setUser(target.value)}
        />
        <button className="primary">Get games</button>
      </form>
      <FileDrop
        title="Or drop PGN files here, or choose them"
        hint="Zipped ones too"
        multiple
        onFiles={library.addFiles}
      />
      {!hasExamples && (
        <p className="quiet">
          Just looking?{" "}
          <button type="button" className="link" onClick={library.addExamples}>
            Try the example games
          </button>
        </p>
      )}
      <Problem message={library.refusal} />
    </div>
  );
}
