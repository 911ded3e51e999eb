import type { ReactElement } from "react";
import type { Job } from "../api/schema";
import { reportInAppWords } from "../api/wording";
import { Problem } from "../common/Problem";
import { capitalised, counted } from "../common/words";
import { EncodingOffer } from "./EncodingOffer";
import { NextStep } from "./NextStep";
import { foundNoGames, isUnderWay, type Task } from "./tasks";
import type { Library } from "./useLibrary";

function progressText({ state, kind, progress: { place, games, waiting_for } }: Job): string {
  if (place)
    return `Number ${place} in the queue${games > 0 ? `, with ${counted(games, "game")} so far` : ""}`;
  if (state === "queued") return "Waiting its turn";
  return capitalised(
    (waiting_for && reportInAppWords(waiting_for)) ??
      `${kind === "sync" ? "downloading" : "reading"}: ${counted(games, "game")} so far`,
  );
}

function statusOf(task: Task): string {
  const { job, file, share, error, isCancelling, isCancelled } = task;
  if (isCancelling && isUnderWay(task)) return "Cancelling";
  if (!job)
    return isCancelled
      ? "Cancelled"
      : error
        ? "Nothing added"
        : file && share === undefined
          ? "Waiting its turn"
          : "Sending";
  const { state, outcome } = job;
  if (!outcome) return progressText(job);
  const fresh = outcome.added - outcome.updated;
  const parts = [];
  if (fresh > 0) parts.push(`added ${counted(fresh, "game")}`);
  if (outcome.updated > 0) parts.push(`updated ${counted(outcome.updated, "game")}`);
  if (outcome.removed) parts.push(`removed ${counted(outcome.removed, "game")} that Lichess no longer has`);
  if (parts.length === 0) parts.push(state === "done" ? "nothing new" : "nothing added");
  // A download looks at its latest months again, which is no news to the user.
  if (outcome.duplicates > 0 && job.kind === "import")
    parts.push(`${outcome.duplicates.toLocaleString("en")} already there`);
  if (outcome.truncated > 0)
    parts.push(`${outcome.truncated.toLocaleString("en")} kept only up to an invalid move`);
  if (outcome.skipped > 0) parts.push(`${outcome.skipped.toLocaleString("en")} skipped`);
  const isTooLate = isCancelling && (state === "done" || outcome.added > 0);
  const cancellation = state === "cancelled" ? "cancelled: " : isTooLate ? "too late to cancel: " : "";
  return capitalised(cancellation + parts.join(", "));
}

interface Props {
  library: Library;
  tasks: Task[];
  canDismiss?: boolean;
}

export function TaskList({ library, tasks, canDismiss }: Props): ReactElement | null {
  if (tasks.length === 0) return null;
  return (
    <ul className="jobs" aria-label="Downloads and imports">
      {tasks.map((task) => {
        const { name, job } = task;
        const warnings = job?.outcome?.warnings ?? [];
        const share = job
          ? job.progress.total
            ? job.progress.done / job.progress.total
            : undefined
          : task.share;
        return (
          <li key={task.key}>
            <div className="row">
              <span className="grow">
                <strong>{name}</strong>{" "}
                <span className="quiet" role={isUnderWay(task) ? undefined : "status"}>
                  {foundNoGames(task, library.collections) ? "This account has no games" : statusOf(task)}
                </span>
              </span>
              {isUnderWay(task) && (
                <button type="button" disabled={task.isCancelling} onClick={() => library.cancel(task)}>
                  Cancel
                </button>
              )}
              {!isUnderWay(task) && canDismiss && (
                <button
                  type="button"
                  className="plain"
                  aria-label={`Dismiss ${name}`}
                  onClick={() => library.dismiss(task)}
                >
                  ✕
                </button>
              )}
            </div>
            {isUnderWay(task) && <progress aria-label={`Progress of ${name}`} value={share} />}
            <Problem message={task.error} />
            {job?.outcome?.errors.map((error) => (
              <Problem key={error} message={reportInAppWords(error)} />
            ))}
            <NextStep task={task} library={library} />
            <EncodingOffer task={task} library={library} />
            {warnings.length > 0 && (
              <details>
                <summary>What was skipped or may be misread, and why</summary>
                <ul className="notes">
                  {warnings.map((warning, at) => (
                    <li key={at}>{reportInAppWords(warning)}</li>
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
