const INPUT_EVENTS = ["pointerdown", "keydown", "wheel", "input", "popstate"];

const untouched = new AbortController();
for (const name of INPUT_EVENTS)
  addEventListener(name, (event) => event.isTrusted && untouched.abort(), {
    capture: true,
    signal: untouched.signal,
  });

/** Whether the user has done nothing since the page was opened. */
export const isUntouched = (): boolean => !untouched.signal.aborted;
