import { useEffect, useRef, type MouseEvent, type ReactElement, type ReactNode } from "react";

/** Undo and Redo would change the page behind the dialog, through its own keys or the browser's. */
function holdBackUndo(event: KeyboardEvent): void {
  if (!(event.ctrlKey || event.metaKey) || !/^[zy]$/i.test(event.key)) return;
  if (event.target instanceof HTMLInputElement && event.target.type === "text") return;
  event.preventDefault();
  event.stopPropagation();
}

/** For `onClickCapture`. When a click closes a dialog, the second click of a pair lands on what was behind it. */
export function ignoreRepeatedClick(event: MouseEvent): void {
  if (event.detail < 2) return;
  event.preventDefault();
  event.stopPropagation();
}

/** It closes the dialog that it is in. */
export function CloseButton(): ReactElement {
  return (
    <button
      type="button"
      className="plain"
      aria-label="Close"
      onClick={({ currentTarget }) => currentTarget.closest("dialog")?.close()}
    >
      ✕
    </button>
  );
}

interface Props {
  className: string;
  label: string;
  onClose: () => void;
  children: ReactNode;
}

/** A dialog that is open while it is mounted. A click beside it closes it. */
export function Modal({ className, label, onClose, children }: Props): ReactElement {
  const dialog = useRef<HTMLDialogElement>(null);
  useEffect(() => {
    if (!dialog.current?.open) dialog.current?.showModal();
    // Each dialog needs a listener of its own, or closing the upper one would remove the lower one's.
    const onKey = (event: KeyboardEvent): void => holdBackUndo(event);
    addEventListener("keydown", onKey, true);
    return () => removeEventListener("keydown", onKey, true);
  }, []);

  // Where the last run of clicks began. It is null while that is still the run which opened the dialog.
  const pressed = useRef<EventTarget>(null);
  return (
    <dialog
      ref={dialog}
      className={className}
      aria-label={label}
      // React also reports the closing of a dialog within this one.
      onClose={({ target }) => target === dialog.current && onClose()}
      onMouseDown={(event) => {
        if (event.detail < 2) pressed.current = event.target;
        else if (!pressed.current) event.preventDefault();
      }}
      onClickCapture={(event) => !pressed.current && ignoreRepeatedClick(event)}
      onClick={({ target }) => {
        if (target === dialog.current && pressed.current === target) dialog.current.close();
      }}
    >
      {children}
    </dialog>
  );
}
