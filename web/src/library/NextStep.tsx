import { useEffect, useState, type ReactElement } from "react";
import { foundNoGames, hasFailed, isFile, isOfStudies, type Task } from "./tasks";
import type { Library } from "./useLibrary";

/** The errors of a download that a second try would meet again. Each says what to do instead, if anything helps. */
const LASTING =
  /the address may be wrong|lists no public study|is private;|nothing there that it will export|more games than this site has room for/;

/** Whether that time has come. Renders again when it does. */
function useHasCome(time = 0): boolean {
  const [now, setNow] = useState(Date.now);
  useEffect(() => {
    if (time <= now) return;
    const timer = setTimeout(() => setNow(time), time - Date.now());
    return () => clearTimeout(timer);
  }, [time, now]);
  return time <= now;
}

/** What the user can do about a download or an import that brought no games, or not all of them. */
export function NextStep({ task, library }: { task: Task; library: Library }): ReactElement | null {
  const { job, file, name, encoding = "" } = task;
  const mayRetry = useHasCome(task.retryAt);
  if (task.isDismissed) return null;
  if (job?.outcome?.unknown_account || foundNoGames(task, library.collections))
    return <p className="quiet">Check the spelling, and that the right site is chosen.</p>;
  // A file that the server has read would fail in the same way again.
  if (!hasFailed(task) || task.isRefused || (job && isFile(task))) return null;
  if (job?.outcome?.errors.every((error) => LASTING.test(error))) return null;
  const retry = (): void => {
    library.dismiss(task);
    if (file) library.addFiles([file], encoding);
    else library.sync(name);
  };
  return (
    <div className="row">
      <span className="quiet grow">
        {job &&
          (isOfStudies(name)
            ? "Any games that you had are still here."
            : "What has arrived is kept, and the next try fetches only the rest.")}
      </span>
      <button type="button" disabled={!mayRetry} onClick={retry}>
        Try again
      </button>
    </div>
  );
}
