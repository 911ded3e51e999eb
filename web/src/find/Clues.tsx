import type { ReactElement } from "react";
import { labelOf } from "../api/labels";
import type { Clue } from "../api/schema";
import { parameterFor } from "./request";
import { ChangeButton, type Apply } from "./results/ChangeButton";

type ShownClue = Pick<Clue, "text" | "changes">;

/** A rejected request gets no clues from the server, so the field that the error names stands in for them. */
export function rejectedClues(field: string | undefined, parameters: URLSearchParams): ShownClue[] {
  if (!field || field === "pattern" || !parameters.has(parameterFor(field))) return [];
  // The switch for the user's own pieces sets `by` too.
  return [{ text: labelOf(field), changes: { [field]: null, ...(field === "side" && { by: null }) } }];
}

interface Props {
  clues: ShownClue[];
  onApply?: Apply;
}

/** A chip for each clue that is not drawn on the board. A click drops the clue. */
export function Clues({ clues, onApply }: Props): ReactElement | null {
  return clues.length === 0 ? null : (
    <div className="row wrap chips clues" role="group" aria-label="Your clues">
      {clues.map(({ text, changes }, at) => (
        <ChangeButton key={at} aria-label={`Drop ${text}`} title={text} {...{ changes, onApply }}>
          <span>{text}</span> ✕
        </ChangeButton>
      ))}
    </div>
  );
}
