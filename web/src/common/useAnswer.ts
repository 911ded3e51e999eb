import { useCallback, useEffect, useState } from "react";
import { ApiError, messageOf } from "../api/errors";

export interface Answer<Value> {
  /** The latest that arrived; it stays while the next is on its way. */
  value?: Value;
  error?: string;
  /** The field that the error blames. */
  field?: string | null;
  loading: boolean;
  retry: () => void;
}

/**
 * Asks again whenever `ask` changes, after a pause that lets typing go on, and drops stale answers. It also
 * asks again while the server is away or busy.
 */
export function useAnswer<Value>(ask: (signal: AbortSignal) => Promise<Value>, pause = 0): Answer<Value> {
  const [latest, setLatest] = useState<
    Pick<Answer<Value>, "value" | "error" | "field"> & { ask?: typeof ask }
  >({});
  const [tries, setTries] = useState(0);
  const retry = useCallback(() => setTries((count) => count + 1), []);
  useEffect(() => {
    const controller = new AbortController();
    let timer = setTimeout(() => {
      ask(controller.signal).then(
        (value) => {
          if (!controller.signal.aborted) setLatest({ ask, value });
        },
        (error: unknown) => {
          if (controller.signal.aborted) return;
          const refused = error instanceof ApiError ? error : undefined;
          setLatest(({ value }) => ({ ask, value, error: messageOf(error), field: refused?.field }));
          if (refused?.retryAfter) timer = setTimeout(retry, 1000 * refused.retryAfter);
        },
      );
    }, pause);
    return () => {
      clearTimeout(timer);
      controller.abort();
    };
  }, [ask, pause, tries, retry]);
  return {
    value: latest.value,
    error: latest.error,
    field: latest.field,
    loading: latest.ask !== ask,
    retry,
  };
}
