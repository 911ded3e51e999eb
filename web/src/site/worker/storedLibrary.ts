import { isOutOfRoom, keysOf, type Database } from "../database";
import type { Changes, Engine } from "./engine";

const NO_ROOM =
  "The browser has no room left for these games. Remove a collection or free some space on this device, and try again.";

/** Keeps the engine's copy of the visitor's library in step with the one in IndexedDB. */
export class StoredLibrary {
  /** By name. */
  readonly blobs = new Map<string, File>();
  /** Null if the engine's copy is of no revision. */
  private revision: string | null = null;

  constructor(
    private readonly name: string,
    private readonly connect: () => Promise<Database>,
  ) {}

  /** Loads the library again if another worker or tab has changed it. */
  async refresh(engine: Engine): Promise<void> {
    const transaction = (await this.connect()).transaction(["library", "collections", "blobs"]);
    const library = transaction.objectStore("library");
    const [saved, collections] = await Promise.all([
      library.get("revision"),
      transaction.objectStore("collections").getAllKeys(),
    ]);
    const revision = [saved, collections.length].join();
    if (revision === this.revision) return;
    const [catalogue = "", blobs] = await Promise.all([
      library.get("catalogue"),
      transaction.objectStore("blobs").getAll(),
    ]);
    this.blobs.clear();
    for (const blob of blobs) this.blobs.set(blob.name, blob);
    const failure = engine.load(catalogue, blobs, collections);
    if (failure) throw new Error(failure);
    this.revision = revision;
  }

  /** Runs `work` as the only writer in any tab, and saves all that it changes or none of it. */
  async change(engine: Engine, work: () => void, signal?: AbortSignal): Promise<void> {
    await navigator.locks.request(`${this.name} write`, { signal }, async () => {
      await this.refresh(engine);
      // Whatever goes wrong from here on, the engine's copy may be ahead of the stored one.
      const { revision } = this;
      this.revision = null;
      work();
      const changes = engine.takeChanges();
      if (!changes) return void (this.revision = revision);
      try {
        await this.saveEvenIfFull(changes);
      } catch (error) {
        throw new Error(
          isOutOfRoom(error)
            ? NO_ROOM
            : `The browser did not store the games, as may happen in a private window. ${String(error)}`,
        );
      }
    });
  }

  private async saveEvenIfFull(changes: Changes): Promise<void> {
    const stored = await (await this.connect()).getAllKeys("collections");
    const gone = stored.filter((id) => !changes.collections.includes(id));
    try {
      await this.save(changes, gone, true);
    } catch (error) {
      if (!isOutOfRoom(error) || gone.length === 0) throw error;
      // A removal must work without room. The next writer stores the catalogue, and makes the index again.
      await this.save(changes, gone, false);
    }
  }

  private async save(
    { catalogue, collections, added, removed }: Changes,
    gone: number[],
    hasRoom: boolean,
  ): Promise<void> {
    const stores = ["library", "collections", "blobs", "motifIndexes"] as const;
    const transaction = (await this.connect()).transaction(stores, "readwrite", { durability: "strict" });
    const [library, ids, blobs] = [
      transaction.objectStore("library"),
      transaction.objectStore("collections"),
      transaction.objectStore("blobs"),
    ];
    const deletions = [
      ...gone.map((id) => ids.delete(id)),
      ...removed.flatMap((name) => [
        blobs.delete(name),
        transaction.objectStore("motifIndexes").delete(keysOf(name)),
      ]),
    ];
    const additions = (): Promise<unknown>[] => [
      ...collections.map((id) => ids.put(true, id)),
      ...added.map((blob) => blobs.put(blob, blob.name)),
      library.put(catalogue, "catalogue"),
      library.put(crypto.randomUUID(), "revision"),
    ];
    // A request that fails aborts the transaction, whose error then names the cause.
    await Promise.allSettled([...deletions, ...(hasRoom ? additions() : []), transaction.done]);
    await transaction.done;
  }
}
