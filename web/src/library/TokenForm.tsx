import { useState, type ReactElement } from "react";
import { setToken } from "../api/client";

export function TokenForm({ onEntered }: { onEntered: () => void }): ReactElement {
  const [token, setTyped] = useState("");
  const [tried, setTried] = useState(false);
  return (
    <form
      className="panel narrow stack"
      onSubmit={(event) => {
        event.preventDefault();
        setToken(token.trim().replace(/[^ -~]/g, "?"));
        setTried(true);
        onEntered();
      }}
    >
      <h1>This library is private</h1>
      <label className="field">
        Token
        <input
          type="password"
          required
          autoComplete="current-password"
          value={token}
          onChange={({ target }) => setTyped(target.value)}
        />
      </label>
      <p className="quiet" aria-live="polite">
        {tried ? "That was not the token." : "Whoever started the server chose it."}
      </p>
      <button className="primary">Open</button>
    </form>
  );
}
