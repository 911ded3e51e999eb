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

/** New values for parameters of the address. A list repeats its parameter. An empty value removes it. */
export type AddressChanges = Record<string, string | string[]>;

/** Returns the current address with these changes. */
export function addressWith(changes: AddressChanges): string {
  const url = new URL(location.href);
  for (const [name, value] of Object.entries(changes)) {
    const [first = "", ...others] = [value].flat();
    if (first || others.some(Boolean)) {
      // An empty value among others is kept, so that clearing one text field does not move the rest.
      url.searchParams.set(name, first);
      for (const other of others) url.searchParams.append(name, other);
    } else url.searchParams.delete(name);
  }
  const query = url.searchParams.toString();
  return url.pathname + (query && `?${query}`);
}
