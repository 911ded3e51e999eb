// A visitor may be paying for every megabyte, so the app asks before a search fetches much.
import { MendableError } from "../../api/errors";
import { observable } from "../../common/observable";
import { sizeText } from "../../common/words";
import type { Extras } from "../../host";
import { STORAGE_NAME } from "../settings";
import { bytesLacking } from "./presence";

const KEY = `${STORAGE_NAME} may fetch`;
/** The moves and their indexes are about half of a library. The rest is text, of which a search reads little. */
const SHARE_SEARCHED = 0.5;

export const extras = observable<Extras | undefined>(undefined);

function update(): void {
  const bytes = bytesLacking.get();
  const isFree = bytes === 0 || sessionStorage.getItem(KEY) !== null;
  extras.set(isFree ? undefined : { size: sizeText(bytes * SHARE_SEARCHED), allow });
}

function allow(): void {
  sessionStorage.setItem(KEY, "yes");
  update();
}

bytesLacking.subscribe(update);

/** Throws unless the visitor has agreed. */
export function requireConsent(): void {
  const size = extras.get()?.size;
  if (size)
    throw new MendableError(`This search has to fetch up to ${size} of the site’s games, once.`, {
      label: "Fetch them and search",
      run: allow,
    });
}
