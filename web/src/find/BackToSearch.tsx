import { useEffect, useRef, useState, type ReactElement } from "react";
import { currentPage } from "../common/location";
import type { Found } from "./results/useSearch";
import { isUntouched } from "./untouched";
import type { Pattern } from "./usePattern";

const isOpenedWithSearch = currentPage() === "/" && location.search !== "";

/** Scrolls to the results' heading, or further if the first hit would still be out of sight. */
function showHits(): void {
  document.querySelector("#results")?.scrollIntoView();
  document.querySelector("#results .cards > li")?.scrollIntoView({ block: "nearest" });
}

interface Props {
  text: string;
  pattern: Pattern;
  found?: Found;
}

/**
 * On a phone the hits lie below the board, so a link to a search would look like the empty page. This opens it at
 * the hits, under a line that says what was searched for and leads back up.
 */
export function BackToSearch({ text, pattern, found }: Props): ReactElement | null {
  const line = useRef<HTMLButtonElement>(null);
  const [linked, setLinked] = useState<Found["request"]>();
  const isSearch = found && (!found.results.browsing || found.results.has_clues);
  // A whole board is there to be played on, so it stays in view. Until it has been read, it may be one.
  const isRead = Object.keys(pattern.squares).length + pattern.zones.length > 0;
  const mayBeWhole = pattern.isWhole || (!isRead && found?.results.has_drawing && found.request.pattern);
  if (isSearch && !mayBeWhole && !linked && isOpenedWithSearch && isUntouched()) setLinked(found.request);
  const isShown = linked !== undefined && JSON.stringify(linked) === JSON.stringify(found?.request);

  useEffect(() => {
    if (!isShown) return;
    // What lies above may still grow, as the examples and the notices arrive. A wide window hides the line.
    const observer = new ResizeObserver(() => {
      if (isUntouched() && line.current?.offsetParent) showHits();
    });
    observer.observe(document.body);
    return () => observer.disconnect();
  }, [isShown]);

  if (!isShown) return null;
  const clues = found?.results.clues?.map((clue) => clue.text) ?? [];
  const asked = found?.request.fuzzy && text ? [text] : [text, ...clues];
  return (
    <button ref={line} type="button" className="back-to-search" onClick={() => scrollTo({ top: 0 })}>
      <span className="grow">{asked.filter(Boolean).join(" · ")}</span>
      <strong>
        Change <span aria-hidden="true">↑</span>
      </strong>
    </button>
  );
}
