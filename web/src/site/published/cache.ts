// The parts of the published games that this browser has fetched. Failing to store one only costs another fetch.
import { connector, keysOf, type Range } from "../database";
import { loadedOnce } from "../loadedOnce";
import { STORAGE_NAME } from "../settings";
import type { Piece } from "../worker/main";
import { publishedCatalogue } from "./catalogue";

const connect = connector(STORAGE_NAME);

interface Contents {
  files: Map<string, Blob>;
  ranges: Range[];
}

/** Also deletes what the site no longer publishes. */
async function load(): Promise<Contents> {
  const [{ sizes }, database] = await Promise.all([publishedCatalogue(), connect()]);
  const [names, ranges] = await Promise.all([
    database.getAllKeys("publishedFiles"),
    database.getAllKeys("publishedRanges"),
  ]);
  const files = new Map<string, Blob>();
  for (const name of new Set([...names, ...ranges.map(([file]) => file)])) {
    if (!sizes.has(name)) await deleteFile(name);
    const file = await database.get("publishedFiles", name);
    if (file) files.set(name, file);
  }
  return { files, ranges: ranges.filter(([file]) => sizes.has(file)) };
}

async function deleteFile(name: string): Promise<void> {
  const database = await connect();
  await database.delete("publishedFiles", name);
  await database.delete("publishedRanges", keysOf(name));
  await database.delete("motifIndexes", keysOf(name));
}

export const cached = loadedOnce(load);

/** Returns the stored pieces that have some of the wanted bytes. */
export async function cachedPieces(wanted: Range[]): Promise<Piece[]> {
  const [{ ranges }, database] = await Promise.all([cached(), connect()]);
  const isWanted = ([file, begin, end]: Range): boolean =>
    wanted.some((range) => range[1] < end && begin < range[2] && range[0] === file);
  const { store } = database.transaction("publishedRanges");
  const read = async (range: Range): Promise<Piece[]> => {
    // The browser may have deleted it, or never have had room for it.
    const bytes = await store.get(range).catch(() => undefined);
    return bytes ? [{ range, bytes }] : [];
  };
  return (await Promise.all(ranges.filter(isWanted).map(read))).flat();
}

export async function keepPieces(pieces: Piece[]): Promise<void> {
  const [{ ranges }, database] = await Promise.all([cached(), connect()]);
  const { store, done } = database.transaction("publishedRanges", "readwrite", { durability: "relaxed" });
  // `put` copies the bytes at once, so there is no need to wait for the disk.
  void Promise.allSettled([...pieces.map(({ range, bytes }) => store.put(bytes, range)), done]);
  for (const { range } of pieces) ranges.push(range);
}

/** Returns false if the file could not be stored. It then lasts until the page is closed. */
export async function keepFile(name: string, file: Blob): Promise<boolean> {
  const [contents, database] = await Promise.all([cached(), connect()]);
  contents.files.set(name, file);
  contents.ranges = contents.ranges.filter(([each]) => each !== name);
  try {
    await database.delete("publishedRanges", keysOf(name));
    await database.put("publishedFiles", file, name);
    return true;
  } catch {
    return false;
  }
}

export async function clearCache(): Promise<void> {
  for (const name of (await publishedCatalogue()).sizes.keys()) await deleteFile(name);
  cached.forget();
}
