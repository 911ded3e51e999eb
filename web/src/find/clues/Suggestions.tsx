import { Fragment, type ReactElement } from "react";
import { ChangeButton, type Apply } from "../results/ChangeButton";
import type { Fault } from "./faults";

/** The names that a misspelt one is like. A click puts one in its place. */
export function Suggestions({ fault, onApply }: { fault: Fault; onApply?: Apply }): ReactElement | null {
  const { field, suggestions = [] } = fault;
  if (suggestions.length === 0) return null;
  return (
    <span className="suggestions">
      Did you mean{" "}
      {suggestions.map(({ name, games }, at) => (
        <Fragment key={name}>
          {at > 0 && "; "}
          <ChangeButton className="link" changes={{ [field]: name }} onApply={onApply}>
            <bdi>{name}</bdi>
          </ChangeButton>
          {games && `\u00a0(${games})`}
        </Fragment>
      ))}
      ?
    </span>
  );
}
