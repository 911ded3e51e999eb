import { useMemo, useState, type ReactElement } from "react";
import type { DetailedMosaic, Place } from "../api/schema";
import { download } from "../common/download";
import { counted } from "../common/words";
import { blockOf, BlockPanel } from "./BlockPanel";
import { Findings } from "./Findings";
import { TileFinder } from "./Frequencies";
import { MosaicCanvas } from "./MosaicCanvas";
import { firstPart, partsOf, summaryOf, tilesByFrequency } from "./parts";
import type { Scene, Selection } from "./scene";
import { TilePanel } from "./TilePanel";

/** The kinds of mark that a scene has. */
const marksOf = (scene: Scene): { noun: string; meaning: string; places: Place[] }[] =>
  [
    { noun: "hole", meaning: "no submission fits there", places: scene.holes },
    { noun: "repair", meaning: "what players typed was corrected", places: scene.repaired },
    { noun: "close vote", meaning: "submissions disagree on a square", places: scene.close },
    { noun: "weak join", meaning: "one edge is all that holds two parts together", places: scene.weakJoins },
    { noun: "unknown fill", meaning: "no submission gives the tile’s colour", places: scene.unfilled },
  ].filter(({ places }) => places.length > 0);

export function MosaicResult({ mosaic }: { mosaic: DetailedMosaic }): ReactElement {
  const parts = useMemo(() => partsOf(mosaic), [mosaic]);
  const located = useMemo(() => tilesByFrequency(parts, mosaic.submissions), [parts, mosaic]);
  const summary = useMemo(() => summaryOf(mosaic), [mosaic]);
  const [shown, setShown] = useState(() => firstPart(parts));
  const [selected, setSelected] = useState<Selection>();
  const part = parts[shown] ?? parts[0];
  const scene = useMemo(() => part.scene(), [part]);
  const entry = selected && !selected.span ? scene.at(selected) : undefined;
  const marks = marksOf(scene);

  const goTo = (number: number, selection?: Selection): void => {
    setShown(number);
    setSelected(selection);
  };
  const findTile = (frequency: number): (() => void) | undefined => {
    const found = located.get(frequency);
    // The place is a copy, so that the grid comes into view even if its tile is chosen already.
    return found && (() => goTo(found.part, { ...found.place }));
  };
  const dot = (noun: string): ReactElement => <span className={`dot ${noun.replace(" ", "-")}`} />;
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
              onChange={({ target }) => goTo(Number(target.value))}
            >
              {parts.map(({ name }, at) => (
                <option key={at} value={at}>
                  {name}
                </option>
              ))}
            </select>
          )}
          <button
            type="button"
            className="chip"
            onClick={() => download("layout.json", JSON.stringify(mosaic.layout))}
          >
            Download layout
          </button>
        </div>
        <p className="quiet" role="status">
          {summary}
        </p>
        {marks.length > 0 && (
          <ul className="legend" aria-label="Legend">
            {marks.map(({ noun, meaning, places }) => (
              <li key={noun}>
                <button
                  type="button"
                  className="chip"
                  title={`Go to the next ${noun}`}
                  onClick={() =>
                    setSelected(places[(places.findIndex((place) => place === entry) + 1) % places.length])
                  }
                >
                  {dot(noun)} {counted(places.length, noun)}
                </button>
                <span className="quiet">{meaning}</span>
              </li>
            ))}
          </ul>
        )}
        <MosaicCanvas scene={scene} selected={selected} onSelect={setSelected} />
      </div>
      <TileFinder value={findTile}>
        <div className="stack">
          {entry ? (
            <TilePanel isJoined={part.isJoined} entry={entry} submissions={mosaic.submissions} />
          ) : selected?.span ? (
            <BlockPanel mosaic={mosaic} block={selected} />
          ) : (
            <p className="panel quiet">Choose a tile to see what was submitted for it.</p>
          )}
          <Findings mosaic={mosaic} onSquare={(square) => goTo(0, blockOf(square))} />
        </div>
      </TileFinder>
    </div>
  );
}
