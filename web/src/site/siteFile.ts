import { ApiError } from "../api/errors";

const RETRY_SECONDS = 5;

export const notFetched = (): ApiError =>
  new ApiError(
    navigator.onLine
      ? "This needs a part of the site that could not be fetched. Trying again…"
      : "This needs a part of the site that is not on this device yet, and you are offline.",
    0,
    undefined,
    RETRY_SECONDS,
  );

/** Fetches one of the site's own files. Throws an `ApiError` unless it comes. */
export async function fetchSiteFile(address: string, init: RequestInit = {}): Promise<Response> {
  const response = await fetch(address, init).catch(() => undefined);
  init.signal?.throwIfAborted();
  if (response?.status === 404)
    throw new ApiError("This site has changed since the page was opened. Please reload.", 404);
  if (!response?.ok) throw notFetched();
  return response;
}
