// What the browser stores to identify itself to the server.

const TOKEN_KEY = "dejaboard-token";
const ROUTE_KEY = "dejaboard-route";

export const storedToken = (): string => localStorage.getItem(TOKEN_KEY) ?? "";
export const storeToken = (token: string): void => localStorage.setItem(TOKEN_KEY, token);

/**
 * Stores a visitor's first account as their route. A proxy sends all requests with the same route to the
 * same server, so that server has all of the visitor's accounts.
 */
export function keepRoute(account: string): void {
  if (!localStorage.getItem(ROUTE_KEY))
    localStorage.setItem(
      ROUTE_KEY,
      account
        .toLowerCase()
        .replace(/[^\w./-]/g, "")
        .slice(-100),
    );
}

/** The headers for every request. Their names are in lower case, as `Headers` lists them. */
export function credentials(token = storedToken()): Record<string, string> {
  const route = localStorage.getItem(ROUTE_KEY);
  // A header's value is a string of bytes, so the token is encoded as UTF-8 first.
  const bytes = String.fromCharCode(...new TextEncoder().encode(token));
  return { ...(token && { authorization: `Bearer ${bytes}` }), ...(route && { "dejaboard-route": route }) };
}
