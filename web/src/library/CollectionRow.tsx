import { useMutation } from "@tanstack/react-query";
import { useState, type ReactElement } from "react";
import type { Collection } from "../api/schema";
import { Link } from "../common/Link";
import { Problem } from "../common/Problem";
import { counted, sizeText } from "../common/words";
import { isActive } from "./tasks";
import type { Library } from "./useLibrary";

function warningOf(
  { name, games, account, url, partial }: Collection,
  { history }: Library,
): string | undefined {
  const job = history.find((task) => task.job?.collection === name)?.job;
  if (job && isActive(job)) return partial ? "Partial: still downloading" : undefined;
  if (job?.state === "failed")
    return account || url !== undefined
      ? `${partial && games > 0 ? "Partial: the" : "The"} last download failed`
      : "Its last file could not be read in full";
  if (partial && job?.state === "cancelled") return "Partial: the download was cancelled";
  return partial ? "Partial: the download did not finish" : undefined;
}

export function CollectionRow({
  collection,
  library,
}: {
  collection: Collection;
  library: Library;
}): ReactElement {
  const { name, title = "", url } = collection;
  const [isAsking, setAsking] = useState(false);
  const removal = useMutation({ mutationFn: () => library.remove(name), onError: () => setAsking(false) });
  const isOwn = !collection.published && (library.role === "owner" || library.accounts.includes(name));
  const verb = library.role === "owner" ? "Remove" : "Forget";
  return (
    <li className="stack">
      <div className="row wrap">
        <span className="grow">
          <Link href={`/?in=${encodeURIComponent(name)}`}>{title || name}</Link>
          {title && <span className="quiet block">{name}</span>}
          <span className="quiet block">
            {counted(collection.games, "game")} · {sizeText(collection.bytes)}
            {collection.published && " · from this site"}
          </span>
          <span className="flaw block">{!collection.published && warningOf(collection, library)}</span>
        </span>
        {isOwn && (
          <span className="row">
            {(collection.account || url !== undefined) && (
              <button
                type="button"
                aria-label={`Refresh ${name}`}
                disabled={library.history.some(({ job }) => job?.collection === name && isActive(job))}
                onClick={() => library.sync(name)}
              >
                Refresh
              </button>
            )}
            <button
              type="button"
              aria-label={`${verb} ${name}`}
              aria-expanded={isAsking}
              onClick={() => setAsking(true)}
            >
              {verb}
            </button>
          </span>
        )}
      </div>
      {/* The confirmation is on a separate line, so that a double tap cannot hit it. */}
      {isAsking && !removal.isPending && (
        <div className="row wrap">
          <button type="button" className="danger" onClick={() => removal.mutate()}>
            {verb} {counted(collection.games, "game")}
          </button>
          <button type="button" onClick={() => setAsking(false)}>
            Keep
          </button>
        </div>
      )}
      {removal.isPending && (
        <p className="quiet" role="status">
          Removing… <progress aria-label={`Removing ${name}`} />
        </p>
      )}
      <Problem message={removal.error?.message} />
    </li>
  );
}
