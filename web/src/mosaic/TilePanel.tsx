import type { ReactElement } from "react";
import type { Hole, MosaicTile, Submission } from "../api/schema";
import { differingSquares, backgroundOf, parseBoard } from "../board/squares";
import { StaticBoard } from "../board/StaticBoard";
import { CopyButton } from "../common/CopyButton";
import { Link } from "../common/Link";
import { counted } from "../common/words";
import { Frequencies } from "./Frequencies";

/** The tile's text, without the placeholders that its LEFEN has for what no submission says. */
function notationOf(entry: MosaicTile | Hole): { name: string; text: string } {
  if (!("lefen" in entry)) return { name: "PPN", text: entry.ppn };
  const { lefen, fill_known } = entry;
  return fill_known || backgroundOf(lefen).qr
    ? { name: "LEFEN", text: lefen }
    : { name: "FEN", text: lefen.split("/").slice(0, 8).join("/") };
}

function unknownsOf({ fill_known, qr_known }: MosaicTile, isLefen: boolean): string | undefined {
  if (fill_known)
    return qr_known
      ? undefined
      : "No submission says whether it has QR cells. The -1 in its LEFEN is a placeholder.";
  if (isLefen) return "No submission gives its fill. The G in its LEFEN is a placeholder.";
  return `No submission gives its fill${qr_known ? "" : ", or says whether it has QR cells"}.`;
}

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
  const { name, text } = notationOf(entry);
  const { fill, qr } = name === "LEFEN" ? backgroundOf(text) : {};
  const unknowns = tile && unknownsOf(tile, name === "LEFEN");
  const board = parseBoard(text);
  const own = tile?.submissions.flatMap((id) => submissions.find((each) => each.id === id) ?? []) ?? [];
  return (
    <section className="panel stack chosen" aria-label="Chosen tile">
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
        background={{ fill: tile?.fill_known ? fill : null, qr }}
        coordinates
      />
      <div className="row">
        <Link className="grow" href={`/convert?board=${encodeURIComponent(text)}`}>
          Open in Convert
        </Link>
        <CopyButton name={name} text={text} />
      </div>
      {unknowns && <p className="quiet">{unknowns}</p>}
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
        <p className="quiet">
          Its join at the {tile.one_edge.join(" and the ")} is weak: only that edge holds the two parts
          together.
        </p>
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
              {frequency !== null && " as "}
              {frequency === null || frequency === tile?.frequency ? (
                frequency
              ) : (
                <Frequencies list={[frequency]} />
              )}
            </span>
          </li>
        ))}
      </ul>
    </section>
  );
}
