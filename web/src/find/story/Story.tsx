import type { ReactElement } from "react";
import type { Change } from "../address";
import { NameInput } from "../NameInput";
import { motifsIn } from "../options";
import { ConditionBox } from "./ConditionBox";
import { MotifChips } from "./MotifChips";
import { MoveRow } from "./MoveRow";

interface Props {
  parameters: URLSearchParams;
  /** The collections that are searched, and whether each is an account with an owner. */
  scope: string[];
  hasOwners: boolean;
  /** The colour in which the user's own pieces are drawn. */
  ownColour: string;
  isDrawing: boolean;
  conditionError?: string;
  onDrawing: (isDrawing: boolean) => void;
  onChange: Change;
}

/** "What happened?" */
export function Story({
  parameters,
  scope,
  hasOwners,
  ownColour,
  conditionError,
  onChange,
  ...drawing
}: Props): ReactElement {
  const valueOf = (name: string): string => parameters.get(name) ?? "";
  const [firstMotif] = motifsIn(parameters);
  return (
    <section className="panel stack" aria-label="What happened">
      <MoveRow text={valueOf("move")} onChange={onChange} {...drawing} />
      <MotifChips parameters={parameters} onChange={onChange} />
      {firstMotif && valueOf("pattern") && (
        <label className="row">
          <input
            type="checkbox"
            checked={parameters.has("motif")}
            onChange={({ target }) =>
              onChange({ motif: target.checked ? firstMotif : "", with: motifsIn(parameters).join() })
            }
          />
          The first motif is in the position that I drew
        </label>
      )}
      <div className="row wrap">
        <label className="row">
          <input
            type="checkbox"
            role="switch"
            checked={parameters.has("mine")}
            onChange={({ target }) => onChange({ mine: target.checked ? "1" : "" })}
          />
          These were my pieces
        </label>
        {parameters.has("mine") && (
          <span className="quiet">
            The {ownColour} pieces{firstMotif && " and the motifs"} are yours, whichever colour you had.
          </span>
        )}
      </div>
      {parameters.has("mine") && !hasOwners && (
        <NameInput
          label="Your name in these games"
          kind="players"
          name="player"
          value={valueOf("player")}
          scope={scope}
          onChange={onChange}
        />
      )}
      <ConditionBox text={valueOf("where")} error={conditionError} onChange={onChange} />
    </section>
  );
}
