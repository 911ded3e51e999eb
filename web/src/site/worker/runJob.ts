import type { Job } from "../../api/schema";
import { askSite } from "./askSite";
import type { Engine, Step } from "./engine";
import type { StoredLibrary } from "./storedLibrary";

export interface JobReport {
  job: Job;
  /** For how long the site must not be asked. */
  sitePauseMs?: number;
}

export interface JobEnd {
  job: Job;
  /** The last answer from the site was a 401. */
  wasUnauthorized: boolean;
}

function sleep(milliseconds: number, signal: AbortSignal): Promise<void> {
  return new Promise((resolve, reject) => {
    signal.throwIfAborted();
    setTimeout(resolve, milliseconds);
    signal.addEventListener("abort", () => reject(signal.reason as Error));
  });
}

/** Runs the job that `start` begins in the engine. It does the job's waiting, and saves what each step changes. */
export async function runJob(
  engine: Engine,
  library: StoredLibrary,
  start: () => void,
  signal: AbortSignal,
  report: (news: JobReport) => void,
): Promise<JobEnd> {
  let hasStarted = false;
  let wasUnauthorized = false;
  const advance = async (work: () => void): Promise<Step> => {
    await library.change(engine, work, signal);
    const step = engine.noteSaved();
    report({ sitePauseMs: step.sitePauseMs, job: JSON.parse(step.job) as Job });
    return step;
  };
  const receive = async (bytes: Uint8Array | string): Promise<void> => {
    const step = await advance(() => engine.receive(bytes));
    if (!step.request) throw new Error("the job has ended");
  };

  try {
    let step = await advance(() => {
      hasStarted = true;
      start();
    });
    while (step.request ?? step.sleepMs !== undefined) {
      if (step.request) {
        const response = await askSite(step.request, signal, receive);
        wasUnauthorized = response.status === 401;
        step = await advance(() => engine.answer(response));
      } else {
        await sleep(step.sleepMs ?? 0, signal);
        step = await advance(() => engine.wake());
      }
    }
    return { job: JSON.parse(step.job) as Job, wasUnauthorized };
  } catch (error) {
    // After a trap, the engine's memory cannot be trusted.
    if (!(hasStarted as boolean) || !(error instanceof Error) || error instanceof WebAssembly.RuntimeError)
      throw error;
    const job = engine.abandon(signal.aborted ? "" : error.message);
    return { job: JSON.parse(job) as Job, wasUnauthorized };
  }
}
