import type { ButtonHTMLAttributes, ReactElement } from "react";

export function Chip({
  pressed,
  ...rest
}: ButtonHTMLAttributes<HTMLButtonElement> & { pressed?: boolean }): ReactElement {
  return <button type="button" className="chip" aria-pressed={pressed} {...rest} />;
}
