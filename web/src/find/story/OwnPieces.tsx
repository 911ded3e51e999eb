import type { ReactElement } from "react";
import { Chip } from "../../common/Chip";
import type { Change } from "../address";
import { motifsIn } from "../options";
import { ownColour, suggestedColour } from "../request";

const CHOICES = [
  ["white", "Drawn as White"],
  ["black", "Drawn as Black"],
] as const;

/** Lets the user say which of the drawn pieces were theirs. */
export function OwnPieces({
  parameters,
  onChange,
}: {
  parameters: URLSearchParams;
  onChange: Change;
}): ReactElement {
  const colour = ownColour(parameters);
  const hasMotifs = motifsIn(parameters).length > 0;
  return (
    <div className="row wrap chips" role="group" aria-label="My pieces">
      <label className="row">
        <input
          type="checkbox"
          role="switch"
          checked={colour !== undefined}
          onChange={({ target }) => onChange({ mine: target.checked ? suggestedColour(parameters) : "" })}
        />
        These were my pieces
      </label>
      {colour && (
        <>
          {CHOICES.map(([mine, label]) => (
            <Chip key={mine} pressed={mine === colour} onClick={() => onChange({ mine })}>
              {label}
            </Chip>
          ))}
          <span className="quiet">
            The {colour} pieces are yours, whichever colour you had.
            {hasMotifs && ` The motifs are ${colour === "white" ? "yours too" : "your opponent’s"}.`}
          </span>
        </>
      )}
    </div>
  );
}
