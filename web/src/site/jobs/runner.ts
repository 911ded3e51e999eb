// Runs imports and downloads, one of each kind at a time among all tabs. A tab holds a lock for each of its active
// jobs, so another tab that gets the lock of an active job knows that the first has been closed.
import { proxy } from "comlink";
import { api } from "../../api/client";
import type { Job } from "../../api/schema";
import { observable } from "../../common/observable";
import { endedJob, isActive, isOfStudies } from "../../library/tasks";
import { Lane } from "../lane";
import { forgetLogin, lichessLogin } from "../login";
import { askToPersist } from "../persistence";
import { SETTINGS, STORAGE_NAME } from "../settings";
import type { DownloadOrder, ImportOrder } from "../worker/engine";
import type { JobEnd, JobReport } from "../worker/runJob";
import {
  allJobs,
  isOwn,
  jobWithId,
  onOtherTabsRecord,
  saveRecord,
  storedRecord,
  type JobRecord,
} from "./records";
import { noteSitePause, sitePauseLeft } from "./sitePause";

const IDLE_MS = 5000;
const CANCEL_WAIT_MS = 3000;
const CLOSED = "The page was closed before this file was read. Please add it again.";

/** The names of the files whose import ended with their tab. */
export const lostImports = observable<string[]>([]);

const lanes = { import: new Lane(IDLE_MS), "chess.com": new Lane(IDLE_MS), lichess: new Lane(IDLE_MS) };
type Queue = keyof typeof lanes;

const queueOf = ({ kind, collection }: Job): Queue =>
  kind === "import" ? "import" : collection.startsWith("lichess/") ? "lichess" : "chess.com";
const lockOf = (id: string): string => `${STORAGE_NAME} job ${id}`;

const controllers = new Map<string, AbortController>();
const cancellations = new BroadcastChannel(`${STORAGE_NAME} cancel`);
cancellations.onmessage = ({ data }) => controllers.get(data as string)?.abort();

// A download goes on at the next visit, but a file cannot be read again.
addEventListener("beforeunload", (event) => {
  if (allJobs().some((job) => job.kind === "import" && controllers.has(job.id))) event.preventDefault();
});

async function gamesIn(collection: string): Promise<number> {
  const all = await api.collections([]);
  return all.find(({ name, published }) => name === collection && !published)?.games ?? 0;
}

type FileOrder = Omit<ImportOrder, "job">;

async function perform(record: JobRecord, signal: AbortSignal, file?: FileOrder): Promise<Job> {
  const queue = queueOf(record.job);
  let hasEnded = false;
  const report = ({ job, sitePauseMs }: JobReport): void => {
    if (sitePauseMs) noteSitePause(queue, sitePauseMs);
    // A report can overtake the job's end, or come after it.
    if (isActive(job) && !hasEnded) saveRecord(Object.assign(record, { job }));
  };
  const run = (order: ImportOrder | DownloadOrder): Promise<JobEnd> =>
    lanes[queue].run((api, stopAddress) => api.runJob(order, stopAddress, proxy(report)), signal);
  const download = async (token: string): Promise<JobEnd> => {
    // An earlier run may have saved games, in a tab that was closed before it could say so.
    const added = Math.max((await gamesIn(record.job.collection)) - record.gamesBefore, 0);
    return run({ job: record.job, added, token, sites: SETTINGS.sites, sitePauseMs: sitePauseLeft(queue) });
  };

  try {
    if (file) return (await run({ ...file, job: record.job })).job;
    // The login has no permission for studies, so Lichess would refuse it even for a public one.
    const takesLogin = queue === "lichess" && !isOfStudies(record.job.collection);
    const token = (takesLogin && lichessLogin.get()?.token) || "";
    const { job, wasUnauthorized } = await download(token);
    if (!token || !wasUnauthorized) return job;
    // The login has expired, or was revoked on Lichess.
    forgetLogin();
    return (await download("")).job;
  } finally {
    hasEnded = true;
  }
}

/** The caller holds the job's lock. */
async function runInTurn(record: JobRecord, file?: FileOrder): Promise<void> {
  const { id } = record.job;
  const controller = new AbortController();
  const { signal } = controller;
  controllers.set(id, controller);
  saveRecord(record);
  const queue = queueOf(record.job);
  // The sites count the requests of a whole device, so their locks are shared with any other site of this origin.
  const lock = queue === "import" ? `${STORAGE_NAME} import` : `dejaboard ${queue}`;
  const job = await navigator.locks
    .request(lock, { signal }, () => perform(record, signal, file))
    .catch((error: unknown) =>
      endedJob(
        record.job,
        file ? 0 : record.job.progress.games,
        signal.aborted ? undefined : (error as Error).message,
      ),
    );
  saveRecord({ ...record, job });
  controllers.delete(id);
}

let lastTime = 0;

function submit(job: Job, gamesBefore: number, file?: FileOrder): Promise<Job> {
  askToPersist();
  lastTime = Math.max(Date.now(), lastTime + 1);
  const record = { job, time: lastTime, gamesBefore };
  return new Promise((resolve) => {
    void navigator.locks.request(lockOf(job.id), () => {
      resolve(job);
      return runInTurn(record, file);
    });
  });
}

export const submitImport = (job: Job, file: Blob, parameters: URLSearchParams): Promise<Job> =>
  submit(job, 0, {
    file,
    strict: parameters.has("strict") && !["0", "false"].includes(parameters.get("strict") ?? ""),
    encoding: parameters.get("encoding") ?? "",
  });

/** Returns the job, or an active one for the same account. */
export async function submitDownload(job: Job): Promise<Job> {
  const isSame = (other: Job): boolean =>
    other.kind === "sync" && other.collection === job.collection && isActive(other);
  const gamesBefore = await gamesIn(job.collection);
  return allJobs().find(isSame) ?? submit(job, gamesBefore);
}

/** Cancels a job of any tab, and waits a moment for it to end. */
export async function cancelJob(id: string): Promise<Job | undefined> {
  controllers.get(id)?.abort();
  cancellations.postMessage(id);
  const signal = AbortSignal.timeout(CANCEL_WAIT_MS);
  await navigator.locks.request(lockOf(id), { signal }, () => undefined).catch(() => undefined);
  return jobWithId(id);
}

export async function cancelJobsOf(collection: string): Promise<void> {
  const jobs = allJobs().filter(
    (job) => isActive(job) && job.collection.toLowerCase() === collection.toLowerCase(),
  );
  await Promise.all(jobs.map(({ id }) => cancelJob(id)));
}

async function adopt(id: string): Promise<void> {
  // Another tab's last change to localStorage may arrive later than its lock.
  await new Promise((resolve) => setTimeout(resolve, 300));
  const record = storedRecord(id);
  if (!record || !isActive(record.job)) return;
  if (record.job.kind === "sync") return runInTurn(record);
  saveRecord({ ...record, job: endedJob(record.job, 0, CLOSED) });
  lostImports.set([...lostImports.get(), record.job.file ?? record.job.collection]);
}

/** From now on, takes over the jobs of any tab that is closed. A download goes on, and an import fails. */
export function adoptJobs(): void {
  const watched = new Set<string>();
  const watch = (): void => {
    for (const { id } of allJobs().filter(isActive)) {
      if (!isOwn(id) && !watched.has(id)) void navigator.locks.request(lockOf(id), () => adopt(id));
      watched.add(id);
    }
  };
  watch();
  onOtherTabsRecord(watch);
}
