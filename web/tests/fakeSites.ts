// chess.com and Lichess on loopback, with the CORS headers that the real ones send.
import { createHash } from "node:crypto";
import { once } from "node:events";
import { createServer, type IncomingMessage, type RequestListener, type ServerResponse } from "node:http";
import type { AddressInfo } from "node:net";
import { text } from "node:stream/consumers";

export const SCHOLAR = "1. e4 e5 2. Bc4 Nc6 3. Qh5 Nf6 4. Qxf7# 1-0";

/** A server whose listener can be replaced, so that one build of the static site serves many tests. */
export async function listen(listener: RequestListener = (_request, response) => response.end()) {
  const server = createServer((request, response) => stand.listener(request, response));
  await once(server.listen(0, "127.0.0.1"), "listening");
  const stand = {
    listener,
    server,
    url: `http://127.0.0.1:${(server.address() as AddressInfo).port}`,
    close() {
      server.closeAllConnections();
      server.close();
    },
  };
  return stand;
}

export type Stand = Awaited<ReturnType<typeof listen>>;

function gate() {
  let release = () => undefined as unknown;
  const released = new Promise((resolve) => (release = () => resolve(true)));
  return { release, released };
}

/** One player, ann. Her older month is held back until `release` is called. */
export function fakeChessCom(stand: Stand) {
  const { release, released } = gate();
  const month = (id: number, black: string, moves: string) => {
    const url = `https://www.chess.com/game/live/${id}`;
    const pgn = `[White "Ann"]\n[Black "${black}"]\n[Date "2024.0${id}.01"]\n[Link "${url}"]\n\n${moves}`;
    return { games: [{ url, rules: "chess", pgn }] };
  };
  const answers: Record<string, unknown> = {
    "/pub/player/ann": { username: "ann" },
    "/pub/player/ann/games/archives": { archives: ["/2024/01", "/2024/02"] },
    "/pub/player/ann/games/2024/02": month(2, "Bob", "1. d4 d5 2. c4 e6 0-1"),
    "/pub/player/ann/games/2024/01": released.then(() => month(1, "Cleo", SCHOLAR)),
  };
  const state = { isDown: false };
  const requests: string[] = [];
  stand.listener = async (request, response) => {
    requests.push(`${request.method} ${request.url}`);
    // No preflight passes.
    if (request.method !== "GET") return response.writeHead(405).end();
    response.setHeader("Access-Control-Allow-Origin", "*").setHeader("ETag", `W/"${requests.length}"`);
    if (state.isDown) return response.writeHead(503).end();
    const answer = await answers[request.url ?? ""];
    response.writeHead(answer ? 200 : 404).end(JSON.stringify(answer ?? {}));
  };
  return { server: stand.server, url: stand.url, release, state, requests };
}

export const lichessGame = (number: number) => ({
  id: `game${String(number).padStart(4, "0")}`,
  createdAt: 1_600_000_000_000 + number * 86_400_000,
  status: "resign",
  winner: "white",
  players: { white: { user: { name: "Lia" } }, black: { user: { name: `Rival${number}` } } },
  moves: "e4 e5 Nf3",
});

/** One player, lia, with a login and a study. A stream stalls before the game `state.stallsAt`, until `release` is called. */
export function fakeLichess(stand: Stand) {
  const { release, released } = gate();
  const state = {
    games: [1, 2, 3, 4, 5].map(lichessGame),
    stallsAt: "",
    /** The moves of each chapter of her study, AbCd1234, by the chapter's id. */
    chapters: new Map([
      ["chapter1", "1. e4 e5 2. Nf3"],
      ["chapter2", "1. d4 d5"],
    ]),
    studiesSent: 0,
    tokens: new Set<string>(),
    /** Each answers one request for games, in place of the site. */
    faults: [] as ((response: ServerResponse) => void)[],
  };
  /** The requests for games. */
  const requests: { query: URLSearchParams; token?: string }[] = [];
  let login = new URLSearchParams();

  async function stream(query: URLSearchParams, response: ServerResponse) {
    const [since, until] = [Number(query.get("since") ?? 0), Number(query.get("until") ?? Infinity)];
    const games = state.games.filter(({ createdAt }) => since <= createdAt && createdAt < until);
    if (query.get("sort") !== "dateAsc") games.reverse();
    response.writeHead(200, { "Content-Type": "application/x-ndjson" });
    for (const game of games.slice(0, Number(query.get("max") ?? Infinity))) {
      if (game.id === state.stallsAt) await released;
      response.write(`${JSON.stringify(game)}\n`);
    }
    response.end();
  }

  async function issueToken(request: IncomingMessage, response: ServerResponse) {
    const form = new URLSearchParams(await text(request));
    const challenge = createHash("sha256")
      .update(form.get("code_verifier") ?? "")
      .digest("base64url");
    const isSame = (name: string) => form.get(name) === login.get(name);
    if (challenge !== login.get("code_challenge") || !["client_id", "redirect_uri"].every(isSame))
      return response.writeHead(400).end('{"error":"invalid_grant"}');
    state.tokens.add("lio_secret");
    response.end(JSON.stringify({ token_type: "Bearer", access_token: "lio_secret", expires_in: 31536000 }));
  }

  function exportStudy(request: IncomingMessage, response: ServerResponse) {
    const chapters = [...state.chapters].map(
      ([id, moves]) =>
        `[Event "Openings: ${id}"]\n[StudyName "Openings"]\n[ChapterURL "https://lichess.org/study/AbCd1234/${id}"]\n\n${moves} *\n\n\n`,
    );
    const pgn = chapters.join("");
    // Any edit that a test makes changes the length.
    response.setHeader("Last-Modified", new Date(pgn.length * 1000).toUTCString());
    if (request.method === "HEAD") return response.writeHead(204).end();
    state.studiesSent += 1;
    response.writeHead(200, { "Content-Type": "application/x-chess-pgn" }).end(pgn);
  }

  stand.listener = (request, response) => {
    const { pathname, searchParams: query } = new URL(request.url ?? "", stand.url);
    if (pathname === "/oauth") {
      login = query;
      const back = `${query.get("redirect_uri")}?code=liu_code&state=${query.get("state")}`;
      return response.writeHead(302, { Location: back }).end();
    }
    response.setHeader("Access-Control-Allow-Origin", "*").setHeader("Content-Type", "application/json");
    if (request.method === "OPTIONS") {
      const headers = "Origin, Authorization, If-Modified-Since, Cache-Control, Content-Type";
      return response
        .writeHead(204, {
          "Access-Control-Allow-Headers": headers,
          "Access-Control-Allow-Methods": "GET, POST, DELETE",
        })
        .end();
    }
    const token = request.headers.authorization?.replace("Bearer ", "");
    if (token && !state.tokens.has(token)) return response.writeHead(401).end('{"error":"No such token"}');
    switch (`${request.method} ${pathname}`) {
      case "POST /api/token":
        return void issueToken(request, response);
      case "DELETE /api/token":
        state.tokens.delete(token ?? "");
        return response.writeHead(204).end();
      case "GET /api/account":
        return response.writeHead(token ? 200 : 401).end('{"id":"lia","username":"Lia"}');
      case "GET /api/games/user/lia":
        requests.push({ query, token });
        return void (state.faults.shift() ?? (() => stream(query, response)))(response);
      case "HEAD /api/study/AbCd1234.pgn":
      case "GET /api/study/AbCd1234.pgn":
        return void exportStudy(request, response);
      default:
        return response.writeHead(404).end('{"error":"Not found"}');
    }
  };
  return { url: stand.url, release, state, requests };
}
