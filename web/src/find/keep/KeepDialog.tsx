import { useEffect, useRef, type ReactElement, type ReactNode } from "react";

interface Props {
  title: string;
  onClose: () => void;
  /** Closing through `close` gives the focus back to the button that opened the dialog. */
  children: (close: () => void) => ReactNode;
}

export function KeepDialog({ title, onClose, children }: Props): ReactElement {
  const dialog = useRef<HTMLDialogElement>(null);
  useEffect(() => {
    if (!dialog.current?.open) dialog.current?.showModal();
  }, []);
  const close = (): void => dialog.current?.close();
  return (
    <dialog
      ref={dialog}
      className="keep"
      aria-label={title}
      onClose={onClose}
      // Ctrl+Z must not reach the board behind the dialog.
      onKeyDown={(event) => event.stopPropagation()}
      // The second half of a double click on the opening button lands on the backdrop.
      onClick={({ target, detail }) => target === dialog.current && detail < 2 && close()}
    >
      <div className="stack">
        <div className="row">
          <h2 className="grow">{title}</h2>
          <button type="button" className="plain" aria-label="Close" onClick={close}>
            ✕
          </button>
        </div>
        {children(close)}
      </div>
    </dialog>
  );
}
