import { useState, type ReactElement } from "react";
import { FileDrop } from "../common/FileDrop";
import { Problem } from "../common/Problem";
import type { Library } from "./useLibrary";

const OLD_ENCODINGS = {
  "windows-1251": "Cyrillic",
  "windows-1250": "Central European",
  "windows-1253": "Greek",
  "windows-1254": "Turkish",
  "windows-1257": "Baltic",
  gb18030: "Chinese, simplified",
  big5: "Chinese, traditional",
  cp932: "Japanese",
  cp949: "Korean",
};

export function AddGames({ library }: { library: Library }): ReactElement {
  const [site, setSite] = useState("chess.com");
  const [user, setUser] = useState("");
  const [encoding, setEncoding] = useState("");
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
        onFiles={(files) => library.addFiles(files, encoding)}
      />
      <details className="quiet">
        <summary>Do names come out garbled?</summary>
        <p>Older programs save each alphabet in its own way. Remove the games, choose here, and add the file again.</p>
        <select aria-label="Encoding" value={encoding} onChange={({ target }) => setEncoding(target.value)}>
          <option value="">Unicode or Western European</option>
          {Object.entries(OLD_ENCODINGS).map(([name, label]) => (
            <option key={name} value={name}>
              {label} ({name})
            </option>
          ))}
        </select>
      </details>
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
