import type { ButtonHTMLAttributes, ReactElement } from "react";
import type { Changes } from "../../api/schema";

/** Applies changes that the server offered for the current search, and searches again. */
export type Apply = (changes: Changes) => void;

interface Props extends ButtonHTMLAttributes<HTMLButtonElement> {
  changes: Changes;
  /** Undefined while the results in view are those of an earlier search, whose changes no longer apply. */
  onApply: Apply | undefined;
}

export function ChangeButton({ changes, onApply, className = "chip", ...rest }: Props): ReactElement {
  return (
    <button
      type="button"
      className={`${className} change`}
      aria-disabled={!onApply}
      onClick={() => onApply?.(changes)}
      {...rest}
    />
  );
}
