import type { ReactElement } from "react";
import type { Hit } from "../../api/schema";

/** A longer line shows this many moves at each end. */
const AT_EACH_END = 3;

/** Writes the moves that lead to `fen` with their numbers. Of a long line it leaves out the middle. */
function lineText(line: string[], fen: string): string {
  const [, turn, , , , moveNumber] = fen.split(" ");
  const first = 2 * Number(moveNumber) + (turn === "b" ? 1 : 0) - line.length;
  const part = (from: number, to: number): string =>
    line
      .slice(from, to)
      .map((san, at) => {
        const half = first + from + at;
        return half % 2 === 0 ? `${half / 2}.${san}` : at === 0 ? `${(half - 1) / 2}...${san}` : san;
      })
      .join(" ");
  return line.length <= 2 * AT_EACH_END + 2
    ? part(0, line.length)
    : `${part(0, AT_EACH_END)} … ${part(line.length - AT_EACH_END, line.length)}`;
}

/** Marks a hit that is in a variation, and says how it is reached. */
export function HitLine({ hit: { line, fen } }: { hit: Hit }): ReactElement | null {
  if (!line) return null;
  return (
    <p className="hit-line">
      <strong className="block">{line.length > 0 ? "In a variation" : "Goes on in a variation"}</strong>{" "}
      {lineText(line, fen)}
    </p>
  );
}
