import { useContext, useState, type ReactElement, type ReactNode } from "react";
import type { DetailedMosaic } from "../api/schema";
import { ALL_SQUARES, parseBoard } from "../board/squares";
import { StaticBoard } from "../board/StaticBoard";
import { CopyButton } from "../common/CopyButton";
import { counted } from "../common/words";
import { Frequencies, TileFinder } from "./Frequencies";

/** A list can have thousands of buttons, so it is only rendered while it is open. */
function Folded({
  title,
  count,
  children,
}: {
  title: string;
  count: number;
  children: ReactNode;
}): ReactElement | false {
  const [isOpen, setOpen] = useState(false);
  return (
    count > 0 && (
      <details onToggle={({ currentTarget }) => setOpen(currentTarget.open)}>
        <summary>
          {title} ({count.toLocaleString("en")})
        </summary>
        {isOpen && (
          <div className="notes frequencies" role="group" aria-label={title} tabIndex={0}>
            {children}
          </div>
        )}
      </details>
    )
  );
}

interface Props {
  mosaic: DetailedMosaic;
  /** Shows the block that a square of the answer comes from. */
  onSquare: (square: string) => void;
}

function Answer({ mosaic: { answer, unsure }, onSquare }: Props): ReactElement {
  if (answer === null)
    return <p className="quiet">There is none yet: it comes from the centres of a grid of 64 by 64.</p>;
  const squares = unsure.map(({ square }) => square);
  return (
    <>
      <div className="answer">
        <StaticBoard squares={parseBoard(answer)} label="The answer" unsure={squares} coordinates />
        {squares.map((square) => {
          const at = ALL_SQUARES.indexOf(square);
          return (
            <button
              key={square}
              type="button"
              aria-label={`Why ${square} is unsure`}
              style={{ left: `${12.5 * (at % 8)}%`, top: `${12.5 * Math.floor(at / 8)}%` }}
              onClick={() => onSquare(square)}
            />
          );
        })}
      </div>
      <div className="row">
        <code className="grow">{answer}</code>
        <CopyButton name="the answer" text={answer} />
      </div>
      {unsure.length > 0 && (
        <p className="quiet">
          It is unsure on the {counted(unsure.length, "square")} with a question mark. Choose one to see why.
        </p>
      )}
    </>
  );
}

export function Findings({ mosaic, onSquare }: Props): ReactElement {
  const { unsure, unused, missing, bad_rows, file_problems } = mosaic;
  const find = useContext(TileFinder);
  const warnings = mosaic.warnings.filter((warning) => !file_problems.includes(warning));
  const lists: [string, number[]][] = [
    ["Frequencies worth checking again", mosaic.recheck],
    ["Frequencies that were not used", unused.filter((frequency) => find(frequency))],
    ["Frequencies that were only submitted blank", unused.filter((frequency) => !find(frequency))],
    ["Frequencies that nobody submitted", missing],
  ];
  return (
    <section className="panel stack" aria-label="Findings">
      <h2>QR code</h2>
      {mosaic.qr === null ? (
        <p className="quiet">None could be read. The community’s tables have no QR cells.</p>
      ) : (
        <p className="notes">{mosaic.qr}</p>
      )}
      <h2>Answer</h2>
      <Answer {...{ mosaic, onSquare }} />
      <Folded title="Why squares are unsure" count={unsure.length}>
        {unsure.map(({ square, reasons, frequencies }) => (
          <p key={square}>
            <button type="button" className="link" onClick={() => onSquare(square)}>
              {square}
            </button>
            : {reasons.join("; ")}
            {frequencies.length > 0 && "; check "}
            <Frequencies list={frequencies} />
          </p>
        ))}
      </Folded>
      {lists.map(([title, list]) => (
        <Folded key={title} title={title} count={list.length}>
          <Frequencies list={list} />
        </Folded>
      ))}
      <Folded title="Rows that could not be read" count={bad_rows}>
        {warnings.join("\n")}
      </Folded>
    </section>
  );
}
