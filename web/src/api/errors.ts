import { labelOf } from "./labels";
import type { ErrorBody } from "./schema";
import { errorInAppWords } from "./wording";

export class ApiError extends Error {
  constructor(
    message: string,
    /** The HTTP status, or zero if there was no response. */
    readonly status: number,
    /** The request's field that caused the error. */
    readonly field?: string,
    /** If set, the same request may succeed after this many seconds. */
    readonly retryAfter?: number,
    /** The server's name for this kind of error. */
    readonly code?: string,
  ) {
    super(message);
  }
}

/** A failure that the user can mend, but not by trying again. */
export class MendableError extends ApiError {
  constructor(
    message: string,
    /** A button. The request is repeated when its work is done. */
    readonly remedy: { label: string; run: () => unknown },
  ) {
    super(message, 409);
  }
}

const isOnThisMachine = ["localhost", "127.0.0.1", "[::1]"].includes(location.hostname);

export const UNREACHABLE = `Dejaboard does not answer. ${isOnThisMachine ? "Is it still running?" : "Are you online?"}`;

export const unreachable = (): ApiError => new ApiError(UNREACHABLE, 0, undefined, 2);

/** Errors in these fields are shown next to the field, so the message leaves out the field's name. */
const SHOWN_IN_PLACE = ["pattern", "words", "where"];

const isErrorBody = (body: unknown): body is ErrorBody =>
  typeof body === "object" && body !== null && "parts" in body;

/** Turns a failed response into an error whose message names fields as the app labels them. */
export function errorFrom({ status, headers }: Response, body?: unknown): ApiError {
  if (!isErrorBody(body)) {
    // The response came from a proxy.
    if (status > 500) return unreachable();
    return new ApiError(
      status === 413 ? "That is too large." : `This site refused that (error ${status}).`,
      status,
    );
  }
  const { parts, code } = body;
  const field = body.field ?? (code === "unknown_collection" ? "in" : undefined);
  const shown =
    SHOWN_IN_PLACE.includes(parts[0]?.field ?? "") && parts[1]?.text === ": " ? parts.slice(2) : parts;
  const message = shown.map((part) => (part.field ? labelOf(part.field) : part.text)).join("");
  const retryAfter = status === 429 ? Number(headers.get("Retry-After")) || 1 : undefined;
  return new ApiError(errorInAppWords(code, message), status, field, retryAfter, code);
}

export const hasStatus = (error: unknown, status: number): boolean =>
  error instanceof ApiError && error.status === status;

/** Whether the request named a collection or an account that the server does not have. */
export const isMissingCollection = (error: unknown): boolean =>
  error instanceof ApiError && error.code === "unknown_collection";

export const fieldOf = (error: unknown): string | undefined =>
  error instanceof ApiError ? error.field : undefined;

/** Milliseconds to wait before repeating a request that failed. Undefined if repeating it would not help. */
export const retryDelayOf = (error: unknown): number | undefined =>
  error instanceof ApiError && error.retryAfter ? 1000 * error.retryAfter : undefined;

/** Whether the same request would fail in the same way, however long the user waits. */
export function isLasting(error: unknown): boolean {
  if (!(error instanceof ApiError)) return false;
  const { status, code, message } = error;
  if (status >= 400 && status < 500) return ![408, 409, 429].includes(status);
  // The static site fetches damaged games again, while a server's stay as they are.
  return (
    /from a newer Dejaboard/.test(message) ||
    (!IS_STATIC_SITE && code === "server_error" && /is damaged/.test(message))
  );
}

/** Whether to offer Try again for a query. One that was told to wait repeats itself, and no sooner would work. */
export const isWorthRetrying = (error: unknown): boolean => !isLasting(error) && !hasStatus(error, 429);
