// The imports and downloads of all the site's tabs. They are in localStorage, which has room even if IndexedDB has none.
import type { Job } from "../../api/schema";
import { isActive } from "../../library/tasks";
import { STORAGE_NAME } from "../settings";

const PREFIX = `${STORAGE_NAME} job `;
const MOST_ENDED = 30;

export interface JobRecord {
  job: Job;
  /** When it was submitted, in milliseconds. */
  time: number;
  /** For a download: the games that its collection had before. */
  gamesBefore: number;
}

/** This tab's own jobs, which stay known even if they cannot be stored. */
const own = new Map<string, JobRecord>();

export function storedRecord(id: string): JobRecord | undefined {
  const text = localStorage.getItem(PREFIX + id);
  return text ? (JSON.parse(text) as JobRecord) : undefined;
}

function storedRecords(): JobRecord[] {
  return Object.keys(localStorage)
    .filter((key) => key.startsWith(PREFIX))
    .flatMap((key) => storedRecord(key.slice(PREFIX.length)) ?? []);
}

const newestFirst = (records: JobRecord[]): JobRecord[] => records.sort((a, b) => b.time - a.time);

/** Newest first. */
export function allJobs(): Job[] {
  const others = storedRecords().filter(({ job }) => !own.has(job.id));
  return newestFirst([...own.values(), ...others]).map(({ job }) => job);
}

export const jobWithId = (id: string): Job | undefined => allJobs().find((job) => job.id === id);

export const isOwn = (id: string): boolean => own.has(id);

export function saveRecord(record: JobRecord): void {
  own.set(record.job.id, record);
  try {
    if (!isActive(record.job)) {
      const ended = newestFirst(storedRecords().filter(({ job }) => !isActive(job)));
      for (const { job } of ended.slice(MOST_ENDED - 1)) localStorage.removeItem(PREFIX + job.id);
    }
    localStorage.setItem(PREFIX + record.job.id, JSON.stringify(record));
  } catch {
    // An earlier state must not stay, or another tab would take the job for abandoned.
    localStorage.removeItem(PREFIX + record.job.id);
  }
}

/** Calls `listener` whenever another tab changes a record. */
export function onOtherTabsRecord(listener: () => void): void {
  addEventListener("storage", ({ key }) => key?.startsWith(PREFIX) && listener());
}
