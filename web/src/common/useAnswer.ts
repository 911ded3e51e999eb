import { useEffect, useState } from "react";

export interface Answer<Value> {
  /** The latest that arrived; it stays while the next is on its way. */
  value?: Value;
  error?: string;
  loading: boolean;
}

export const messageOf = (error: unknown): string => (error instanceof Error ? error.message : String(error));

/** Asks again whenever `ask` changes, after a pause that lets typing go on, and drops stale answers. */
export function useAnswer<Value>(ask: (signal: AbortSignal) => Promise<Value>, pause = 0): Answer<Value> {
  const [latest, setLatest] = useState<{ ask?: typeof ask; value?: Value; error?: string }>({});
  useEffect(() => {
    const controller = new AbortController();
    const timer = setTimeout(() => {
      ask(controller.signal).then(
        (value) => {
          if (!controller.signal.aborted) setLatest({ ask, value });
        },
        (error: unknown) => {
          if (!controller.signal.aborted) setLatest(({ value }) => ({ ask, value, error: messageOf(error) }));
        },
      );
    }, pause);
    return () => {
      clearTimeout(timer);
      controller.abort();
    };
  }, [ask, pause]);
  return { value: latest.value, error: latest.error, loading: latest.ask !== ask };
}
