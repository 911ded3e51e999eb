// A worker, with an engine of its own. It does one call or one job at a time.
import { expose } from "comlink";
import createModule from "dejaboard-engine";
import { connector, type Range } from "../database";
import type { Call, DownloadOrder, Engine, ImportOrder, Reply } from "./engine";
import { loadMotifIndexes } from "./motifIndexes";
import { readNow } from "./readNow";
import { runJob, type JobEnd, type JobReport } from "./runJob";
import { StopSignal } from "./stopSignal";
import { StoredLibrary } from "./storedLibrary";

const PROGRESS_MS = 100;

export interface Setup {
  module: WebAssembly.Module;
  storageName: string;
  publishedCatalogue: string;
}

/** Some bytes of a published file. */
export interface Piece {
  range: Range;
  bytes: ArrayBuffer;
}

/** Nothing if the call needs more of the published games before it can go on. */
export type Outcome = Reply<Blob> | undefined;

let engine: Engine;
let library: StoredLibrary;
/** Those that are whole on this device. */
let publishedFiles = new Map<string, Blob>();

const blobNamed = (name: string): Blob | undefined => library.blobs.get(name) ?? publishedFiles.get(name);

/** The call or job in hand. */
let work: { stop: StopSignal; file?: Blob; written: Blob[]; report?: (news: JobReport) => void };

async function start({ module, storageName, publishedCatalogue }: Setup): Promise<void> {
  const connect = connector(storageName);
  library = new StoredLibrary(storageName, connect);
  const [{ Engine }, motifIndexes] = await Promise.all([
    new Promise<Awaited<ReturnType<typeof createModule>>>((resolve, reject) => {
      createModule({
        locateFile: (name) => name,
        instantiateWasm: (imports, done) => void WebAssembly.instantiate(module, imports).then(done, reject),
      }).then(resolve, reject);
    }),
    loadMotifIndexes(connect),
  ]);
  let nextProgress = 0;
  engine = new Engine({
    ...motifIndexes,
    hasBlob: (name) => blobNamed(name) !== undefined,
    readBlob: (name, offset, out) => readNow(blobNamed(name), offset, out),
    readFile: (offset, out) => !readNow(work.file, offset, out),
    write: (bytes) => void work.written.push(new Blob([bytes.slice()])),
    isStopped: () => work.stop.isStopped(),
    showProgress(job) {
      if (performance.now() < nextProgress) return;
      nextProgress = performance.now() + PROGRESS_MS;
      work.report?.({ job: JSON.parse(job) as JobReport["job"] });
    },
    randomName: () => crypto.randomUUID().replaceAll("-", ""),
  });
  const failure = engine.open(publishedCatalogue);
  if (failure) throw new Error(`This site’s games cannot be opened: ${failure}`);
}

function runCall(): Outcome {
  const reply = engine.runCall();
  return reply && { ...reply, body: new Blob([...(reply.status < 400 ? work.written : []), reply.body]) };
}

const api = {
  start,

  /** `stopAddress` is for a `StopSignal`. */
  async call(call: Call, stopAddress: string): Promise<Outcome> {
    work = { stop: new StopSignal(stopAddress), file: call.file, written: [] };
    await library.refresh(engine);
    engine.beginCall(call);
    return runCall();
  },

  missing: (granule: number): Range[] => engine.missing(granule),

  /** Runs the call again with more of the published games. The engine reads from the whole files by itself. */
  resume(pieces: Piece[], wholeFiles: Map<string, Blob>): Outcome {
    publishedFiles = wholeFiles;
    for (const { range, bytes } of pieces) engine.supply(range[0], range[1], bytes);
    return runCall();
  },

  /** For a call that changes the library. */
  async change(call: Call, stopAddress: string): Promise<Outcome> {
    work = { stop: new StopSignal(stopAddress), written: [] };
    let outcome: Outcome;
    await library.change(engine, () => {
      engine.beginCall(call);
      outcome = runCall();
    });
    return outcome;
  },

  runJob(
    order: ImportOrder | DownloadOrder,
    stopAddress: string,
    report: (news: JobReport) => void,
  ): Promise<JobEnd> {
    const isImport = "file" in order;
    work = {
      stop: new StopSignal(stopAddress),
      file: isImport ? order.file : undefined,
      written: [],
      report,
    };
    const begin = (): void => (isImport ? engine.importFile(order) : engine.startDownload(order));
    return runJob(engine, library, begin, work.stop.signal, report);
  },

  /** Ends the waiting of the work in hand. */
  stop: (): void => (work as typeof work | undefined)?.stop.stop(),
};

export type WorkerApi = typeof api;
expose(api);
