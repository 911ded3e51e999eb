import { useState } from "react";
import type { Search } from "../api/schema";
import { requestFrom } from "./request";
import { useSearch, type SearchState } from "./results/useSearch";
import { spelledOut } from "./words/spelling";
import { useReading, type ReadingState } from "./words/useReading";

interface Context {
  scope: string[];
  hasGames: boolean;
  /** It must change whenever the searched games do. */
  revision: string;
  isTyping: boolean;
  withExtras: boolean;
}

export interface Finding {
  /** The address, with options in place of its words. */
  parameters: URLSearchParams;
  reading: ReadingState;
  /** It also has the error of the reading, and waits for it. */
  search: SearchState;
}

/**
 * Reads the address's words, and searches for what they mean. While new words are being read, or if they cannot
 * be, the last search stays in view.
 */
export function useFinding(
  address: URLSearchParams,
  { scope, hasGames, revision, isTyping, withExtras }: Context,
): Finding {
  const reading = useReading(hasGames ? requestFrom(address, scope) : undefined, revision, isTyping);
  const parameters = spelledOut(address, reading.data);
  const [held, setHeld] = useState<Search>();
  const request = !hasGames ? undefined : reading.isCurrent ? requestFrom(parameters, scope) : held;
  if (JSON.stringify(request) !== JSON.stringify(held)) setHeld(request);
  const search = useSearch(request, revision, withExtras);
  if (reading.isCurrent) return { parameters, reading, search };

  // Words that replace a pattern have already taken it out of the address.
  if (!reading.data && !parameters.has("pattern") && held?.pattern) parameters.set("pattern", held.pattern);
  const { error, isLoading, retry } = reading;
  return { parameters, reading, search: { data: search.data, error, isLoading, retry, isCurrent: false } };
}
