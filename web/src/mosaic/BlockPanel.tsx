import type { ReactElement } from "react";
import type { DetailedMosaic } from "../api/schema";
import { ALL_SQUARES, parseBoard } from "../board/squares";
import { StaticBoard } from "../board/StaticBoard";
import { Frequencies } from "./Frequencies";
import type { Selection } from "./scene";

/** The 8 by 8 tiles whose centres give one square of the answer. */
export function blockOf(square: string): Selection {
  const number = ALL_SQUARES.indexOf(square);
  return { row: 8 * Math.floor(number / 8), column: 8 * (number % 8), span: 8 };
}

export function BlockPanel({ mosaic, block }: { mosaic: DetailedMosaic; block: Selection }): ReactElement {
  const { row, column } = block;
  const number = row + column / 8;
  const square = ALL_SQUARES[number];
  const centres = mosaic.centres[number] ?? "";
  const { reasons = [], frequencies = [] } = mosaic.unsure.find((each) => each.square === square) ?? {};
  return (
    <section className="panel stack chosen" aria-label="Chosen block">
      <h2 aria-live="polite">
        The block for {square}{" "}
        <span className="quiet">
          rows {row}–{row + 7}, columns {column}–{column + 7}
        </span>
      </h2>
      <StaticBoard squares={parseBoard(centres)} label={centres} coordinates />
      <p className="quiet">
        Its tiles’ centres make this position. Exactly one black piece should give checkmate if it were white,
        and that piece goes on {square} of the answer.
      </p>
      <p>Why it is unsure: {reasons.join("; ")}.</p>
      {frequencies.length > 0 && (
        <p className="frequencies">
          Check <Frequencies list={frequencies} />.
        </p>
      )}
    </section>
  );
}
