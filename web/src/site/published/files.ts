// Fetches the games that the site publishes: the parts that a search reads, or all of them if the visitor asks.
import pLimit from "p-limit";
import { ApiError } from "../../api/errors";
import { fileAddress } from "../../common/location";
import { observable } from "../../common/observable";
import { sizeText } from "../../common/words";
import type { Range } from "../database";
import { SETTINGS } from "../settings";
import { fetchSiteFile, notFetched } from "../siteFile";
import type { Piece } from "../worker/main";
import { cached, clearCache, keepFile, keepPieces } from "./cache";
import { publishedCatalogue } from "./catalogue";

/** A library up to this size is fetched whole, in fewer requests. */
export const isSmall = (bytes: number): boolean => bytes <= 8_000_000;

/** Whether the library is large, and not all of it is on this device. */
export const fetchesGames = observable(SETTINGS.catalogue !== undefined);
/** Set once the host has answered a request for a range with a whole file. */
export const lacksRanges = observable(false);
/** The bytes that the requests in hand have fetched. Undefined while there are none. */
export const bytesFetched = observable<number | undefined>(undefined);

const requests = pLimit(24);
const addressOf = (file: string): string => fileAddress(`games/${file}`);

export async function noteWhatIsHere(): Promise<void> {
  const [{ sizes, bytes }, { files }] = await Promise.all([publishedCatalogue(), cached()]);
  fetchesGames.set(!isSmall(bytes) && files.size < sizes.size);
}

/** Reads a body, and counts its bytes as they come. */
async function bodyOf(response: Response, onBytes: (count: number) => void): Promise<Blob> {
  const counter = new TransformStream<Uint8Array, Uint8Array>({
    transform(chunk, stream) {
      onBytes(chunk.length);
      stream.enqueue(chunk);
    },
  });
  return new Response(response.body?.pipeThrough(counter)).blob().catch(() => Promise.reject(notFetched()));
}

/** Fetches every file that is not here. Returns false if the browser had no room to keep them all. */
export async function fetchAll(onBytes: (count: number) => void, signal?: AbortSignal): Promise<boolean> {
  const [{ sizes }, { files }] = await Promise.all([publishedCatalogue(), cached()]);
  const fetchFile = async (name: string, size: number): Promise<boolean> => {
    if (files.has(name)) return (onBytes(size), true);
    const file = await bodyOf(await fetchSiteFile(addressOf(name), { cache: "no-store", signal }), onBytes);
    if (file.size !== size) throw notFetched();
    return keepFile(name, file);
  };
  const twoAtOnce = pLimit(2);
  const kept = await Promise.all([...sizes].map(([name, size]) => twoAtOnce(fetchFile, name, size)));
  await noteWhatIsHere();
  return kept.every(Boolean);
}

export async function forgetAll(): Promise<void> {
  await clearCache();
  await noteWhatIsHere();
}

async function fetchRange(range: Range, signal: AbortSignal): Promise<Piece> {
  const [file, begin, end] = range;
  // A browser's cache would let only one request for a file through at a time.
  const headers = { Range: `bytes=${begin}-${end - 1}` };
  const response = await fetchSiteFile(addressOf(file), { headers, cache: "no-store", signal });
  if (response.status !== 206) {
    await response.body?.cancel();
    lacksRanges.set(true);
    const size = sizeText((await publishedCatalogue()).bytes);
    throw new ApiError(`To search this site’s games, first fetch them all (${size}).`, 501);
  }
  const bytes = await response.arrayBuffer().catch(() => undefined);
  signal.throwIfAborted();
  if (bytes?.byteLength !== end - begin) throw notFetched();
  bytesFetched.set((bytesFetched.get() ?? 0) + bytes.byteLength);
  return { range, bytes };
}

let fetchingAll: Promise<unknown> | undefined;

/** Fetches these ranges, and keeps those that came even if others fail. A small library comes whole instead. */
export async function fetchPieces(ranges: Range[], signal: AbortSignal): Promise<Piece[]> {
  if (isSmall((await publishedCatalogue()).bytes)) {
    // Two workers may ask at once.
    await (fetchingAll ??= fetchAll(() => undefined).finally(() => (fetchingAll = undefined)));
    return [];
  }
  const results = await Promise.allSettled(ranges.map((range) => requests(fetchRange, range, signal)));
  const pieces = results.flatMap((result) => (result.status === "fulfilled" ? result.value : []));
  await keepPieces(pieces);
  for (const result of results) if (result.status === "rejected") throw result.reason;
  return pieces;
}
