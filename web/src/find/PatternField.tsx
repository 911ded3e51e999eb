import type { ReactElement, ReactNode } from "react";
import { UNREACHABLE } from "../api/errors";
import { Problem } from "../common/Problem";
import { capitalised } from "../common/words";
import type { Change } from "./address";
import type { Pattern } from "./usePattern";

interface Props {
  text: string;
  pattern: Pattern;
  onChange: Change;
  /** Shown beside the field. */
  children: ReactNode;
}

/** The pattern as text, with notes on the parts that the board cannot show. */
export function PatternField({ text, pattern, onChange, children }: Props): ReactElement {
  const error = pattern.error === UNREACHABLE ? undefined : pattern.error;
  return (
    <>
      <div className="row">
        <input
          className="notation grow"
          aria-label="Pattern"
          aria-invalid={error !== undefined}
          placeholder="Or type Nf7 kh8, or paste a FEN or moves"
          autoCapitalize="off"
          autoCorrect="off"
          spellCheck={false}
          value={text}
          onChange={({ target }) => onChange({ pattern: target.value }, true)}
        />
        {children}
      </div>
      <Problem message={error} />
      {pattern.zones.length > 0 && (
        <p className="quiet">Also somewhere, though not drawn: {pattern.zones.join(" ")}</p>
      )}
      {pattern.turn && (
        <p className="quiet">
          {capitalised(pattern.turn)} is to move.{" "}
          <button
            type="button"
            className="link"
            onClick={() => onChange({ pattern: pattern.textFor(pattern.squares) })}
          >
            Let it be either side
          </button>
        </p>
      )}
    </>
  );
}
