import { useMutation } from "@tanstack/react-query";
import { useState, type ReactElement } from "react";
import { api } from "../../api/client";
import { download } from "../../common/download";
import { Problem } from "../../common/Problem";
import { counted } from "../../common/words";
import type { Library } from "../../library/useLibrary";
import { useScope } from "../useScope";
import { fileNameOf, Formats, MOST_ON_SHEET, type FileKind } from "./Formats";
import { KeepDialog } from "./KeepDialog";
import { SaveForm } from "./SaveForm";
import { keyOf, MOST_TICKS, setTicked, setTicks, useTicks, type Tick } from "./ticks";

function TickedPanel({ library, close }: { library: Library; close: () => void }): ReactElement {
  const ticks = useTicks();
  const { scope } = useScope(library, null);
  const fetchFile = (kind: FileKind, chosen = ticks): Promise<Blob> =>
    api.exportHits({
      ...kind,
      hits: chosen.slice(0, kind.format === "pdf" ? MOST_ON_SHEET : undefined).map(({ place }) => place),
      // A visitor's ticks may be from the site's own games as well as from their accounts.
      in: library.accounts.length > 0 ? library.collections?.map(({ name }) => name) : scope,
    });
  const { mutate, isPending, error } = useMutation({
    mutationFn: (kind: FileKind) => fetchFile(kind),
    onSuccess: (file, { format }) => download(fileNameOf(format), file),
  });
  return (
    <>
      <Formats count={ticks.length} isDisabled={isPending} onChoose={mutate} />
      {isPending && (
        <p className="quiet" role="status">
          Preparing…
        </p>
      )}
      <Problem message={error?.message} />
      {library.role === "owner" && (
        <SaveForm
          library={library}
          ticks={ticks}
          fetchPgn={(chosen) => fetchFile({ format: "pgn" }, chosen)}
          onOpen={close}
        />
      )}
      <ol className="ticked-list" aria-label="Ticked positions">
        {ticks.map((tick, index) => (
          <li key={keyOf(tick)} className="row">
            <span className="quiet">{index + 1}</span>
            <bdi className="grow">{tick.label}</bdi>
            <button
              type="button"
              className="plain"
              aria-label={`Untick ${tick.label}`}
              onClick={() => {
                if (ticks.length === 1) close();
                setTicked(tick, false);
              }}
            >
              ✕
            </button>
          </li>
        ))}
      </ol>
    </>
  );
}

/** The bar that appears when some hits are ticked, and the dialog that it opens. */
export function Ticked({ library }: { library: Library }): ReactElement | null {
  const ticks = useTicks();
  const [isOpen, setOpen] = useState(false);
  const [cleared, setCleared] = useState<Tick[]>([]);
  const isEmpty = ticks.length === 0;
  if (!isEmpty && cleared.length > 0) setCleared([]);
  if (isEmpty && isOpen) setOpen(false);
  if (isEmpty && cleared.length === 0) return null;
  const clearOrUndo = (): void => {
    setTicks(cleared);
    setCleared(ticks);
  };
  return (
    <div className="row ticked-bar" role="group" aria-label="Ticked">
      <span className="grow" role="status">
        {isEmpty ? "None" : ticks.length} ticked{ticks.length >= MOST_TICKS && ", the most"}
      </span>
      <button type="button" className="plain" onClick={clearOrUndo}>
        {isEmpty ? "Tick again" : "Untick all"}
      </button>
      {isEmpty ? (
        <button type="button" className="plain" aria-label="Dismiss" onClick={() => setCleared([])}>
          ✕
        </button>
      ) : (
        <button type="button" className="primary" aria-haspopup="dialog" onClick={() => setOpen(true)}>
          Keep…
        </button>
      )}
      {isOpen && (
        <KeepDialog title={`Keep ${counted(ticks.length, "position")}`} onClose={() => setOpen(false)}>
          {(close) => <TickedPanel {...{ library, close }} />}
        </KeepDialog>
      )}
    </div>
  );
}
