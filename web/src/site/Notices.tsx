import { useState, type ReactElement } from "react";
import { currentPage } from "../common/location";
import { Notice } from "../common/Notice";
import { useObserved } from "../common/observable";
import { Problem } from "../common/Problem";
import { sizeText } from "../common/words";
import { isUnderWay } from "../library/tasks";
import type { Library } from "../library/useLibrary";
import { Backup } from "./Backup";
import { hasOwnGames } from "./collections";
import { lostImports } from "./jobs/runner";
import { hasUpdate } from "./offline";
import { isPersistent } from "./persistence";
import { isCutOff } from "./published/presence";
import { bytesFetched } from "./published/ranges";
import { wholeDownload } from "./published/wholeFiles";
import { STORAGE_NAME } from "./settings";

const WARNED_KEY = `${STORAGE_NAME} warned`;

function StorageWarning({ library }: { library: Library }): ReactElement | null {
  const [isDismissed, setDismissed] = useState(() => localStorage.getItem(WARNED_KEY) !== null);
  const isAtRisk = !useObserved(isPersistent) && hasOwnGames(library) && !library.tasks.some(isUnderWay);
  const dismiss = (): void => {
    localStorage.setItem(WARNED_KEY, "yes");
    setDismissed(true);
  };
  // The library's page says the same at length.
  return isAtRisk && !isDismissed && currentPage() === "/" ? (
    <Notice
      text="This browser has not agreed to keep your games. It may delete them to make room."
      onDismiss={dismiss}
    >
      <Backup />
    </Notice>
  ) : null;
}

function FetchProgress(): ReactElement | null {
  const bytes = useObserved(bytesFetched) ?? 0;
  return bytes < 500_000 ? null : (
    <p className="panel fetching">Fetching this site’s games: {sizeText(bytes)}</p>
  );
}

function WholeDownload(): ReactElement {
  const { cancel, share, error } = useObserved(wholeDownload);
  if (!cancel) return <Problem message={error} />;
  return (
    <Notice text="Fetching this site’s games">
      <progress aria-label="Progress of this site’s games" value={share} />
      <button type="button" onClick={cancel}>
        Cancel
      </button>
    </Notice>
  );
}

export function Notices({ library }: { library: Library }): ReactElement {
  const lost = useObserved(lostImports);
  const isOutdated = useObserved(hasUpdate);
  const isOwnOnly = useObserved(isCutOff) && hasOwnGames(library);
  return (
    <>
      {isOutdated && (
        <Notice text="There is a new version of this site. Your games stay as they are.">
          <button type="button" onClick={() => location.reload()}>
            Reload
          </button>
        </Notice>
      )}
      {lost.length > 0 && (
        <Notice
          text={`The page was closed before it had read ${lost.length === 1 ? lost.join() : `${lost.length} files`}. Please add ${lost.length === 1 ? "it" : "them"} again.`}
          onDismiss={() => lostImports.set([])}
        />
      )}
      {isOwnOnly && (
        <Notice text="You are offline, so only your own games are searched unless you choose a collection." />
      )}
      <WholeDownload />
      <StorageWarning library={library} />
      <FetchProgress />
    </>
  );
}
