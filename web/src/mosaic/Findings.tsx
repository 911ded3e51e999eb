import type { ReactElement } from "react";
import type { DetailedMosaic } from "../api/schema";
import { parseBoard } from "../board/squares";
import { StaticBoard } from "../board/StaticBoard";
import { CopyButton } from "../common/CopyButton";
import { counted } from "../common/words";

function List({
  title,
  items,
  count = items.length,
  separator = ", ",
}: {
  title: string;
  items: (string | number)[];
  count?: number;
  separator?: string;
}): ReactElement | false {
  return (
    items.length > 0 && (
      <details>
        <summary>
          {title} ({count.toLocaleString("en")})
        </summary>
        <p className="notes">{items.join(separator)}</p>
      </details>
    )
  );
}

export function Findings({ mosaic }: { mosaic: DetailedMosaic }): ReactElement {
  const { answer, unsure, warnings } = mosaic;
  return (
    <section className="panel stack" aria-label="Findings">
      <h2>QR code</h2>
      {mosaic.qr === null ? (
        <p className="quiet">None could be read. The community’s tables have no QR cells.</p>
      ) : (
        <p className="notes">{mosaic.qr}</p>
      )}
      <h2>Answer</h2>
      {answer === null ? (
        <p className="quiet">There is none yet: it comes from the centres of a grid of 64 by 64.</p>
      ) : (
        <>
          <StaticBoard
            squares={parseBoard(answer)}
            label="The answer"
            unsure={unsure.map(({ square }) => square)}
            coordinates
          />
          <div className="row">
            <code className="grow">{answer}</code>
            <CopyButton name="the answer" text={answer} />
          </div>
          {unsure.length > 0 && (
            <p className="quiet">
              It is unsure on the {counted(unsure.length, "square")} with a question mark.
            </p>
          )}
        </>
      )}
      <List
        title="Why squares are unsure"
        separator={"\n"}
        items={unsure.map(
          ({ square, reasons, frequencies }) =>
            `${square}: ${reasons.join("; ")}${frequencies.length > 0 ? `; check ${frequencies.join(", ")}` : ""}`,
        )}
      />
      <List title="Frequencies worth checking again" items={mosaic.recheck} />
      <List title="Frequencies that nobody submitted" items={mosaic.missing} />
      <List title="Frequencies that were not used" items={mosaic.unused} />
      <List
        title={mosaic.bad_rows > 0 ? "Rows that could not be read" : "Warnings"}
        items={warnings}
        count={mosaic.bad_rows || warnings.length}
        separator={"\n"}
      />
    </section>
  );
}
