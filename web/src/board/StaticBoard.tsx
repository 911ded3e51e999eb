import { memo, type ReactElement } from "react";
import type { Side } from "../api/schema";
import { squareClass } from "./squareClass";
import { squaresFrom, type Background, type Squares } from "./squares";
import { Mark } from "./symbols";

interface Props {
  squares: Squares;
  label: string;
  side?: Side;
  background?: Background;
  marked?: string[];
  differing?: string[];
  /** Each gets a question mark in its corner. */
  unsure?: string[];
  coordinates?: boolean;
}

export const StaticBoard = memo(function StaticBoard({
  squares,
  label,
  side = "white",
  background = {},
  marked,
  differing,
  unsure,
  coordinates,
}: Props): ReactElement {
  return (
    <svg className="static-board" viewBox="0 0 360 360" role="img" aria-label={label}>
      {squaresFrom(side).map((square, at) => {
        const symbol = squares[square];
        const differs = differing?.includes(square);
        return (
          <g key={square} transform={`translate(${45 * (at % 8)} ${45 * Math.floor(at / 8)})`}>
            <rect className={squareClass(square, symbol, background)} width="45" height="45" />
            {differs && <rect className="differing" x="2" y="2" width="41" height="41" />}
            {!differs && marked?.includes(square) && <rect className="marked" width="45" height="45" />}
            {coordinates && at % 8 === 0 && (
              <text className="coordinate" x="2" y="9">
                {square[1]}
              </text>
            )}
            {coordinates && at >= 56 && (
              <text className="coordinate" x="38" y="43">
                {square[0]}
              </text>
            )}
            {symbol !== "-" && <Mark symbol={symbol ?? "?"} />}
            {unsure?.includes(square) && (
              <text className="unsure" x="34" y="15">
                ?
              </text>
            )}
          </g>
        );
      })}
    </svg>
  );
});
