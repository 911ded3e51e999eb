import type { ReactElement } from "react";
import type { DroppedClue } from "../../api/schema";
import { counted } from "../../common/words";
import { ChangeButton, type Apply } from "./ChangeButton";

const MOST_SHOWN = 4;

/** For a search that found nothing, a button to drop each clue without which some games would match. */
export function Advice({
  without,
  onApply,
}: {
  without: DroppedClue[];
  onApply?: Apply;
}): ReactElement | null {
  return without.length === 0 ? null : (
    <div className="row wrap chips advice" role="group" aria-label="Clues to drop">
      <span className="quiet">Dropping one clue would help:</span>
      {without.slice(0, MOST_SHOWN).map(({ text, games, changes }, at) => (
        <ChangeButton key={at} {...{ changes, onApply }}>
          Drop “{text}” <span className="quiet">{counted(games, "game")}</span>
        </ChangeButton>
      ))}
    </div>
  );
}
