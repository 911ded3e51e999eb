import { wrap, type Remote } from "comlink";
import pLimit from "p-limit";
import { ApiError } from "../api/errors";
import { fileAddress } from "../common/location";
import { loadedOnce } from "./loadedOnce";
import { publishedCatalogue } from "./published/catalogue";
import { SETTINGS, STORAGE_NAME } from "./settings";
import { fetchSiteFile } from "./siteFile";
import type { WorkerApi } from "./worker/main";

// A worker obeys the page's security policy only if its script is a blob.
const SCRIPT = URL.createObjectURL(new Blob([SETTINGS.worker], { type: "text/javascript" }));

async function compile(): Promise<WebAssembly.Module> {
  const response = await fetchSiteFile(fileAddress(SETTINGS.engine));
  // Only streaming lets the browser keep the compiled code, and it needs a type that some hosts do not send.
  return response.headers.get("Content-Type") === "application/wasm"
    ? WebAssembly.compileStreaming(response)
    : WebAssembly.compile(await response.arrayBuffer());
}

const compiled = loadedOnce(compile);

interface Started {
  worker: Worker;
  api: Remote<WorkerApi>;
  /** Rejects if the worker fails outside any call. */
  crashed: Promise<never>;
  ready: Promise<void>;
}

function startWorker(): Started {
  const worker = new Worker(SCRIPT);
  const api = wrap<WorkerApi>(worker);
  const crashed = new Promise<never>((_resolve, reject) =>
    worker.addEventListener("error", ({ message }) =>
      reject(new Error(`The engine has stopped. ${message}`)),
    ),
  );
  const start = async (): Promise<void> => {
    const [module, { text }] = await Promise.all([compiled(), publishedCatalogue()]);
    await api.start({ module, storageName: STORAGE_NAME, publishedCatalogue: text });
  };
  const ready = Promise.race([start(), crashed]);
  // The first work reports a failure.
  ready.catch(() => undefined);
  return { worker, api, crashed, ready };
}

/** A worker and its queue. The worker is started when it is needed, and again after it has failed. */
export class Lane {
  private readonly queue = pLimit(1);
  private started?: Started;
  private idleTimer?: number;
  private stopAddress = URL.createObjectURL(new Blob());

  /** An engine never gives memory back. So one that is seldom used is ended after `idleMs` without work. */
  constructor(private readonly idleMs?: number) {
    // A browser may freeze a page for its Back button. A worker that is frozen in a transaction blocks every writer.
    addEventListener("pagehide", () => this.reset());
  }

  warmUp(): void {
    this.started ??= startWorker();
  }

  /** Makes the next work start a new worker, which has read nothing. */
  reset(): void {
    this.started?.worker.terminate();
    this.started = undefined;
  }

  /** `signal` stops the work: see `StopSignal`. Work that it stops before its turn is not begun. */
  run<Result>(
    work: (api: Remote<WorkerApi>, stopAddress: string) => Promise<Result>,
    signal?: AbortSignal,
  ): Promise<Result> {
    return this.queue(async () => {
      clearTimeout(this.idleTimer);
      const { api, ready, crashed } = (this.started ??= startWorker());
      const stop = (): void => {
        URL.revokeObjectURL(this.stopAddress);
        this.stopAddress = URL.createObjectURL(new Blob());
        void api.stop();
      };
      try {
        await ready;
        signal?.throwIfAborted();
        signal?.addEventListener("abort", stop);
        return await Promise.race([work(api, this.stopAddress), crashed]);
      } catch (error) {
        if (error !== signal?.reason && !(error instanceof ApiError)) this.reset();
        // Only the engine's own faults have other names.
        const isPlain = ["Error", "AbortError"].includes((error as Error).name);
        throw isPlain ? error : new Error(`The engine failed, and has been started again. ${String(error)}`);
      } finally {
        signal?.removeEventListener("abort", stop);
        if (this.idleMs) this.idleTimer = window.setTimeout(() => this.reset(), this.idleMs);
      }
    });
  }
}
