import { useEffect, useRef, type ReactElement } from "react";
import type { Line } from "./useLine";

/** The opening's name and the moves so far. A click on a move goes to it. */
export function LineMoves({ line: { positions, ply, legal, goTo } }: { line: Line }): ReactElement {
  const list = useRef<HTMLOListElement>(null);
  useEffect(() => {
    // `scrollIntoView` would move the page too.
    const { current: box } = list;
    const shown = box?.querySelector<HTMLElement>("[aria-current]");
    box?.scrollTo(
      (shown?.offsetLeft ?? 0) - box.clientWidth / 2,
      (shown?.offsetTop ?? 0) - box.clientHeight / 2,
    );
  }, [ply, positions]);

  const { opening, eco, check } = positions[ply] ?? {};
  const ending = legal?.length === 0 && (check ? "Checkmate" : "No move can be played");
  return (
    <div className="line-moves">
      <p className="opening-name" aria-live="polite" title={opening ?? undefined}>
        {eco && <span className="quiet">{eco} </span>}
        {opening ??
          (positions.length === 1 && !ending && <span className="quiet">Play a move on the board.</span>)}
        {ending && <span className="quiet"> {ending}</span>}
      </p>
      <ol ref={list} aria-label="Moves so far">
        {positions.map(
          ({ move }, at) =>
            move && (
              <li key={at}>
                <button
                  type="button"
                  className="plain"
                  aria-current={at === ply || undefined}
                  tabIndex={at === Math.max(ply, 1) ? 0 : -1}
                  onClick={() => goTo(at)}
                >
                  {(move.color === "white" || at === 1) && <span className="quiet">{move.number}</span>}
                  {move.san}
                </button>
              </li>
            ),
        )}
      </ol>
    </div>
  );
}
