// How the app uses TanStack Query.
import { focusManager, QueryClient, type UseQueryResult } from "@tanstack/react-query";
import { useState } from "react";
import { retryDelayOf } from "./errors";

export function createQueryClient(): QueryClient {
  // Otherwise queued uploads would pause while the tab is hidden. It also turns off refetching on focus.
  focusManager.setFocused(true);
  return new QueryClient({
    defaultOptions: {
      queries: {
        // The server is often on this machine, where it works without a network.
        networkMode: "always",
        // Keep no old results. The same key can have another result later, as when a file is imported again.
        gcTime: 0,
        // Show an error at once. If the server is down or busy, keep trying, no sooner than it asks.
        retry: false,
        refetchInterval: ({ state }) => retryDelayOf(state.error) ?? false,
      },
      mutations: { networkMode: "always" },
    },
  });
}

/**
 * Debounces a query when its function awaits this first. A new key aborts `signal`, so a query that is
 * replaced during the pause sends nothing.
 */
export async function pause(milliseconds: number, signal: AbortSignal): Promise<void> {
  await new Promise((resolve) => setTimeout(resolve, milliseconds));
  signal.throwIfAborted();
}

export interface Latest<Data> {
  /** The last data that arrived, possibly for an earlier key. */
  data?: Data;
  /** Set if the last request that finished was a failure. */
  error?: Error;
  /** Whether the current key is still waiting for its result. */
  isLoading: boolean;
  retry: () => void;
}

/**
 * Keeps a query's last data and error in view while the next key loads. `keepPreviousData` is not enough:
 * it drops the data on an error, such as a half-typed pattern causes.
 */
export function useLatest<Data>({
  data,
  error,
  isPending,
  isLoading,
  refetch,
}: UseQueryResult<Data>): Latest<Data> {
  const [last, setLast] = useState<{ data?: Data; error?: Error }>({});
  // A query that is pending but not loading is disabled, and shows nothing.
  const next = isLoading ? last : isPending ? {} : { data: data ?? last.data, error: error ?? undefined };
  if (next.data !== last.data || next.error !== last.error) setLast(next);
  return { ...next, isLoading, retry: () => void refetch() };
}
