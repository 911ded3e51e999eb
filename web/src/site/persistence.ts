import { observable } from "../common/observable";

/** Whether the browser has promised not to delete the site's storage to make room. Undefined until it is known. */
export const isPersistent = observable<boolean | undefined>(undefined);

const storage = navigator.storage as Partial<StorageManager> | undefined;
const note = (answer?: Promise<boolean>): void =>
  void Promise.resolve(answer ?? false).then(isPersistent.set);
note(storage?.persisted?.());

let hasAsked = false;

/** Firefox asks its user, so this is done once, when games are first added, unless the user wants it `again`. */
export function askToPersist(again = false): void {
  if (again || !hasAsked) note(storage?.persist?.());
  hasAsked = true;
}
