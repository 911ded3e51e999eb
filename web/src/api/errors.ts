import { labelOf } from "./labels";
import type { Refusal } from "./types";

export class ApiError extends Error {
  constructor(
    message: string,
    /** Zero if there was no answer. */
    readonly status: number,
    readonly field: string | null = null,
    /** Set if the same request may well succeed after so many seconds. */
    readonly retryAfter?: number,
  ) {
    super(message);
  }
}

export const UNREACHABLE = "Dejaboard does not answer. Is it still running?";

export const unreachable = (): ApiError => new ApiError(UNREACHABLE, 0, null, 2);

/** Their errors are shown beside them, and so need no name. */
const OWN_BOXES = ["pattern", "where"];

export function refusal(status: number, body: string, retryAfter: string | null): ApiError {
  try {
    const { parts, field } = JSON.parse(body) as Refusal;
    const shown =
      OWN_BOXES.includes(parts[0]?.field ?? "") && parts[1]?.text === ": " ? parts.slice(2) : parts;
    const message = shown.map((part) => (part.field ? labelOf(part.field) : part.text)).join("");
    return new ApiError(message, status, field, status === 429 ? Number(retryAfter) || 1 : undefined);
  } catch {
    // The answer is a proxy's.
    if (status > 500) return unreachable();
    return new ApiError(
      status === 413 ? "That is too large." : `The server refused (status ${status}).`,
      status,
    );
  }
}

export const messageOf = (error: unknown): string => (error instanceof Error ? error.message : String(error));
export const hasStatus = (error: unknown, status: number): boolean =>
  error instanceof ApiError && error.status === status;
