import { useState, type ReactElement } from "react";
import { api } from "../api/client";
import { storeToken } from "../api/credentials";
import { messageOf } from "../api/errors";

export function TokenForm({ title, onEntered }: { title: string; onEntered: () => void }): ReactElement {
  const [token, setToken] = useState("");
  const [status, setStatus] = useState("Whoever started the server chose it.");
  const check = async (): Promise<void> => {
    setStatus("Checking…");
    if (!(await api.access(token.trim())).holds_token) {
      setStatus("That was not the token.");
      return;
    }
    storeToken(token.trim());
    onEntered();
  };
  return (
    <form
      className="panel narrow stack"
      onSubmit={(event) => {
        event.preventDefault();
        check().catch((error: unknown) => setStatus(messageOf(error)));
      }}
    >
      <h1>{title}</h1>
      <label className="field">
        Token
        <input
          type="password"
          required
          autoComplete="current-password"
          value={token}
          onChange={({ target }) => setToken(target.value)}
        />
      </label>
      <p className="quiet" aria-live="polite">
        {status}
      </p>
      <button className="primary">Open</button>
    </form>
  );
}
