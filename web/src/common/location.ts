// The app writes its addresses as if it were at the root, as in `/library`. A static site may be in any folder.
import { useMemo, useSyncExternalStore } from "react";

/** The path of the folder that has the app's files, with both its slashes. */
export const ROOT = new URL(".", (document.currentScript as HTMLScriptElement).src).pathname;

export const fileAddress = (name: string): string => ROOT + name;

/** Returns what the browser calls one of the app's addresses. On a static host, each page is a folder. */
export const browserAddress = (address: string): string =>
  ROOT + address.slice(1).replace(/^\w+/, IS_STATIC_SITE ? "$&/" : "$&");

/** Such as `/` or `/library`. */
export const currentPage = (): string =>
  `/${location.pathname.slice(ROOT.length).replace(/\/?(index\.html)?$/, "")}`;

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
  if (replace) history.replaceState(history.state, "", browserAddress(address));
  else history.pushState(addressWith({}), "", browserAddress(address));
  dispatchEvent(new PopStateEvent("popstate"));
}

/** Goes back if `address` is the previous history entry, and otherwise replaces the current entry with it. */
export function returnTo(address: string): void {
  if (history.state === address) history.back();
  else navigate(address, true);
}

/** New values for parameters of the address. A list repeats its parameter. An empty value removes it. */
export type AddressChanges = Record<string, string | string[]>;

/** Returns a copy of the parameters with these changes. */
export function parametersWith(old: URLSearchParams, changes: AddressChanges): URLSearchParams {
  const parameters = new URLSearchParams(old);
  for (const [name, value] of Object.entries(changes)) {
    const [first = "", ...others] = [value].flat();
    if (first || others.some(Boolean)) {
      // An empty value among others is kept, so that clearing one text field does not move the rest.
      parameters.set(name, first);
      for (const other of others) parameters.append(name, other);
    } else parameters.delete(name);
  }
  return parameters;
}

/** Returns the current address with these changes. */
export function addressWith(changes: AddressChanges): string {
  const query = parametersWith(new URLSearchParams(location.search), changes).toString();
  return currentPage() + (query && `?${query}`);
}
