import { useLayoutEffect, useRef, useState, type ReactElement, type ReactNode } from "react";
import { createPortal } from "react-dom";
import { foldersIn, isPicture, sortFiles } from "./droppedFiles";

/** A remark for the user, if there is one. A handler throws an `Error` to say why it did nothing. */
export type Outcome = string | undefined | Promise<string | undefined>;

interface Props {
  /** Shown while files are dragged over the page. */
  hint: string;
  onFiles: (files: File[]) => Outcome;
  onText: (text: string) => Outcome;
  /** For a page that can read a board from a picture. */
  onPicture?: (file: File) => void;
  /** Whether the page takes this paste, although it went to a field. */
  takesFromField?: (field: HTMLInputElement | HTMLTextAreaElement, text: string) => boolean;
  /** News of what the last drop began. */
  status?: ReactNode;
}

interface Note {
  problem?: string;
  remark?: string;
}

const isField = (target: EventTarget | null): target is HTMLInputElement | HTMLTextAreaElement =>
  target instanceof HTMLTextAreaElement ||
  (target instanceof HTMLInputElement && !["checkbox", "radio", "file", "range"].includes(target.type));

const openDialog = (): Element | null => document.querySelector("dialog[open]");

/**
 * Takes whatever is dropped or pasted anywhere on the page, except text that goes to a field. The page in view
 * must have exactly one: without it, the browser would leave the app to open a dropped file.
 */
export function DropTarget(props: Props): ReactElement {
  const [isOver, setOver] = useState(false);
  const [note, setNote] = useState<Note>();
  const latest = useRef(props);
  useLayoutEffect(() => {
    latest.current = props;
  });

  useLayoutEffect(() => {
    let isOwnDrag = false;
    const run = async (handle: () => Outcome, problem?: string): Promise<void> => {
      setNote(undefined);
      try {
        setNote({ problem, remark: await handle() });
      } catch (error) {
        setNote({ problem: error instanceof Error ? error.message : String(error) });
      }
    };
    const takeFiles = (transfer: DataTransfer): void => {
      const files = [...transfer.files];
      const { onPicture } = latest.current;
      if (onPicture && files[0] && files.every(isPicture)) {
        onPicture(files[0]);
        setNote(
          files.length > 1 ? { remark: "Pictures are read one at a time. This is the first." } : undefined,
        );
        return;
      }
      const { usable, problem } = sortFiles(files, foldersIn(transfer));
      if (usable.length > 0) void run(() => latest.current.onFiles(usable), problem);
      else setNote({ problem });
    };
    const takeText = (text: string): void => {
      if (text) void run(() => latest.current.onText(text));
    };

    const onDrag = (event: DragEvent): void => {
      const { dataTransfer, type, target, defaultPrevented } = event;
      const hasFiles = dataTransfer?.types.includes("Files") ?? false;
      setOver(type === "dragover" && hasFiles && !isOwnDrag);
      if (defaultPrevented || !dataTransfer || isOwnDrag || (!hasFiles && isField(target))) return;
      event.preventDefault();
      if (type !== "drop") return;
      if (hasFiles) takeFiles(dataTransfer);
      else takeText(dataTransfer.getData("text/plain").trim());
    };
    const onPaste = (event: ClipboardEvent): void => {
      const { clipboardData, target, defaultPrevented } = event;
      // The page must not change behind a dialog.
      if (defaultPrevented || !clipboardData || openDialog()) return;
      const files = [...clipboardData.files];
      const text = clipboardData.getData("text/plain").trim();
      // Office programs copy a picture of the text along with it, and file managers the file's name.
      const isFiles = files.some((file) => !text || !isPicture(file) || text.includes(file.name));
      if (!isFiles && isField(target) && !latest.current.takesFromField?.(target, text)) return;
      event.preventDefault();
      if (isFiles) takeFiles(clipboardData);
      else takeText(text);
    };

    // The note is out of date once the user goes on, and on a phone it would cover what they work on.
    const dismissFromOutside = ({ target }: Event): void => {
      if (!(target instanceof Element && target.closest(".drop-note"))) setNote(undefined);
    };

    const listening = new AbortController();
    const options = { signal: listening.signal };
    addEventListener("dragstart", ({ defaultPrevented }) => (isOwnDrag = !defaultPrevented), options);
    // A drag's source may have left the page by its end, and then there is no `dragend`.
    for (const end of ["dragend", "pointerover"]) addEventListener(end, () => (isOwnDrag = false), options);
    addEventListener("dragover", onDrag, options);
    addEventListener("drop", onDrag, options);
    addEventListener("dragleave", ({ relatedTarget }) => relatedTarget ?? setOver(false), options);
    addEventListener("paste", onPaste, options);
    for (const type of ["click", "input"]) addEventListener(type, dismissFromOutside, options);
    return () => listening.abort();
  }, []);

  const news = note && (note.remark ?? props.status);
  return createPortal(
    <>
      {isOver && (
        <div className="drop-hint">
          <strong className="panel">{props.hint}</strong>
        </div>
      )}
      {note && (note.problem ?? news) && (
        <aside className="row panel brief drop-note" aria-label="What you dropped or pasted">
          <div className="stack grow">
            {news && <p role="status">{news}</p>}
            {note.problem && <p role="alert">{note.problem}</p>}
          </div>
          <button type="button" className="plain" aria-label="Dismiss" onClick={() => setNote(undefined)}>
            ✕
          </button>
        </aside>
      )}
    </>,
    // A modal dialog covers everything that is outside it.
    openDialog() ?? document.body,
  );
}
