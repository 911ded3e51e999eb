import type { ReactElement } from "react";
import type { Job } from "../api/types";
import { Problem } from "../common/Problem";
import { capitalised, counted } from "../common/words";
import { isActive, type Library } from "./useLibrary";

function statusOf({ state, kind, progress, outcome }: Job): string {
  if (!outcome) {
    if (state === "queued") return "Waiting its turn";
    return capitalised(
      progress.waiting_for ??
        `${kind === "sync" ? "downloading" : "reading"}: ${counted(progress.games, "game")} so far`,
    );
  }
  const fresh = outcome.added - outcome.updated;
  const parts = [];
  if (fresh > 0) parts.push(`added ${counted(fresh, "game")}`);
  if (outcome.updated > 0) parts.push(`updated ${counted(outcome.updated, "game")}`);
  if (parts.length === 0) parts.push(state === "done" ? "nothing new" : "nothing added");
  if (outcome.duplicates > 0) parts.push(`${outcome.duplicates.toLocaleString("en")} already there`);
  if (outcome.truncated > 0)
    parts.push(`${outcome.truncated.toLocaleString("en")} kept only up to a faulty move`);
  if (outcome.skipped > 0) parts.push(`${outcome.skipped.toLocaleString("en")} skipped`);
  return capitalised((state === "cancelled" ? "cancelled: " : "") + parts.join(", "));
}

interface Props {
  library: Library;
  jobs: Job[];
  canDismiss?: boolean;
}

export function JobList({ library, jobs, canDismiss }: Props): ReactElement | null {
  if (jobs.length + library.sending.length === 0) return null;
  return (
    <ul className="jobs" aria-label="Downloads and imports">
      {library.sending.map(({ file, share, cancel }, at) => (
        <li key={at}>
          <div className="row">
            <span className="grow">
              <strong>{file.name}</strong> <span className="quiet">Sending</span>
            </span>
            <button type="button" onClick={cancel}>
              Cancel
            </button>
          </div>
          <progress aria-label={`Sending ${file.name}`} value={share} />
        </li>
      ))}
      {jobs.map((job) => {
        const name = job.file ?? job.collection;
        const warnings = job.outcome?.warnings ?? [];
        return (
          <li key={job.id}>
            <div className="row">
              <span className="grow">
                <strong>{name}</strong>{" "}
                <span className="quiet" role={isActive(job) ? undefined : "status"}>
                  {statusOf(job)}
                </span>
              </span>
              {isActive(job) && (
                <button type="button" onClick={() => library.cancel(job)}>
                  Cancel
                </button>
              )}
              {!isActive(job) && canDismiss && (
                <button
                  type="button"
                  className="plain"
                  aria-label={`Dismiss ${name}`}
                  onClick={() => library.dismiss(job)}
                >
                  ✕
                </button>
              )}
            </div>
            {isActive(job) && (
              <progress
                aria-label={`Progress of ${name}`}
                value={job.progress.total ? job.progress.done / job.progress.total : undefined}
              />
            )}
            {job.outcome?.errors.map((error) => (
              <Problem key={error} message={error} />
            ))}
            {warnings.length > 0 && (
              <details>
                <summary>What was skipped or may be misread, and why</summary>
                <ul className="notes">
                  {warnings.map((warning, at) => (
                    <li key={at}>{warning}</li>
                  ))}
                </ul>
              </details>
            )}
          </li>
        );
      })}
    </ul>
  );
}
