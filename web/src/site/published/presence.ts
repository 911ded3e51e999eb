// How much of the published library is on this device.
import { observable } from "../../common/observable";
import { cached, clearCache } from "./cache";
import { publishedCatalogue } from "./catalogue";

/** A library up to this size is fetched whole, unasked and in few requests. */
export const isSmall = (bytes: number): boolean => bytes <= 8_000_000;

/** The size of the files that are not whole here, or zero if the library is small. */
export const bytesLacking = observable(0);

/** The device is offline, and lacks some of the published games. */
export const isCutOff = observable(false);

const noteConnection = (): void => isCutOff.set(!navigator.onLine && bytesLacking.get() > 0);
bytesLacking.subscribe(noteConnection);
for (const event of ["online", "offline"]) addEventListener(event, noteConnection);

export async function noteWhatIsHere(): Promise<void> {
  const [{ sizes, bytes }, { files }] = await Promise.all([publishedCatalogue(), cached()]);
  const lacking = isSmall(bytes)
    ? 0
    : [...sizes].reduce((sum, [name, size]) => sum + (files.has(name) ? 0 : size), 0);
  if (lacking !== bytesLacking.get()) bytesLacking.set(lacking);
}

export async function forgetAll(): Promise<void> {
  await clearCache();
  await noteWhatIsHere();
}
