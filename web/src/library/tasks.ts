import type { Job } from "../api/types";

/** A download or an import that was asked for in this tab. It keeps its row whatever becomes of it. */
export interface Task {
  key: string;
  /** The file's or the account's. */
  name: string;
  file?: File;
  encoding?: string;
  /** How much of the file has been sent. */
  share?: number;
  job?: Job;
  /** Why there is no job. */
  refusal?: string;
  isCancelled?: boolean;
  isDismissed?: boolean;
}

export const isActive = (job: Job): boolean => job.state === "queued" || job.state === "running";
export const isUnsent = ({ job, refusal, isCancelled }: Task): boolean => !job && !refusal && !isCancelled;
export const isUnderWay = (task: Task): boolean => (task.job ? isActive(task.job) : isUnsent(task));
export const isFile = ({ file, job }: Task): boolean => file !== undefined || job?.kind === "import";
export const hasFailed = ({ job, refusal }: Task): boolean =>
  refusal !== undefined || job?.state === "failed";
export const needsAttention = (task: Task): boolean =>
  hasFailed(task) || (task.job?.outcome?.warnings.length ?? 0) > 0;

export const taskOf = (job: Job): Task => ({ key: job.id, name: job.file ?? job.collection, job });
