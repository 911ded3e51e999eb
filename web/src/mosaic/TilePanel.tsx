import type { ReactElement } from "react";
import type { Hole, MosaicTile, Submission } from "../api/schema";
import { differingSquares, backgroundOf, parseBoard } from "../board/squares";
import { StaticBoard } from "../board/StaticBoard";
import { CopyButton } from "../common/CopyButton";
import { Link } from "../common/Link";
import { counted } from "../common/words";

export function TilePanel({
  entry,
  isJoined,
  submissions,
}: {
  isJoined: boolean;
  entry: MosaicTile | Hole;
  submissions: Submission[];
}): ReactElement {
  const tile = "lefen" in entry ? entry : undefined;
  const text = "lefen" in entry ? entry.lefen : entry.ppn;
  const board = parseBoard(text);
  const own = tile?.submissions.flatMap((id) => submissions.find((each) => each.id === id) ?? []) ?? [];
  return (
    <section className="panel stack" aria-label="Chosen tile">
      <h2 aria-live="polite">
        {isJoined ? `Row ${entry.row}, column ${entry.column}` : "Left over"}{" "}
        <span className="quiet">
          {!tile ? "a hole" : tile.frequency === null ? "frequency unknown" : `frequency ${tile.frequency}`}
        </span>
      </h2>
      {!tile && (
        <p className="quiet">No submission fits here. By its neighbours, the tile must look like this.</p>
      )}
      <StaticBoard
        squares={board}
        label={text}
        background={tile ? backgroundOf(text) : { fill: "G" }}
        coordinates
      />
      <div className="row">
        <Link className="grow" href={`/convert?board=${encodeURIComponent(text)}`}>
          Open in Convert
        </Link>
        <CopyButton name={tile ? "LEFEN" : "PPN"} text={text} />
      </div>
      {tile && tile.repairs.length > 0 && (
        <ul className="reasons" aria-label="Repairs">
          {tile.repairs.map((repair) => (
            <li key={repair}>{repair}</li>
          ))}
        </ul>
      )}
      {tile && tile.doubtful.length > 0 && (
        <p className="quiet">The vote was close on {tile.doubtful.join(", ")}.</p>
      )}
      {tile && tile.one_edge.length > 0 && (
        <p className="quiet">Only one edge holds its join at the {tile.one_edge.join(" and the ")}.</p>
      )}
      {tile && <h3>{counted(own.length, "submission")}</h3>}
      <ul className="submissions" aria-label="Submissions">
        {own.slice(0, 60).map(({ id, frequency, fen, fill, qr }, at) => (
          <li key={at} title={id}>
            <StaticBoard
              squares={parseBoard(fen)}
              label={fen}
              background={{ fill, qr: qr === "-1" ? null : qr }}
              differing={differingSquares(board, parseBoard(fen))}
            />
            <span className="quiet">
              {id.slice(0, 8)}
              {frequency !== null && ` as ${frequency}`}
            </span>
          </li>
        ))}
      </ul>
    </section>
  );
}
