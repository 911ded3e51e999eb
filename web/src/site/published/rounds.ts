// The engine cannot wait for the network. So a call says what it lacks of the published games, and is run again
// when that has come. Each round gets further, since what it reads says what to read next.
import { transfer, type Remote } from "comlink";
import type { Reply } from "../worker/engine";
import type { Piece, WorkerApi } from "../worker/main";
import { cached, cachedPieces } from "./cache";
import { requireConsent } from "./consent";
import { bytesFetched, fetchPieces } from "./ranges";

const MEGABYTE = 2 ** 20;
/** A call past either limit reads much of the library, so it gets larger pieces, in fewer rounds. */
const MOST_EXACT_BYTES = 12 * MEGABYTE;
const MOST_EXACT_ROUNDS = 30;

let callsFetching = 0;
/** What searches have fetched since the last one that ended. Each key that is typed begins another. */
let bytesSinceAnswer = 0;

/** Feeds a call that has returned nothing, until it has a reply. With `asksFirst`, it needs consent to fetch much. */
export async function finishCall(
  api: Remote<WorkerApi>,
  signal: AbortSignal,
  asksFirst: boolean,
): Promise<Reply<Blob>> {
  let rounds = 0;
  let bytes = 0;
  async function fetchMissing(wholeFiles: Map<string, Blob>): Promise<Piece[]> {
    const isLarge = bytes > MOST_EXACT_BYTES || ++rounds > MOST_EXACT_ROUNDS;
    const missing = (await api.missing(isLarge ? MEGABYTE / 4 : 1)).filter(([file]) => !wholeFiles.has(file));
    const size = missing.reduce((sum, [, begin, end]) => sum + end - begin, 0);
    if (asksFirst && size > 0 && bytesSinceAnswer + size > MOST_EXACT_BYTES) requireConsent();
    if (asksFirst) bytesSinceAnswer += size;
    bytes += size;
    return missing.length > 0 ? fetchPieces(missing, signal) : [];
  }

  ++callsFetching;
  try {
    for (;;) {
      // What is stored costs less to read than a round does, so plenty of it is taken.
      const stored = await cachedPieces(await api.missing(4 * MEGABYTE));
      const pieces = stored.length > 0 ? stored : await fetchMissing((await cached()).files);
      signal.throwIfAborted();
      const buffers = pieces.map((piece) => piece.bytes);
      const reply = await api.resume(transfer(pieces, buffers), (await cached()).files);
      if (reply && asksFirst) bytesSinceAnswer = 0;
      if (reply) return reply;
    }
  } finally {
    if (--callsFetching === 0) bytesFetched.set(undefined);
  }
}
