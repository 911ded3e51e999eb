import type { ReactElement } from "react";

export function Problem({ message }: { message: string | null | undefined }): ReactElement | null {
  return message ? (
    <p className="problem" role="alert">
      {message}
    </p>
  ) : null;
}
