// What the browser stores to identify itself to the server.

const TOKEN_KEY = "dejaboard-token";
const ROUTE_KEY = "dejaboard-route";
const VISITOR_KEY = "dejaboard-visitor";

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

/** `crypto.randomUUID` would do, but a page has it only over HTTPS. */
export const randomKey = (): string =>
  Array.from(crypto.getRandomValues(new Uint8Array(16)), (byte) => byte.toString(16).padStart(2, "0")).join(
    "",
  );

/**
 * The header that makes a download this browser's. With it, the browser can cancel the download from another
 * address, and does not cancel it for others at the same address.
 */
export function visitorHeader(): Record<string, string> {
  const key = localStorage.getItem(VISITOR_KEY) ?? randomKey();
  localStorage.setItem(VISITOR_KEY, key);
  return { "dejaboard-visitor": key };
}

/** The headers for every request. Their names are in lower case, as `Headers` lists them. */
export function credentials(token = storedToken()): Record<string, string> {
  const route = localStorage.getItem(ROUTE_KEY);
  // A header's value is a string of bytes, so the token is encoded as UTF-8 first.
  const bytes = String.fromCharCode(...new TextEncoder().encode(token));
  return { ...(token && { authorization: `Bearer ${bytes}` }), ...(route && { "dejaboard-route": route }) };
}
