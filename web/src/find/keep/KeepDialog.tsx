import { useRef, type ReactElement, type ReactNode } from "react";
import { CloseButton, Modal } from "../../common/Modal";

interface Props {
  title: string;
  onClose: () => void;
  /** Closing through `close` gives the focus back to the button that opened the dialog. */
  children: (close: () => void) => ReactNode;
}

export function KeepDialog({ title, onClose, children }: Props): ReactElement {
  const content = useRef<HTMLDivElement>(null);
  const close = (): void => content.current?.closest("dialog")?.close();
  return (
    <Modal className="keep" label={title} onClose={onClose}>
      <div ref={content} className="stack">
        <div className="row">
          <h2 className="grow">{title}</h2>
          <CloseButton />
        </div>
        {children(close)}
      </div>
    </Modal>
  );
}
