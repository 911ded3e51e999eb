import type { ReactElement } from "react";

interface Props {
  message: string | null | undefined;
  onRetry?: () => void;
}

export function Problem({ message, onRetry }: Props): ReactElement | null {
  return message ? (
    <p className="problem" role="alert">
      {message}{" "}
      {onRetry && (
        <button type="button" className="link" onClick={onRetry}>
          Try again
        </button>
      )}
    </p>
  ) : null;
}
