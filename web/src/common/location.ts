import { useMemo, useSyncExternalStore } from "react";

function subscribe(listener: () => void): () => void {
  addEventListener("popstate", listener);
  return () => removeEventListener("popstate", listener);
}

export function useLocation(): URL {
  const href = useSyncExternalStore(subscribe, () => location.href);
  return useMemo(() => new URL(href), [href]);
}

export function navigate(address: string, replace = false): void {
  // Each history entry's state is the previous entry's address, for `returnTo`.
  if (replace) history.replaceState(history.state, "", address);
  else history.pushState(addressWith({}), "", address);
  dispatchEvent(new PopStateEvent("popstate"));
}

/** Goes back if `address` is the previous history entry, and otherwise replaces the current entry with it. */
export function returnTo(address: string): void {
  if (history.state === address) history.back();
  else navigate(address, true);
}

/** The current address with these parameters changed. An empty value removes one. */
export function addressWith(changes: Record<string, string>): string {
  const url = new URL(location.href);
  for (const [name, value] of Object.entries(changes)) {
    if (value) url.searchParams.set(name, value);
    else url.searchParams.delete(name);
  }
  const query = url.searchParams.toString();
  return url.pathname + (query && `?${query}`);
}
