import type { ReactElement } from "react";
import { Chip } from "../../common/Chip";
import type { Change } from "../address";
import { motifsIn } from "../options";
import { nearSide } from "../request";

const COLOURS = { white: "Drawn as White", black: "Drawn as Black" };
const PLAYERS = { mine: "Me", theirs: "My opponent" };
const SIDES = { white: "White", black: "Black", either: "Either side" };

const opposite = (colour: string): string => ({ white: "black", black: "white" })[colour] ?? colour;

/**
 * Lets the user say which of the drawn pieces were theirs, and who played the move and the motifs. A request
 * says the same with `side`, for who played them, and `by`, for that player's colour in the drawing.
 */
export function OwnPieces({
  parameters,
  onChange,
}: {
  parameters: URLSearchParams;
  onChange: Change;
}): ReactElement {
  const whose = parameters.get("whose");
  const by = parameters.get("by") ?? "";
  const own = whose === "theirs" ? opposite(by) : by;
  const say = (player: string, colour: string): void =>
    onChange({ whose: player, by: player === "theirs" ? opposite(colour) : colour });
  const hasPlay = parameters.has("move") || parameters.has("mate") || motifsIn(parameters).length > 0;
  const chips = (labels: object, chosen: string, choose: (value: string) => void): ReactElement[] =>
    Object.entries(labels).map(([value, label]: [string, string]) => (
      <Chip key={value} pressed={value === chosen} onClick={() => choose(value)}>
        {label}
      </Chip>
    ));
  return (
    <>
      <div className="row wrap chips" role="group" aria-label="My pieces">
        <label className="row">
          <input
            type="checkbox"
            role="switch"
            checked={whose !== null}
            onChange={({ target }) => (target.checked ? say("mine", nearSide(parameters)) : say("", ""))}
          />
          These were my pieces
        </label>
        {whose && chips(COLOURS, own, (colour) => say(whose, colour))}
        {whose && Object.hasOwn(COLOURS, own) && (
          <span className="quiet">The {own} pieces are yours, whichever colour you had.</span>
        )}
      </div>
      {hasPlay && (
        <div className="row wrap chips" role="group" aria-label="Played by">
          <span>The move and the motifs were played by</span>
          {whose
            ? chips(PLAYERS, whose, (player) => say(player, own))
            : chips(SIDES, by, (side) => onChange({ by: side === by ? "" : side }))}
        </div>
      )}
    </>
  );
}
