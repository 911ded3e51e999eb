import { useMutation } from "@tanstack/react-query";
import { useState, type ReactElement } from "react";
import { api } from "../api/client";
import { storeToken } from "../api/credentials";

export function TokenForm({ title, onEntered }: { title: string; onEntered: () => void }): ReactElement {
  const [token, setToken] = useState("");
  const check = useMutation({
    mutationFn: async (entered: string) => {
      if (!(await api.access(entered)).holds_token) throw new Error("That was not the token.");
      storeToken(entered);
    },
    onSuccess: onEntered,
  });
  const status = check.isIdle
    ? "Whoever started the server chose it."
    : (check.error?.message ?? "Checking…");
  return (
    <form
      className="panel narrow stack"
      onSubmit={(event) => {
        event.preventDefault();
        check.mutate(token.trim());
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
