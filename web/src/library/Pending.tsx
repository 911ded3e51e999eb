import type { ReactElement } from "react";
import { Link } from "../common/Link";
import { counted } from "../common/words";
import { TaskList } from "./TaskList";
import { foundNoGames, isFile, isUnderWay, needsAttention } from "./tasks";
import type { Library } from "./useLibrary";

const MOST_ROWS = 2;

/** The Find page's list of tasks that are running or went wrong. Many files are summed up in one line. */
export function Pending({ library }: { library: Library }): ReactElement {
  const open = library.tasks.filter(
    (task) =>
      !task.isDismissed &&
      (isUnderWay(task) || needsAttention(task) || foundNoGames(task, library.collections)),
  );
  const files = open.filter(isFile);
  const running = files.filter(isUnderWay).length;
  const isBrief = files.length > MOST_ROWS;
  return (
    <>
      <TaskList library={library} tasks={isBrief ? open.filter((task) => !isFile(task)) : open} canDismiss />
      {isBrief && (
        <p className="row panel brief" role="status">
          <span className="grow">
            {running > 0 && `Adding ${counted(running, "file")}. `}
            {running < files.length && `${counted(files.length - running, "file")} had problems. `}
            <Link href="/library">See each file</Link>
          </span>
          {running === 0 && (
            <button
              type="button"
              className="plain"
              aria-label="Dismiss"
              onClick={() => files.forEach(library.dismiss)}
            >
              ✕
            </button>
          )}
        </p>
      )}
    </>
  );
}
