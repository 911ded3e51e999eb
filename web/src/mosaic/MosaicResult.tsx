import { useMemo, useState, type ReactElement } from "react";
import type { Mosaic, Place } from "../api/types";
import { parseBoard } from "../board/squares";
import { StaticBoard } from "../board/StaticBoard";
import { CopyButton } from "../common/CopyButton";
import { download } from "../common/download";
import { counted } from "../common/words";
import { MosaicCanvas } from "./MosaicCanvas";
import { Scene } from "./scene";
import { TilePanel } from "./TilePanel";

const GRID = -1;

function sceneOf(mosaic: Mosaic, island: number): Scene {
  const tiles = mosaic.islands[island];
  if (!tiles) return new Scene(mosaic.rows, mosaic.columns, mosaic.tiles, mosaic.holes);
  const extent = (axis: keyof Place): number =>
    tiles.reduce((most, tile) => Math.max(most, tile[axis] + 1), 0);
  return new Scene(extent("row"), extent("column"), tiles, []);
}

function Findings({ mosaic }: { mosaic: Mosaic }): ReactElement {
  const list = (title: string, items: (string | number)[], separator: string): ReactElement | false =>
    items.length > 0 && (
      <details>
        <summary>
          {title} ({items.length.toLocaleString("en")})
        </summary>
        <p className="notes">{items.join(separator)}</p>
      </details>
    );
  return (
    <section className="panel stack" aria-label="Findings">
      <h2>QR code</h2>
      {mosaic.qr === null ? (
        <p className="quiet">None could be read. The community’s tables have no QR cells.</p>
      ) : (
        <p className="notes">{mosaic.qr}</p>
      )}
      <h2>Answer</h2>
      {mosaic.answer === null ? (
        <p className="quiet">There is none yet: it comes from the centres of a grid of 64 by 64.</p>
      ) : (
        <>
          <StaticBoard squares={parseBoard(mosaic.answer)} label="The answer" coordinates />
          <div className="row">
            <code className="grow">{mosaic.answer}</code>
            <CopyButton name="the answer" text={mosaic.answer} />
          </div>
          {mosaic.holes.length > 0 && (
            <p className="quiet">Holes, and centres that were left out, may make it wrong.</p>
          )}
        </>
      )}
      {list("Frequencies that nobody submitted", mosaic.missing, ", ")}
      {list("Frequencies that were not used", mosaic.unused, ", ")}
      {list("Rows that could not be read", mosaic.warnings, "\n")}
    </section>
  );
}

export function MosaicResult({ mosaic }: { mosaic: Mosaic }): ReactElement {
  const [island, setIsland] = useState((mosaic.islands[0]?.length ?? 0) > mosaic.tiles.length ? 0 : GRID);
  const [selected, setSelected] = useState<Place>();
  const scene = useMemo(() => sceneOf(mosaic, island), [mosaic, island]);
  const entry = selected && scene.at(selected);

  const stepper = (places: Place[], noun: string): ReactElement => (
    <button
      type="button"
      className="chip"
      disabled={places.length === 0}
      title={`Go to the next ${noun}`}
      onClick={() => setSelected(places[(places.findIndex((place) => place === entry) + 1) % places.length])}
    >
      <span className={`dot ${noun}`} /> {counted(places.length, noun)}
    </button>
  );
  return (
    <div className="mosaic">
      <div className="stack">
        <div className="row wrap chips">
          <h2 className="grow">
            Placed {mosaic.tiles.length.toLocaleString("en")} of{" "}
            {counted(mosaic.rows * mosaic.columns, "tile")}
          </h2>
          {mosaic.islands.length > 0 && (
            <select
              className="chip"
              aria-label="Part to show"
              value={island}
              onChange={({ target }) => {
                setIsland(Number(target.value));
                setSelected(undefined);
              }}
            >
              <option value={GRID}>The grid</option>
              {mosaic.islands.map((tiles, at) => (
                <option key={at} value={at}>
                  Island {at + 1}: {counted(tiles.length, "tile")}
                </option>
              ))}
            </select>
          )}
          {stepper(scene.holes, "hole")}
          {stepper(scene.repaired, "repair")}
          <button
            type="button"
            className="chip"
            onClick={() => download("layout.json", JSON.stringify(mosaic.layout))}
          >
            Download layout
          </button>
        </div>
        <MosaicCanvas scene={scene} selected={selected} onSelect={setSelected} />
      </div>
      <div className="stack">
        {entry ? (
          <TilePanel entry={entry} submissions={mosaic.submissions} />
        ) : (
          <p className="panel quiet">Choose a tile to see what was submitted for it.</p>
        )}
        <Findings mosaic={mosaic} />
      </div>
    </div>
  );
}
