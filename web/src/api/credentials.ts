// What the browser keeps in order to be known to the server.

const TOKEN_KEY = "dejaboard-token";
const ROUTE_KEY = "dejaboard-route";

export const storedToken = (): string => localStorage.getItem(TOKEN_KEY) ?? "";
export const storeToken = (token: string): void => localStorage.setItem(TOKEN_KEY, token);

/** A proxy sends all requests with one route to one server, which then has all of this visitor's accounts. */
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

export function credentials(token = storedToken()): Record<string, string> {
  const route = localStorage.getItem(ROUTE_KEY);
  // A header is bytes, one to a character.
  const bytes = String.fromCharCode(...new TextEncoder().encode(token));
  return { ...(token && { Authorization: `Bearer ${bytes}` }), ...(route && { "Dejaboard-Route": route }) };
}
