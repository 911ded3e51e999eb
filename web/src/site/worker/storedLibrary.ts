import { isOutOfRoom, keysOf, type Database } from "../database";
import type { Changes, Engine } from "./engine";

const NO_ROOM =
  "The browser has no room left for these games. Remove a collection or free some space on this device, and try again.";

/** Keeps the engine's copy of the visitor's library in step with the one in IndexedDB. */
export class StoredLibrary {
  /** By name. */
  readonly blobs = new Map<string, File>();
  /** Null if the engine's copy is of no revision. */
  private revision: string | undefined | null = null;

  constructor(
    private readonly name: string,
    private readonly connect: () => Promise<Database>,
  ) {}

  /** Loads the library again if another worker or tab has changed it. */
  async refresh(engine: Engine): Promise<void> {
    const transaction = (await this.connect()).transaction(["library", "blobs"]);
    const library = transaction.objectStore("library");
    const revision = await library.get("revision");
    if (revision === this.revision) return;
    const [catalogue = "", blobs] = await Promise.all([
      library.get("catalogue"),
      transaction.objectStore("blobs").getAll(),
    ]);
    this.blobs.clear();
    for (const blob of blobs) this.blobs.set(blob.name, blob);
    const failure = engine.load(catalogue, blobs);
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
    try {
      await this.save(changes);
    } catch (error) {
      if (!isOutOfRoom(error) || changes.added.some(({ name }) => name.endsWith(".seg"))) throw error;
      // This is a removal, which must work without room. The next writer makes the index again.
      const deletion = (await this.connect()).transaction("blobs", "readwrite");
      await Promise.all([...changes.removed.map((name) => deletion.store.delete(name)), deletion.done]);
      await this.save({ ...changes, added: [] });
    }
  }

  private async save({ catalogue, added, removed }: Changes): Promise<void> {
    const stores = ["library", "blobs", "motifIndexes"] as const;
    const transaction = (await this.connect()).transaction(stores, "readwrite", { durability: "strict" });
    const blobs = transaction.objectStore("blobs");
    // A request that fails aborts the transaction, whose error then names the cause.
    await Promise.allSettled([
      ...removed.flatMap((name) => [
        blobs.delete(name),
        transaction.objectStore("motifIndexes").delete(keysOf(name)),
      ]),
      ...added.map((blob) => blobs.put(blob, blob.name)),
      transaction.objectStore("library").put(catalogue, "catalogue"),
      transaction.objectStore("library").put(crypto.randomUUID(), "revision"),
      transaction.done,
    ]);
    await transaction.done;
  }
}
