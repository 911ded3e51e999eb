// Fetches all the published games.
import pLimit from "p-limit";
import { fileAddress } from "../../common/location";
import { observable } from "../../common/observable";
import { fetchSiteFile, notFetched } from "../siteFile";
import { cached, keepFile } from "./cache";
import { publishedCatalogue } from "./catalogue";
import { bytesLacking, noteWhatIsHere } from "./presence";

const NO_ROOM = "The browser has no room to keep all the games, so they last only until this page is closed.";

export const addressOf = (file: string): string => fileAddress(`games/${file}`);

/** Reads a body, and counts its bytes as they come. */
function bodyOf(response: Response, onBytes: (count: number) => void): Promise<Blob> {
  const counter = new TransformStream<Uint8Array, Uint8Array>({
    transform(chunk, stream) {
      onBytes(chunk.length);
      stream.enqueue(chunk);
    },
  });
  return new Response(response.body?.pipeThrough(counter)).blob().catch(() => Promise.reject(notFetched()));
}

/** Fetches every file that is not here. Returns false if the browser had no room to keep them all. */
export async function fetchAll(onBytes: (count: number) => void, signal?: AbortSignal): Promise<boolean> {
  const [{ sizes }, { files }] = await Promise.all([publishedCatalogue(), cached()]);
  const fetchFile = async ([name, size]: [string, number]): Promise<boolean> => {
    const file = await bodyOf(await fetchSiteFile(addressOf(name), { cache: "no-store", signal }), onBytes);
    if (file.size !== size) throw notFetched();
    return keepFile(name, file);
  };
  const twoAtOnce = pLimit(2);
  const lacking = [...sizes].filter(([name]) => !files.has(name));
  const kept = await Promise.all(lacking.map((file) => twoAtOnce(fetchFile, file))).finally(noteWhatIsHere);
  return kept.every(Boolean);
}

/** The download that the visitor has asked for. It has `cancel` while it runs. */
export const wholeDownload = observable<{ cancel?: () => void; share?: number; error?: string }>({});

export async function startWholeDownload(): Promise<void> {
  if (wholeDownload.get().cancel) return;
  const controller = new AbortController();
  const cancel = (): void => controller.abort();
  const total = bytesLacking.get();
  let done = 0;
  const onBytes = (count: number): void => {
    if (!controller.signal.aborted) wholeDownload.set({ cancel, share: (done += count) / total });
  };
  onBytes(0);
  try {
    wholeDownload.set({ error: (await fetchAll(onBytes, controller.signal)) ? undefined : NO_ROOM });
  } catch {
    wholeDownload.set(
      controller.signal.aborted ? {} : { error: "The games could not all be fetched. Is the network up?" },
    );
    cancel();
  }
}
