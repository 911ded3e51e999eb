import { useMemo, useState, type ReactElement } from "react";
import type { DetailedMosaic, Place } from "../api/schema";
import { download } from "../common/download";
import { counted } from "../common/words";
import { Findings } from "./Findings";
import { MosaicCanvas } from "./MosaicCanvas";
import { firstPart, partsOf, summaryOf } from "./parts";
import { TilePanel } from "./TilePanel";

export function MosaicResult({ mosaic }: { mosaic: DetailedMosaic }): ReactElement {
  const parts = useMemo(() => partsOf(mosaic), [mosaic]);
  const [shown, setShown] = useState(() => firstPart(parts));
  const [selected, setSelected] = useState<Place>();
  const part = parts[shown] ?? parts[0];
  const scene = useMemo(() => part.scene(), [part]);
  const entry = selected && scene.at(selected);

  const stepper = (places: Place[], noun: string): ReactElement => (
    <button
      type="button"
      className="chip"
      disabled={places.length === 0}
      title={`Go to the next ${noun}`}
      onClick={() => setSelected(places[(places.findIndex((place) => place === entry) + 1) % places.length])}
    >
      <span className={`dot ${noun.replace(" ", "-")}`} /> {counted(places.length, noun)}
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
          {parts.length > 1 && (
            <select
              className="chip"
              aria-label="Part to show"
              value={shown}
              onChange={({ target }) => {
                setShown(Number(target.value));
                setSelected(undefined);
              }}
            >
              {parts.map(({ name }, at) => (
                <option key={at} value={at}>
                  {name}
                </option>
              ))}
            </select>
          )}
          {stepper(scene.holes, "hole")}
          {stepper(scene.repaired, "repair")}
          {stepper(scene.close, "close vote")}
          <button
            type="button"
            className="chip"
            onClick={() => download("layout.json", JSON.stringify(mosaic.layout))}
          >
            Download layout
          </button>
        </div>
        <p className="quiet" role="status">
          {summaryOf(mosaic)}
        </p>
        <MosaicCanvas scene={scene} selected={selected} onSelect={setSelected} />
      </div>
      <div className="stack">
        {entry ? (
          <TilePanel isJoined={part.isJoined} entry={entry} submissions={mosaic.submissions} />
        ) : (
          <p className="panel quiet">Choose a tile to see what was submitted for it.</p>
        )}
        <Findings mosaic={mosaic} />
      </div>
    </div>
  );
}
