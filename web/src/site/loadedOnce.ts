export interface LoadedOnce<Value> {
  (): Promise<Value>;
  /** Makes the next call load it again. */
  forget: () => void;
}

/** Returns a function whose calls all share one result of `load`. A failure is not kept. */
export function loadedOnce<Value>(load: () => Promise<Value>): LoadedOnce<Value> {
  let loaded: Promise<Value> | undefined;
  const forget = (): void => void (loaded = undefined);
  const get = (): Promise<Value> =>
    (loaded ??= load().catch((error: unknown) => {
      forget();
      throw error;
    }));
  return Object.assign(get, { forget });
}
