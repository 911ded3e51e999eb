// Sends a download's requests. The rules for what to ask, and when, are the engine's.
import type { SiteRequest, SiteResponse } from "./engine";

const PATIENCE_SECONDS = 20;
const NO_FAILURE = { failure: "", timedOut: false, isPermanent: false, mayHideRefusal: false };

class Silence extends Error {}

function headersOf(lines: string[]): [string, string][] {
  return lines.map((line) => [line.slice(0, line.indexOf(":")), line.slice(line.indexOf(":") + 1)]);
}

/** Waits for `promise`, and calls `onSecond` after each second that passes. */
async function patiently<Value>(promise: Promise<Value>, onSecond?: () => Promise<void>): Promise<Value> {
  for (let seconds = 0; seconds < PATIENCE_SECONDS; ++seconds) {
    const second = new Promise<undefined>((resolve) => setTimeout(resolve, 1000));
    const settled = await Promise.race([promise.then((value) => ({ value })), second]);
    if (settled) return settled.value;
    await onSecond?.();
  }
  throw new Silence();
}

function failureOf(error: unknown, hasAnswered: boolean): Partial<SiteResponse> {
  if (error instanceof Silence)
    return { failure: `timed out after ${PATIENCE_SECONDS} s without an answer`, timedOut: true };
  if (!navigator.onLine) return { failure: "this device is offline", isPermanent: true };
  if (hasAnswered) return { failure: "the connection broke off" };
  // A proxy's 429 has no CORS headers, so a page cannot tell it from a network error.
  return {
    failure: "no answer came; it may be getting too many requests, or an add-on may block it",
    mayHideRefusal: true,
  };
}

/** What `receive` throws ends the request, and comes out of this. It is also called with nothing as time passes. */
export async function askSite(
  request: SiteRequest,
  signal: AbortSignal,
  receive: (bytes: Uint8Array | string) => Promise<void>,
): Promise<SiteResponse> {
  const connection = new AbortController();
  const close = (): void => connection.abort();
  signal.addEventListener("abort", close);
  let status = 0;
  try {
    signal.throwIfAborted();
    const response = await patiently(
      fetch(request.url, {
        method: request.isHead ? "HEAD" : request.body === undefined ? "GET" : "POST",
        headers: headersOf(request.headers),
        body: request.body,
        // The browser revalidates by itself. Neither site lets a page send If-None-Match.
        cache: request.isStream ? "no-store" : "no-cache",
        credentials: "omit",
        referrerPolicy: "no-referrer",
        signal: connection.signal,
      }),
    );
    status = response.status;
    const isStream = request.isStream && status === 200;
    const parts: BlobPart[] = [];
    for (const reader = response.body?.getReader(); reader;) {
      const { value } = await patiently(reader.read(), isStream ? () => receive("") : undefined);
      if (!value) break;
      if (isStream) await receive(value);
      else parts.push(value);
    }
    const lastModified = response.headers.get("Last-Modified") ?? "";
    return { ...NO_FAILURE, status, lastModified, body: await new Blob(parts).arrayBuffer() };
  } catch (error) {
    // fetch reports the network's failures as TypeError.
    if (signal.aborted || !(error instanceof Silence || error instanceof TypeError)) throw error;
    return { ...NO_FAILURE, status, lastModified: "", body: "", ...failureOf(error, status !== 0) };
  } finally {
    signal.removeEventListener("abort", close);
    // Lichess counts a stream that is left open against the visitor's address.
    close();
  }
}
