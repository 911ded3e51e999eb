import { useMutation } from "@tanstack/react-query";
import { useContext, useEffect, useState, type ReactElement } from "react";
import { api } from "../api/client";
import { FileDrop } from "../common/FileDrop";
import { Problem } from "../common/Problem";
import { HostContext } from "../host";
import { MOST_ACCOUNTS } from "./accounts";
import { chosenEncoding } from "./droppedGames";
import { EncodingChoice } from "./EncodingChoice";
import type { Library } from "./useLibrary";

function AccountForm({ library }: { library: Library }): ReactElement {
  const [site, setSite] = useState("chess.com");
  const [user, setUser] = useState("");
  return (
    <form
      className="account-form"
      onSubmit={(event) => {
        event.preventDefault();
        // A pasted address names its own site.
        library.sync(user.includes("/") ? user : `${site}/${user.trim()}`);
      }}
    >
      <select aria-label="Site" value={site} onChange={({ target }) => setSite(target.value)}>
        <option value="chess.com">chess.com</option>
        <option value="lichess">Lichess</option>
      </select>
      <input
        aria-label="Username or address"
        placeholder="Username or address"
        required
        autoCapitalize="off"
        autoCorrect="off"
        spellCheck={false}
        value={user}
        onChange={({ target }) => setUser(target.value)}
      />
      <button className="primary">Get games</button>
    </form>
  );
}

function FileForm({ library }: { library: Library }): ReactElement {
  const [encoding, setEncoding] = useState("");
  useEffect(() => {
    chosenEncoding.set(encoding);
    return () => chosenEncoding.set("");
  }, [encoding]);
  const examples = useMutation({
    mutationFn: () => api.example("classics.pgn", "Classic games.pgn"),
    onSuccess: (file) => library.addFiles([file], ""),
  });
  return (
    <>
      <FileDrop
        title="Or drop PGN files here, or choose them"
        hint="Zipped ones too"
        multiple
        onFiles={(files) => library.addFiles(files, encoding)}
      />
      <details className="quiet">
        <summary>Do names come out garbled?</summary>
        <p>
          Older programs save each alphabet in its own way. Choose it here and add the file again. Its games
          then replace the garbled ones.
        </p>
        <EncodingChoice
          label="Encoding"
          placeholder="Guess the alphabet"
          value={encoding}
          onChange={setEncoding}
        />
      </details>
      {!library.collections?.some(({ name }) => name === "Classic games") && (
        <p className="quiet">
          Just looking?{" "}
          <button type="button" className="link" onClick={() => examples.mutate()}>
            Try the example games
          </button>
        </p>
      )}
      <Problem message={examples.error?.message} />
    </>
  );
}

export function AddGames({ library }: { library: Library }): ReactElement | null {
  const { role, accounts } = library;
  const { AccountNote } = useContext(HostContext);
  return role === "reader" ? null : (
    <div className="stack">
      <AccountForm library={library} />
      {role === "owner" && (
        <p className="quiet">You can also paste the address of a Lichess study or broadcast.</p>
      )}
      {AccountNote && <AccountNote library={library} />}
      {role === "owner" ? (
        <FileForm library={library} />
      ) : (
        <p className="quiet">
          {accounts.length < MOST_ACCOUNTS
            ? "Any public account will do. This browser remembers the ones that you name."
            : `This browser remembers ${MOST_ACCOUNTS} accounts, so another takes the place of ${accounts[0] ?? ""}.`}
        </p>
      )}
    </div>
  );
}
