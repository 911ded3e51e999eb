// All that the site keeps in IndexedDB. docs/library.md describes it, and released libraries depend on it.
import { openDB, type DBSchema, type IDBPDatabase } from "idb";
import { loadedOnce, type LoadedOnce } from "./loadedOnce";

/** A part of a published file: its name, and where the part begins and ends. */
export type Range = [file: string, begin: number, end: number];

interface Schema extends DBSchema {
  /** The revision is a random text, which changes with the catalogue. */
  library: { key: "catalogue" | "revision"; value: string };
  /** The ids of the catalogue's collections. Deleting one removes its collection, which needs no room. */
  collections: { key: number; value: true };
  /** The segments of the visitor's games, and their index of duplicates, by name. */
  blobs: { key: string; value: File };
  motifIndexes: { key: [segment: string, motif: string]; value: Uint8Array };
  /** What has been fetched of the published games: whole files, and parts of the others. */
  publishedFiles: { key: string; value: Blob };
  publishedRanges: { key: Range; value: ArrayBuffer };
}

export type Database = IDBPDatabase<Schema>;

const STORES = [
  "library",
  "collections",
  "blobs",
  "motifIndexes",
  "publishedFiles",
  "publishedRanges",
] as const;

/** All the keys that begin with a file's name. */
export const keysOf = (file: string): IDBKeyRange => IDBKeyRange.bound([file], [file, []]);

export const isOutOfRoom = (error: unknown): boolean =>
  error instanceof DOMException && error.name === "QuotaExceededError";

/** Returns a function that opens the database, and again after the browser has closed it. */
export function connector(name: string): () => Promise<Database> {
  const connect: LoadedOnce<Database> = loadedOnce(() =>
    openDB<Schema>(name, 1, {
      upgrade: (database) => STORES.forEach((store) => database.createObjectStore(store)),
      // Another tab wants to upgrade or delete it.
      blocking(_current, _wanted, event) {
        (event.target as IDBDatabase).close();
        connect.forget();
      },
      terminated: () => connect.forget(),
    }).catch((error: unknown) => {
      throw new Error(
        error instanceof DOMException && error.name === "VersionError"
          ? "A newer version of this page has opened your games. Please reload."
          : `The browser does not let this page use its storage. ${String(error)}`,
      );
    }),
  );
  return connect;
}
