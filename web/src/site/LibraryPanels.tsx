import type { ReactElement } from "react";
import { useObserved } from "../common/observable";
import { sizeText } from "../common/words";
import type { Library } from "../library/useLibrary";
import { Backup } from "./Backup";
import { hasOwnGames, publishedBytes } from "./collections";
import { installPrompt } from "./offline";
import { askToPersist, isPersistent } from "./persistence";
import { bytesLacking, forgetAll, isSmall } from "./published/presence";
import { startWholeDownload, wholeDownload } from "./published/wholeFiles";

function OwnGames({ library }: { library: Library }): ReactElement {
  const isSafe = useObserved(isPersistent);
  const prompt = useObserved(installPrompt);
  return (
    <section className="panel stack">
      <h2>On this device</h2>
      <p>
        The games that you add stay in this browser, and you can search them offline. They are sent nowhere.
      </p>
      {hasOwnGames(library) && (
        <p className={isSafe ? "quiet" : undefined}>
          {isSafe
            ? "The browser has agreed to keep them until you clear its data."
            : "The browser has not agreed to keep them. It may delete them when it runs short of room, or if you stay away for a week. Installing this page as an app often prevents that."}{" "}
          A backup is one PGN file, which you can add again here or anywhere.
        </p>
      )}
      <div className="row wrap">
        {hasOwnGames(library) && <Backup />}
        {hasOwnGames(library) && !isSafe && (
          <button type="button" onClick={() => askToPersist(true)}>
            Ask the browser again
          </button>
        )}
        {prompt && (
          <button
            type="button"
            onClick={() => void prompt.prompt().finally(() => installPrompt.set(undefined))}
          >
            Install as an app
          </button>
        )}
      </div>
    </section>
  );
}

function PublishedGames(): ReactElement {
  const lacking = useObserved(bytesLacking);
  const isFetching = useObserved(wholeDownload).cancel !== undefined;
  return (
    <section className="panel stack">
      <h2>This site’s games</h2>
      <p>
        {lacking > 0
          ? "A search fetches only the parts that it reads, and this browser keeps them. To search offline, fetch them all."
          : "They are all on this device."}
      </p>
      <div className="row wrap">
        {lacking > 0 && (
          <button type="button" disabled={isFetching} onClick={() => void startWholeDownload()}>
            Fetch them all ({sizeText(lacking)} to go)
          </button>
        )}
        <button type="button" disabled={isFetching} onClick={() => void forgetAll()}>
          Remove from this device
        </button>
      </div>
    </section>
  );
}

export function LibraryPanels({ library }: { library: Library }): ReactElement {
  return (
    <>
      <OwnGames library={library} />
      {!isSmall(publishedBytes(library)) && <PublishedGames />}
    </>
  );
}
