import type { ReactElement, ReactNode } from "react";

interface Props {
  text: string;
  children?: ReactNode;
  onDismiss?: () => void;
}

/** A message in a panel. Its children are the buttons that answer it. */
export function Notice({ text, children, onDismiss }: Props): ReactElement {
  return (
    <div className="row wrap panel brief notice">
      <span className="grow" role="status">
        {text}
      </span>
      {children}
      {onDismiss && (
        <button type="button" className="plain" aria-label="Dismiss this note" onClick={onDismiss}>
          ✕
        </button>
      )}
    </div>
  );
}
