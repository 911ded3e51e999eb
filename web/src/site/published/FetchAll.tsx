import { useQueryClient } from "@tanstack/react-query";
import type { ReactElement } from "react";
import { observable, useObserved } from "../../common/observable";
import { Problem } from "../../common/Problem";
import { sizeText } from "../../common/words";
import { fetchAll } from "./files";

const NO_ROOM = "The browser has no room to keep all the games, so they last only until this page is closed.";

/** It goes on when the visitor turns to another page of the app. */
const download = observable<{ controller?: AbortController; done?: number; error?: string }>({});

async function start(): Promise<void> {
  const controller = new AbortController();
  let done = 0;
  download.set({ controller, done });
  try {
    const onBytes = (count: number): void => {
      if (!controller.signal.aborted) download.set({ controller, done: (done += count) });
    };
    download.set({ error: (await fetchAll(onBytes, controller.signal)) ? undefined : NO_ROOM });
  } catch {
    const wasCancelled = controller.signal.aborted;
    controller.abort();
    download.set({
      error: wasCancelled ? undefined : "The games could not all be fetched. Is the network up?",
    });
  }
}

/** A button that fetches all the published games, of `bytes` in all, and its progress. */
export function FetchAll({ bytes, isNeeded }: { bytes: number; isNeeded: boolean }): ReactElement {
  const { controller, done, error } = useObserved(download);
  const client = useQueryClient();
  return (
    <>
      {controller && (
        <>
          <progress className="grow" aria-label="Fetching the site’s games" value={done} max={bytes} />
          <button type="button" onClick={() => controller.abort()}>
            Cancel
          </button>
        </>
      )}
      {!controller && isNeeded && (
        <button type="button" onClick={() => void start().then(() => client.invalidateQueries())}>
          Fetch them all ({sizeText(bytes)})
        </button>
      )}
      <Problem message={error} />
    </>
  );
}
