import type { Database } from "../database";

/** The stored motif indexes. They are small, and are read at the start because the engine cannot wait for one. */
export async function loadMotifIndexes(connect: () => Promise<Database>): Promise<{
  readIndex: (segment: string, motif: string) => Uint8Array | string;
  writeIndex: (segment: string, motif: string, bytes: Uint8Array) => void;
}> {
  const { store } = (await connect()).transaction("motifIndexes");
  const [keys, values] = await Promise.all([store.getAllKeys(), store.getAll()]);
  const indexes = new Map(keys.map((key, at) => [key.join(), values[at]]));
  return {
    readIndex: (...key) => indexes.get(key.join()) ?? "",
    writeIndex(segment, motif, bytes) {
      const copy = bytes.slice();
      indexes.set([segment, motif].join(), copy);
      // An index that cannot be stored is made again at the next visit.
      connect()
        .then((database) => database.put("motifIndexes", copy, [segment, motif]))
        .catch(() => undefined);
    },
  };
}
