import { useState, type ReactElement, type ReactNode } from "react";
import { Choice } from "../Choice";

/** The most positions of a worksheet or a sheet of diagrams. */
export const MOST_ON_SHEET = 120;

export interface FileKind<Format = "pdf" | "pgn" | "csv"> {
  format: Format;
  from_match?: boolean;
  before?: boolean;
}

export const fileNameOf = (format: string): string =>
  format === "pdf" ? "worksheet.pdf" : `games.${format}`;

const STARTS = { "": "Whole games", hit: "From the hit", before: "From before its move" };

interface Props {
  count: number;
  isDisabled?: boolean;
  onChoose: (kind: FileKind) => void;
  /** More rows. */
  children?: ReactNode;
}

/** The kinds of file that hits can be saved as. */
export function Formats({ count, isDisabled, onChoose, children }: Props): ReactElement {
  const [start, setStart] = useState("");
  const button = (name: string, kind: FileKind): ReactElement => (
    <button type="button" aria-disabled={isDisabled} onClick={() => isDisabled || onChoose(kind)}>
      {name}
    </button>
  );
  return (
    <div className="formats">
      {button("Worksheet", { format: "pdf" })}
      <span className="quiet">
        A PDF of the positions before the move, with the answers at the end.
        {count > MOST_ON_SHEET && ` It takes the first ${MOST_ON_SHEET}.`}
      </span>
      {button("PGN", { format: "pgn", from_match: start !== "", before: start === "before" })}
      <Choice aria-label="Where the PGN begins" value={start} choices={STARTS} onChange={setStart} />
      {button("Table", { format: "csv" })}
      <span className="quiet">A CSV file for a spreadsheet.</span>
      {children}
    </div>
  );
}
