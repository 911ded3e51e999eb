import { expect, type Page } from "@playwright/test";
import { callApi } from "./fixtures";

const AS_THE_APP = { limit: 12, nearest: 12, advice: true, summary: true, browse: true };

const SEARCHES = [
  { pattern: "" },
  { pattern: "Nd7 kb8 rc8" },
  { pattern: "Pe4 pe5 Nf3", sort: "memorable" },
  { pattern: "1.e4 e5", sort: "oldest" },
  { pattern: "Nd7 kb8 rd8 Kh4" },
  { pattern: "R@7 0d4", flip: true, mirror: true, sort: "rating" },
  { pattern: "Nd5 pd6", shift: true, sort: "shortest" },
  { pattern: "Qb8 Bg5 ke8", near: true, move: "Rd8#", around: "1860" },
  { pattern: "", move: "Rxd7" },
  { pattern: "", motif: ["queen-sacrifice"] },
  { pattern: "", motif: ["fork"], result: "1-0" },
  { pattern: "", where: ["N attacks k"], opening: "Philidor" },
  { pattern: "", material: "R v R" },
  { words: "Morphy sacrificed his queen and mated with a rook, 1858 I think" },
  { words: "a short game with a knight mate" },
  { pattern: "Nf7 b4" },
  { pattern: "Qh5", format: "pgn", limit: 30 },
  { pattern: "Qh5", format: "pgn", limit: 30, from_match: true, before: true },
  { pattern: "Qh5", format: "csv", limit: 30 },
  { pattern: "Nd7 kb8", format: "svg" },
];

/** Sends a spread of requests to the page's engine and to a server with the same games. */
export async function expectSameAnswers(page: Page, server: string) {
  const comparable = (text: string) => text.replace(/"search_ms":[\d.e-]+/, "");
  async function compare(method: string, path: string, body?: object) {
    const expected = await (
      await fetch(`${server}/api/v1/${path}`, { method, body: body && JSON.stringify(body) })
    ).text();
    expect(comparable(await callApi(page, method, path, body)), JSON.stringify(body ?? path)).toBe(
      comparable(expected),
    );
    return expected;
  }
  for (const search of SEARCHES)
    await compare("POST", "search", "format" in search ? search : { ...AS_THE_APP, ...search });
  const { hits } = JSON.parse(await compare("POST", "search", { pattern: "Nd7 kb8 rc8" }));
  await compare("POST", "export", { hits, from_match: true });
  await compare("GET", `games/${hits[0].id}`);
  const { short_pgn: pgn } = JSON.parse(await compare("POST", "share", { id: hits[0].id, ply: 9 }));
  await compare("POST", "replay", { pgn });
  for (const path of [
    "games/0123456789abcdef",
    "players?q=morph&complete=true",
    "openings?q=sic",
    "motifs",
    "examples",
  ])
    await compare("GET", path);
  await compare("POST", "understand", { words: "my rook ending against Anderssen before 1900" });
  await compare("POST", "line", { board: "1.e4 c5", ahead: "Nf3" });
  await compare("POST", "convert", { board: "K7/8/8/K7/q/r/fc15" });
}
