// Lichess's login: OAuth with PKCE, which needs no server and no secret. It asks for no permission.
import * as oauth from "oauth4webapi";
import { browserAddress, navigate } from "../common/location";
import { observable } from "../common/observable";
import { SETTINGS, STORAGE_NAME } from "./settings";

interface Login {
  token: string;
  username: string;
}

const KEY = `${STORAGE_NAME} lichess`;
const LICHESS = SETTINGS.sites.lichess;
const SERVER = { issuer: LICHESS, token_endpoint: `${LICHESS}/api/token` };
const CLIENT = { client_id: location.host };
const REDIRECT = location.origin + browserAddress("/library");

const stored = (): Login | undefined =>
  (JSON.parse(localStorage.getItem(KEY) ?? "null") as Login | null) ?? undefined;

export const lichessLogin = observable(stored());
addEventListener("storage", ({ key }) => key === KEY && lichessLogin.set(stored()));

export function forgetLogin(): void {
  localStorage.removeItem(KEY);
  lichessLogin.set(undefined);
}

const withToken = (path: string, token: string, method = "GET"): Promise<Response> =>
  fetch(LICHESS + path, { method, headers: { Authorization: `Bearer ${token}` }, credentials: "omit" });

/** Leaves the page for Lichess, which sends the visitor back to the library. */
export async function beginLogin(): Promise<void> {
  const verifier = oauth.generateRandomCodeVerifier();
  const state = oauth.generateRandomState();
  sessionStorage.setItem(KEY, JSON.stringify([verifier, state]));
  const query = new URLSearchParams({
    ...CLIENT,
    response_type: "code",
    redirect_uri: REDIRECT,
    code_challenge_method: "S256",
    code_challenge: await oauth.calculatePKCECodeChallenge(verifier),
    state,
  });
  location.assign(`${LICHESS}/oauth?${query}`);
}

/** If Lichess has just sent the visitor back, completes the login and returns their name. */
export async function finishLogin(): Promise<string | undefined> {
  const begun = sessionStorage.getItem(KEY);
  const address = new URL(location.href);
  if (!begun || !address.searchParams.has("state")) return undefined;
  sessionStorage.removeItem(KEY);
  navigate("/library", true);
  if (address.searchParams.get("error") === "access_denied") return undefined;

  const [verifier, state] = JSON.parse(begun) as [string, string];
  try {
    const parameters = oauth.validateAuthResponse(SERVER, CLIENT, address, state);
    // eslint-disable-next-line @typescript-eslint/no-deprecated -- only a stand-in for Lichess has no HTTPS
    const options = { [oauth.allowInsecureRequests]: LICHESS.startsWith("http:") };
    const response = await oauth.authorizationCodeGrantRequest(
      SERVER,
      CLIENT,
      oauth.None(),
      parameters,
      REDIRECT,
      verifier,
      options,
    );
    const { access_token: token } = await oauth.processAuthorizationCodeResponse(SERVER, CLIENT, response);
    const account = await withToken("/api/account", token);
    if (!account.ok) throw new Error(`HTTP ${account.status}`);
    const { username } = (await account.json()) as Login;
    localStorage.setItem(KEY, JSON.stringify({ token, username }));
    lichessLogin.set({ token, username });
    return username;
  } catch (error) {
    throw new Error(`The login with Lichess did not work (${(error as Error).message}). Please try again.`);
  }
}

export async function logOut(): Promise<void> {
  const login = lichessLogin.get();
  forgetLogin();
  // The token is gone from here even if Lichess cannot be told.
  if (login) await withToken("/api/token", login.token, "DELETE").catch(() => undefined);
}
