// Fetches parts of the published games.
import pLimit from "p-limit";
import { MendableError } from "../../api/errors";
import { observable } from "../../common/observable";
import { sizeText } from "../../common/words";
import type { Range } from "../database";
import { fetchSiteFile, notFetched } from "../siteFile";
import type { Piece } from "../worker/main";
import { keepPieces } from "./cache";
import { publishedCatalogue } from "./catalogue";
import { bytesLacking, isSmall } from "./presence";
import { addressOf, fetchAll, startWholeDownload } from "./wholeFiles";

const NO_RANGES =
  "This site’s games must be fetched whole, because its host cannot send parts of a file (HTTP ranges).";

/** The bytes that the calls in hand have fetched. Undefined while there are none. */
export const bytesFetched = observable<number | undefined>(undefined);

const requests = pLimit(24);

async function fetchRange(range: Range, signal: AbortSignal): Promise<Piece> {
  const [file, begin, end] = range;
  // A browser's cache would let only one request for a file through at a time.
  const headers = { Range: `bytes=${begin}-${end - 1}` };
  const response = await fetchSiteFile(addressOf(file), { headers, cache: "no-store", signal });
  if (response.status !== 206) {
    await response.body?.cancel();
    throw new MendableError(NO_RANGES, {
      label: `Fetch them all (${sizeText(bytesLacking.get())})`,
      run: startWholeDownload,
    });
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
