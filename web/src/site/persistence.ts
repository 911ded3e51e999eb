import { observable } from "../common/observable";
import { STORAGE_NAME } from "./settings";

const KEY = `${STORAGE_NAME} persistent`;

/**
 * Whether the browser has promised not to delete the site's storage to make room. It starts as the last answer, since
 * a warning that came late would move the page under the pointer.
 */
export const isPersistent = observable(localStorage.getItem(KEY) === "true");

function note(answer?: Promise<boolean>): void {
  void Promise.resolve(answer ?? false).then((isGranted) => {
    localStorage.setItem(KEY, String(isGranted));
    isPersistent.set(isGranted);
  });
}

const storage = navigator.storage as Partial<StorageManager> | undefined;
note(storage?.persisted?.());

let hasAsked = false;

/** Firefox asks its user, so this is done once, when games are first added, unless the user wants it `again`. */
export function askToPersist(again = false): void {
  if (again || !hasAsked) note(storage?.persist?.());
  hasAsked = true;
}
