import type { Collection, Job } from "../api/schema";

/** A download or an import that this tab follows. It has a row in the list even if it never gets a job. */
export interface Task {
  key: string;
  /** The name of the file or the account. */
  name: string;
  file?: File;
  encoding?: string;
  /** Aborts the upload. */
  controller?: AbortController;
  /** How much of the file has been sent, from 0 to 1. */
  share?: number;
  job?: Job;
  /** Why the server did not start a job. */
  error?: string;
  /** If the same request may succeed later, the time from which to try. */
  retryAt?: number;
  /** The same request would be refused again. */
  isRefused?: boolean;
  /** The user has pressed Cancel. The job may still end as done, if that was too late. */
  isCancelling?: boolean;
  /** The server has confirmed that the upload will never get a job. */
  isCancelled?: boolean;
  isDismissed?: boolean;
}

export const isActive = (job: Job): boolean => job.state === "queued" || job.state === "running";
export const isUnsent = ({ job, error, isCancelled }: Task): boolean => !job && !error && !isCancelled;
export const isUnderWay = (task: Task): boolean => (task.job ? isActive(task.job) : isUnsent(task));
export const isFile = ({ file, job }: Task): boolean => file !== undefined || job?.kind === "import";
/** Whether the collection is of Lichess studies or a broadcast. */
export const isOfStudies = (collection: string): boolean => /^lichess\/(study|broadcast)\//.test(collection);
export const hasFailed = ({ job, error }: Task): boolean => error !== undefined || job?.state === "failed";
export const needsAttention = (task: Task): boolean =>
  hasFailed(task) ||
  (task.job?.outcome?.warnings.length ?? 0) > 0 ||
  task.job?.outcome?.encoding !== undefined;

/** Whether it is a finished download of an account that has no games. */
export function foundNoGames({ job }: Task, collections: Collection[] = []): boolean {
  if (job?.kind !== "sync" || job.state !== "done" || job.outcome?.added) return false;
  return collections.some(({ name, account, games }) => name === job.collection && account && games === 0);
}

export const taskOf = (job: Job): Task => ({ key: job.id, name: job.file ?? job.collection, job });

/** Ends a job that nothing is running: as failed if there is an error, and otherwise as cancelled. */
export function endedJob(job: Job, added: number, error?: string): Job {
  const outcome = {
    collection: job.collection,
    added,
    updated: 0,
    duplicates: 0,
    copies: 0,
    truncated: 0,
    skipped: 0,
    warnings: [],
    errors: error ? [error] : [],
    unknown_account: false,
  };
  return { ...job, state: error ? "failed" : "cancelled", outcome };
}
